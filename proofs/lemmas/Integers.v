(** Machine integers, sums, and bisection.

    Every value is an unbounded integer. An operation that could leave its Rust type is wrapped in
    [u32] or [u64], which then give an unknown value. The theorems hold whatever that value is, so
    none of them rests on what an overflow does. Deliberate wrapping is written with [mod]. *)

From Coq Require Export ZArith Lia ZifyBool Bool List.
Export ListNotations.
Global Open Scope Z_scope.

Class Overflow := overflow : Z -> Z.

Definition u32 `{Overflow} x := if (0 <=? x) && (x <? 2 ^ 32) then x else overflow x.
Definition u64 `{Overflow} x := if (0 <=? x) && (x <? 2 ^ 64) then x else overflow x.
Definition saturating_sub a b := Z.max 0 (a - b).
Definition div_ceil a b := (a + b - 1) / b.

Lemma u32_fits `{Overflow} x : 0 <= x < 2 ^ 32 -> u32 x = x.
Proof. unfold u32. destruct (_ && _) eqn:?; lia. Qed.

Lemma u64_fits `{Overflow} x : 0 <= x < 2 ^ 64 -> u64 x = x.
Proof. unfold u64. destruct (_ && _) eqn:?; lia. Qed.

Ltac divide := Z.div_mod_to_equations; lia.

(** [bits::divide], which is known only for small dividends. *)
Definition quotient `{Overflow} a b := if (0 <=? a) && (a <? 2 ^ 21) && (0 <? b) then a / b else overflow a.

Lemma quotient_fits `{Overflow} a b : 0 <= a < 2 ^ 21 -> 0 < b -> quotient a b = a / b.
Proof. unfold quotient. destruct (_ && _) eqn:?; lia. Qed.

(** A device works out [(a + 1/2) / b] as some fraction [over / under], which is off by at most one
    part in 2^22, and rounds that down. *)
Theorem a_near_quotient_rounds_to_the_exact_one a b over under : 0 <= a < 2 ^ 21 -> 0 < b -> 0 < under ->
  2 ^ 22 * Z.abs (2 * b * over - (2 * a + 1) * under) <= (2 * a + 1) * under -> over / under = a / b.
Proof.
  intros A B U Near. assert (a * under < b * over < (a + 1) * under) as Between by nia. clear Near.
  pose proof (Z.mul_div_le a b B). pose proof (Z.mul_succ_div_gt a b B).
  symmetry. apply Z.div_unique with (over - under * (a / b)); [left; split|]; nia.
Qed.

(** Splits the goal at an [if] whose condition holds no other. *)
Ltac branch :=
  match goal with |- context [if ?c then _ else _] =>
    lazymatch c with context [if _ then _ else _] => fail | _ => destruct c eqn:? end
  end.

(** Removes each [u32] and [u64] that [solver] shows not to overflow, from the inside out. *)
Ltac fits solver :=
  let innermost x :=
    lazymatch x with context [u32 _] => fail | context [u64 _] => fail | _ => idtac end in
  repeat match goal with
  | |- context [u32 ?x] => innermost x; rewrite (u32_fits x) by solver
  | |- context [u64 ?x] => innermost x; rewrite (u64_fits x) by solver
  end.

(** [0; 1; ...; n - 1] *)
Fixpoint from start length :=
  match length with O => [] | S rest => start :: from (start + 1) rest end.
Definition range n := from 0 (Z.to_nat n).

Lemma in_range n i : In i (range n) <-> 0 <= i < n.
Proof.
  assert (forall k s, In i (from s k) <-> s <= i < s + Z.of_nat k) as E.
  { induction k; intros; cbn [from In]; [|rewrite IHk]; lia. }
  unfold range. rewrite E. lia.
Qed.

Lemma by_cases n p : forallb p (range n) = true -> forall i, 0 <= i < n -> p i = true.
Proof. rewrite forallb_forall. intros E i I. apply E, in_range, I. Qed.

(** [f 0 + ... + f (n - 1)] *)
Definition sum (f : Z -> Z) n := fold_left (fun total i => total + f i) (range n) 0.

Lemma sum_0 f : sum f 0 = 0.
Proof. reflexivity. Qed.

Lemma sum_next f n : 0 <= n -> sum f (n + 1) = sum f n + f n.
Proof.
  assert (forall k s, from s (S k) = from s k ++ [s + Z.of_nat k]) as E.
  { induction k; intros; [cbn; f_equal; lia|].
    change (from s (S (S k))) with (s :: from (s + 1) (S k)).
    rewrite IHk. cbn [from app]. do 3 f_equal. lia. }
  intros. unfold sum, range. replace (Z.to_nat (n + 1)) with (S (Z.to_nat n)) by lia.
  rewrite E, fold_left_app. cbn. do 2 f_equal. lia.
Qed.

Lemma upwards (P : Z -> Prop) a :
  P a -> (forall n, a <= n -> P n -> P (n + 1)) -> forall n, a <= n -> P n.
Proof. intros. apply (Z.le_ind P) with (n := a); auto. now intros ? ? ->. Qed.

Lemma sum_same f g n : 0 <= n -> (forall i, 0 <= i < n -> f i = g i) -> sum f n = sum g n.
Proof.
  intros N. pattern n. revert n N. apply upwards; [reflexivity|].
  intros n N IH E. rewrite !sum_next, IH, E; auto with zarith.
Qed.

Lemma sum_rises f a : (forall i, 0 <= f i) -> 0 <= a -> forall b, a <= b -> sum f a <= sum f b.
Proof.
  intros F A. apply upwards; [lia|]. intros n ? ?. rewrite sum_next by lia. specialize (F n). lia.
Qed.

(** Bisection over 32 positions. *)
Definition climb (ok : Z -> bool) :=
  fold_left (fun at_ step => if ok (at_ + step) then at_ + step else at_) [16; 8; 4; 2; 1] 0.

Lemma climb_stops_at_an_edge ok (c := climb ok) :
  0 <= c < 32 /\ (c = 0 \/ ok c = true) /\ (c = 31 \/ ok (c + 1) = false).
Proof.
  subst c. unfold climb. cbn [fold_left].
  do 5 (branch; cbn [Z.add Pos.add Pos.succ Pos.add_carry] in * ); repeat split; auto; easy.
Qed.

Global Opaque sum climb.
