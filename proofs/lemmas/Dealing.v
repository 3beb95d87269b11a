(** How a pool's lanes share out their claims and deal what they win.

    Lane masks are arbitrary. A value that each lane holds is a function of the lane. *)

From Aleator Require Export Bits.

(** A winner's bits, and the number of the page that its bit 0 stands for. *)
Definition Win := (Z * Z)%type.

(** Dealing, over the winners in lane order: each lane's page, and who still waits. *)
Fixpoint deal waiting (wins : list Win) : (Z -> option Z) * Z :=
  match wins with
  | [] => (fun _ => None, waiting)
  | (bits, base) :: rest =>
    let have := count bits in
    let served lane := has waiting lane && (below waiting lane <? have) in
    let later := deal (ballot (fun lane => has waiting lane && negb (served lane))) rest in
    (fun lane => if served lane then Some (base + nth bits (below waiting lane)) else fst later lane,
     snd later)
  end.

Definition holds (win : Win) page :=
  exists bit, 0 <= bit < 64 /\ has (fst win) bit = true /\ page = snd win + bit.
Definition won wins page := Exists (fun win => holds win page) wins.
Definition total (wins : list Win) := fold_right (fun win n => count (fst win) + n) 0 wins.

(** No page was won twice, which the atomics see to. *)
Fixpoint apart wins :=
  match wins with
  | [] => True
  | win :: rest => (forall page, holds win page -> ~ won rest page) /\ apart rest
  end.

(** The page of each rank, when the wins are laid end to end. *)
Fixpoint ranked (wins : list Win) rank :=
  match wins with
  | [] => None
  | (bits, base) :: rest =>
    if rank <? count bits then Some (base + nth bits rank) else ranked rest (rank - count bits)
  end.

Lemma total_nonnegative wins : 0 <= total wins.
Proof. induction wins as [|w]; cbn [total fold_right]; [lia|]. pose proof (count_bounds (fst w)). unfold total in *. lia. Qed.

Lemma ranks_move_up waiting n : 0 <= n -> forall lane, 0 <= lane -> lane <= 32 ->
  below (ballot (fun l => has waiting l && negb (has waiting l && (below waiting l <? n)))) lane
  = saturating_sub (below waiting lane) n.
Proof.
  unfold saturating_sub. intros N lane L. pattern lane. revert lane L.
  apply upwards; [rewrite !below_0; lia|].
  intros l L IH ?. rewrite !below_next, IH, has_ballot by lia. repeat branch; lia.
Qed.

Lemma deal_by_rank wins : forall waiting lane, 0 <= lane < 32 ->
  fst (deal waiting wins) lane = (if has waiting lane then ranked wins (below waiting lane) else None)
  /\ has (snd (deal waiting wins)) lane = has waiting lane && (total wins <=? below waiting lane).
Proof.
  induction wins as [|[bits base] rest IH]; intros waiting lane L;
    pose proof (below_bounds waiting lane); cbn [deal ranked fst snd total fold_right].
  { split; [now branch | lia]. }
  pose proof (count_bounds bits). pose proof (total_nonnegative rest). fold (total rest).
  edestruct IH as [-> ->]; [easy|]. rewrite ranks_move_up, has_ballot by lia.
  unfold saturating_sub. split; [|lia]. repeat branch; try easy; try lia. f_equal. lia.
Qed.

Lemma ranked_was_won wins : forall rank page, 0 <= rank -> ranked wins rank = Some page -> won wins page.
Proof.
  induction wins as [|[bits base] rest IH]; intros rank page R; cbn [ranked]; [easy|]. branch.
  - intros [= <-]. left. exists (nth bits rank). destruct (nth_selects bits rank); cbn; lia.
  - right. apply (IH (rank - count bits)); [lia | easy].
Qed.

Lemma ranked_exists wins : forall rank, 0 <= rank -> ranked wins rank <> None <-> rank < total wins.
Proof.
  induction wins as [|[bits base] rest IH]; intros rank R; cbn [ranked total fold_right fst].
  { split; [easy | lia]. }
  pose proof (total_nonnegative rest). fold (total rest).
  branch; [split; [lia | easy] | rewrite IH; lia].
Qed.

Lemma ranked_once wins : apart wins -> forall r s page, 0 <= r -> 0 <= s ->
  ranked wins r = Some page -> ranked wins s = Some page -> r = s.
Proof.
  induction wins as [|[bits base] rest IH]; [easy|]. intros [A B] r s page R S. cbn [ranked].
  assert (forall r s, 0 <= r < count bits -> 0 <= s -> ranked rest s <> Some (base + nth bits r)) as X.
  { intros a b ? ? E. eapply A; [|eapply ranked_was_won; [|exact E]; lia].
    exists (nth bits a). destruct (nth_selects bits a); cbn; lia. }
  repeat branch.
  - intros [= <-] [= E].
    pose proof (nth_selects bits r). pose proof (nth_selects bits s) as N. cbv zeta in *.
    replace (nth bits s) with (nth bits r) in N by lia. lia.
  - intros [= <-] E. apply X in E; lia.
  - intros E [= <-]. apply X in E; lia.
  - intros E F. enough (r - count bits = s - count bits) by lia. apply (IH B _ _ page); auto; lia.
Qed.

Lemma won_has_a_rank wins page :
  won wins page -> exists rank, 0 <= rank /\ ranked wins rank = Some page.
Proof.
  induction 1 as [[bits base] rest (bit & B & E & ->)|[bits base] rest _ (rank & ? & E)];
    cbn [ranked fst snd] in *.
  - exists (below bits bit). pose proof (below_member bits bit 64 B E). unfold count.
    rewrite nth_of_rank by easy. branch; [easy | lia].
  - exists (rank + count bits). pose proof (count_bounds bits). rewrite Z.add_simpl_r.
    split; [|branch]; auto; lia.
Qed.

Theorem a_dealt_page_was_won waiting wins lane page :
  0 <= lane < 32 -> fst (deal waiting wins) lane = Some page -> won wins page.
Proof.
  intros L. edestruct deal_by_rank as [-> _]; [easy|]. branch; [|easy].
  apply ranked_was_won, below_bounds, L.
Qed.

Theorem no_two_lanes_are_dealt_one_page waiting wins a b page :
  apart wins -> 0 <= a < 32 -> 0 <= b < 32 ->
  fst (deal waiting wins) a = Some page -> fst (deal waiting wins) b = Some page -> a = b.
Proof.
  intros P A B. rewrite (proj1 (deal_by_rank _ _ a A)), (proj1 (deal_by_rank _ _ b B)).
  repeat branch; try easy. intros. apply (ranks_are_distinct waiting); try easy.
  apply (ranked_once wins P _ _ page); auto; now apply below_bounds.
Qed.

Theorem as_many_lanes_are_served_as_bits_were_won waiting wins lane : 0 <= lane < 32 ->
  (fst (deal waiting wins) lane <> None <-> has waiting lane = true /\ below waiting lane < total wins)
  /\ has (snd (deal waiting wins)) lane = has waiting lane && (total wins <=? below waiting lane).
Proof.
  intros L. edestruct deal_by_rank as [-> ->]; [easy|]. split; [|easy]. branch; [|easy].
  rewrite ranked_exists by now apply below_bounds. tauto.
Qed.

Theorem no_page_that_was_won_is_lost waiting wins page :
  total wins <= below waiting 32 -> won wins page ->
  exists lane, 0 <= lane < 32 /\ fst (deal waiting wins) lane = Some page.
Proof.
  intros T W. apply won_has_a_rank in W as (rank & R & E).
  assert (rank < total wins) by (apply ranked_exists; congruence).
  pose proof (below_slope waiting 32 64). pose proof (nth_within waiting rank 32).
  destruct (nth_selects waiting rank) as (? & W & B); [unfold count; lia|].
  exists (nth waiting rank). split; [lia|].
  edestruct deal_by_rank as [-> _]; [lia|]. now rewrite W, B.
Qed.

(** The bits that a lane claims. [free] is 0 for a lane outside the group. *)
Definition share wanted (free : Z -> Z) random : Z -> Z :=
  let ample := ballot (fun lane => wanted <=? count (free lane)) in
  let start := random mod 32 in
  let have k := count (free ((start + k) mod 32)) in
  let chosen := pick ample 32 random in
  fun lane => lowest (free lane)
    (if 0 <? count ample then if lane =? chosen then wanted else 0
     else saturating_sub wanted (sum_by_digits 5 have ((lane - start) mod 32))).

Lemma quotas_add_up wanted have : 0 <= wanted -> (forall k, 0 <= have k) -> forall n, 0 <= n ->
  sum (fun k => Z.min (have k) (saturating_sub wanted (sum have k))) n = Z.min wanted (sum have n).
Proof.
  intros W P. apply upwards; [rewrite !sum_0; lia|].
  intros n N IH. rewrite !sum_next, IH by lia. specialize (P n). unfold saturating_sub. lia.
Qed.

(** Both sums go once round the warp. So the claims meet the premise of the theorem above. *)
Theorem a_group_claims_what_it_wants_or_all_that_it_sees wanted free random :
  0 < wanted <= 32 -> 0 <= random < 2 ^ 32 ->
  let round f := sum (fun k => count (f ((random mod 32 + k) mod 32))) 32 in
  round (share wanted free random) = Z.min wanted (round free).
Proof.
  intros W R. unfold share. cbv beta zeta. set (ample := ballot _). set (start := random mod 32).
  set (have := fun k => count (free ((start + k) mod 32))).
  assert (forall k, 0 <= have k) as P by (intro; apply count_bounds).
  destruct (0 <? count ample) eqn:A.
  - destruct (a_pick_is_a_set_bit ample 32 random) as [_ C]; try lia.
    set (c := pick _ _ _) in *. clearbody c start. unfold ample in C. rewrite has_ballot in C.
    set (k := (c - start) mod 32). assert (0 <= k < 32) by (subst k; divide).
    assert (forall i, 0 <= i < 32 -> (start + i) mod 32 = c <-> i = k) as K by (subst k; intros; divide).
    assert (wanted <= have k) by (unfold have; rewrite (proj2 (K k H) eq_refl); lia).
    rewrite (sum_same _ (fun i => if i =? k then wanted else 0)); [|lia|].
    + assert (forall n, 0 <= n -> sum (fun i => if i =? k then wanted else 0) n =
        if k <? n then wanted else 0) as ->; [| |lia].
      { apply upwards; [rewrite sum_0; branch; lia|]. intros n ? IH. rewrite sum_next, IH by lia. repeat branch; lia. }
      pose proof (sum_rises have (k + 1) P ltac:(lia) 32) as S. rewrite sum_next in S by lia.
      pose proof (sum_rises have 0 P ltac:(lia) k) as S0. rewrite sum_0 in S0. branch; lia.
    + intros i I. specialize (K i I). specialize (P i).
      edestruct lowest_keeps_its_quota_of_the_bits as [-> _]; [branch; lia|].
      fold (have i). set (l := (start + i) mod 32) in K |- *. clearbody l k.
      destruct (Z.eqb_spec i k) as [->|]; branch; lia.
  - assert (forall k, have k < 32) as Small.
    { intro k. unfold have. assert (0 <= (start + k) mod 32 < 32) by divide.
      set (l := (start + k) mod 32) in *. pose proof (below_member ample l 64) as M. unfold ample at 1 in M.
      rewrite has_ballot in M. fold (count ample) in M. clearbody l. lia. }
    rewrite <- quotas_add_up by (auto; lia). apply sum_same; [lia|]. intros k K.
    edestruct lowest_keeps_its_quota_of_the_bits as [-> _]; [unfold saturating_sub; lia|].
    replace (((start + k) mod 32 - start) mod 32) with k by (clear - K; clearbody start; divide).
    rewrite ballots_of_digits_add_up; [reflexivity | lia |]. split; [apply P | apply Small].
Qed.
