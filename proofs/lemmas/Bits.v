(** The set bits of a word, and the masks at the ends of a bitmap. *)

From Aleator Require Export Integers.

Notation has := Z.testbit.

(** The set bits below position [n]. Of a lane mask, this is a lane's rank. *)
Definition below x n := sum (fun i => if has x i then 1 else 0) n.
Definition count x := below x 64.

Lemma below_0 x : below x 0 = 0.
Proof. apply sum_0. Qed.

Lemma below_next x n : 0 <= n -> below x (n + 1) = below x n + if has x n then 1 else 0.
Proof. apply sum_next. Qed.

Lemma below_slope x a b : 0 <= a <= b -> 0 <= below x b - below x a <= b - a.
Proof.
  intros [A B]. revert b B. apply upwards; [lia|].
  intros. rewrite below_next by lia. branch; lia.
Qed.

Lemma below_bounds x n : 0 <= n -> 0 <= below x n <= n.
Proof. pose proof (below_slope x 0 n). pose proof (below_0 x). lia. Qed.

Lemma count_bounds x : 0 <= count x <= 64.
Proof. now apply below_bounds. Qed.

Lemma below_member x i n : 0 <= i < n -> has x i = true -> 0 <= below x i < below x n.
Proof.
  intros ? E. pose proof (below_slope x (i + 1) n) as S. rewrite below_next, E in S by lia.
  pose proof (below_bounds x i). lia.
Qed.

Theorem ranks_are_distinct x i j :
  0 <= i -> 0 <= j -> has x i = true -> has x j = true -> below x i = below x j -> i = j.
Proof. pose proof (below_member x i j). pose proof (below_member x j i). lia. Qed.

(** The set bit of a rank, by bisection, with a shortcut for adjacent bits. *)
Definition bisect x rank :=
  let base := if rank <? below x 32 then 0 else 32 in
  base + climb (fun position => below x (base + position) <=? rank).
Definition first x := bisect x 0.
Definition nth x rank :=
  let start := first x in
  if below x (Z.min 64 (start + rank + 1)) =? rank + 1 then start + rank else bisect x rank.
Definition last x := nth x (count x - 1).

Lemma bisect_selects x r (p := bisect x r) :
  0 <= r < count x -> 0 <= p < 64 /\ has x p = true /\ below x p = r.
Proof.
  unfold count. intros R.
  enough (0 <= p < 64 /\ below x p <= r < below x (p + 1)) as [? E].
  { rewrite below_next in E by lia. destruct (has x p); lia. }
  subst p. unfold bisect. pose proof (below_0 x).
  branch; match goal with |- context [climb ?ok] =>
    destruct (climb_stops_at_an_edge ok) as (? & L & U); set (c := climb ok) in * end;
  clearbody c; rewrite Z.add_assoc in U; (repeat split; [lia | lia | |]).
  all: try (destruct L as [->|]; [cbn [Z.add Pos.add]|]; lia).
  all: destruct U as [->|]; [cbn [Z.add Pos.add Pos.succ]|]; lia.
Qed.

Theorem nth_selects x r (p := nth x r) :
  0 <= r < count x -> 0 <= p < 64 /\ has x p = true /\ below x p = r.
Proof.
  intros R. subst p. unfold nth. cbv zeta. branch; [|now apply bisect_selects].
  destruct (bisect_selects x 0) as (? & _ & ?); [lia|]. fold (first x) in *. set (s := first x) in *.
  pose proof (below_slope x s (Z.min 64 (s + r + 1))). pose proof (below_slope x s (s + r)).
  assert (s + r < 64) by lia.
  rewrite Z.min_r, below_next in Heqb by lia. destruct (has x (s + r)); lia.
Qed.

Lemma nth_of_rank x i : 0 <= i < 64 -> has x i = true -> nth x (below x i) = i.
Proof.
  intros. destruct (nth_selects x (below x i)) as (? & ? & ?); [now apply below_member|].
  apply (ranks_are_distinct x); lia.
Qed.

Lemma nth_within x r n : 0 <= n <= 64 -> 0 <= r < below x n -> nth x r < n.
Proof.
  intros. pose proof (below_slope x n 64). pose proof (below_slope x n (nth x r)).
  destruct (nth_selects x r); unfold count; lia.
Qed.

(** The lowest [n] bits of [x]. *)
Definition low x n := Z.land x (Z.ones n).

Lemma has_low x n i : 0 <= n -> 0 <= i -> has (low x n) i = has x i && (i <? n).
Proof. intros. unfold low. now rewrite Z.land_spec, Z.testbit_ones_nonneg. Qed.

Lemma below_low x n : 0 <= n -> forall i, 0 <= i -> below (low x n) i = below x (Z.min i n).
Proof.
  intros N. apply upwards; [now rewrite Z.min_l, !below_0|].
  intros i I IH. rewrite below_next, has_low, IH by lia. destruct (i <? n) eqn:?.
  - now rewrite !Z.min_l, below_next, andb_true_r by lia.
  - rewrite !Z.min_r, andb_false_r; lia.
Qed.

Definition lowest x quota := if count x <=? quota then x else low x (nth x quota).

Theorem lowest_keeps_its_quota_of_the_bits x q : 0 <= q ->
  count (lowest x q) = Z.min (count x) q /\
  forall i, 0 <= i -> has (lowest x q) i = true -> has x i = true.
Proof.
  intros. unfold lowest. branch; [split; [lia | auto]|].
  destruct (nth_selects x q) as (? & _ & ?); [lia|]. split.
  - unfold count at 1. rewrite below_low, Z.min_r; lia.
  - intros i I. rewrite has_low; lia.
Qed.

(** The mask of the lanes that vote true. *)
Definition ballot (vote : Z -> bool) :=
  fold_right (fun lane mask => if vote lane then Z.setbit mask lane else mask) 0 (range 32).

Lemma has_ballot vote i : has (ballot vote) i = (0 <=? i) && (i <? 32) && vote i.
Proof.
  apply eq_true_iff_eq. transitivity (In i (range 32) /\ vote i = true); [|rewrite in_range; lia].
  unfold ballot. assert (forall j, In j (range 32) -> 0 <= j) as P by (intro; rewrite in_range; lia).
  induction (range 32) as [|j rest IH]; cbn [fold_right In] in *; [now rewrite Z.bits_0|].
  specialize (IH (fun j J => P j (or_intror J))).
  destruct (vote j) eqn:?; [rewrite Z.setbit_iff by auto|]; rewrite IH; intuition congruence.
Qed.

Definition scale random bound := random * bound / 2 ^ 32.

Theorem scale_stays_below_its_bound r n : 0 <= r < 2 ^ 32 -> 0 < n -> 0 <= scale r n < n.
Proof. unfold scale. intros. assert (0 <= r * n < 2 ^ 32 * n) by nia. divide. Qed.

(** The first set bit at or after a random position. *)
Definition pick x reach random :=
  nth x (below x (first x + scale random (Z.min (last x + 1 - first x) reach))).

Theorem a_pick_is_a_set_bit x reach r (p := pick x reach r) :
  0 < count x -> 0 < reach -> 0 <= r < 2 ^ 32 -> 0 <= p < 64 /\ has x p = true.
Proof.
  intros. destruct (bisect_selects x 0) as (? & ? & ?); [lia|].
  destruct (nth_selects x (count x - 1)) as (? & ? & ?); [lia|].
  subst p. unfold pick. fold (first x) (last x) in *.
  pose proof (below_member x (last x) (first x)).
  pose proof (scale_stays_below_its_bound r (Z.min (last x + 1 - first x) reach)).
  set (s := scale _ _) in *. pose proof (below_slope x (first x + s) (last x)).
  pose proof (below_bounds x (first x + s)).
  destruct (nth_selects x (below x (first x + s))); lia.
Qed.

Definition span base start stop :=
  let low64 n := Z.ones (Z.min 64 n) in
  Z.ldiff (low64 (saturating_sub stop base)) (low64 (saturating_sub start base)).

Theorem a_span_has_exactly_its_items base start stop i : 0 <= i ->
  has (span base start stop) i = true <-> i < 64 /\ start <= base + i < stop.
Proof.
  intros. unfold span, saturating_sub. rewrite Z.ldiff_spec, !Z.testbit_ones_nonneg; lia.
Qed.

(** A prefix sum by one ballot for each binary digit. *)
Fixpoint sum_by_digits digits (f : Z -> Z) n :=
  match digits with
  | O => 0
  | S rest => sum (fun i => f i mod 2) n + 2 * sum_by_digits rest (fun i => f i / 2) n
  end.

Theorem ballots_of_digits_add_up digits : forall f n,
  0 <= n -> (forall i, 0 <= f i < 2 ^ Z.of_nat digits) -> sum_by_digits digits f n = sum f n.
Proof.
  induction digits; intros f n N F; cbn [sum_by_digits].
  - revert n N. apply upwards; [now rewrite sum_0|].
    intros. rewrite sum_next by lia. specialize (F n). lia.
  - rewrite Nat2Z.inj_succ, Z.pow_succ_r in F by lia.
    rewrite IHdigits; [|lia|intros i; specialize (F i); divide]. clear - N.
    revert n N. apply upwards; [now rewrite !sum_0|]. intros. rewrite !sum_next by lia. divide.
Qed.

Global Opaque nth ballot.
