(** The bits that lanes set and clear in a bitmap of 32-bit words.

    A lane goes by its rank among its peers. [Bits.v] shows that those are distinct for any lane mask. *)

From Aleator Require Export Bits.

Definition low32 n := Z.ones (Z.min 32 n).

(** So many bits from [bit] on, as far as they lie in its word. *)
Definition stretch length bit := low (Z.shiftl (low32 length) (bit mod 32)) 32.

Lemma has_stretch length bit i : 0 <= length -> 0 <= i ->
  has (stretch length bit) i = true <-> bit mod 32 <= i < Z.min 32 (bit mod 32 + length).
Proof.
  intros. unfold stretch, low32. rewrite has_low, Z.shiftl_spec, Z.testbit_ones by lia.
  pose proof (Z.mod_pos_bound bit 32). lia.
Qed.

(** Whether [leader] is the last lane up to [rank] that [leads]. It then acts for that lane. *)
Definition acts_for (leads : Z -> bool) leader rank :=
  0 <= leader <= rank /\ leads leader = true /\ forall r, leader < r <= rank -> leads r = false.

Theorem some_lane_acts_for_each leads : leads 0 = true -> forall rank, 0 <= rank -> exists leader, acts_for leads leader rank.
Proof.
  intros First. apply upwards; [exists 0; repeat split; lia|]. intros rank R (leader & ? & ? & Between).
  destruct (leads (rank + 1)) eqn:?; [exists (rank + 1) | exists leader]; repeat split; try lia.
  intros r ?. destruct (Z.eq_dec r (rank + 1)) as [->|]; [easy | apply Between; lia].
Qed.

Lemma stretches_are_adjacent leads (bit : Z -> Z) leader :
  (forall r, leads (r + 1) = false -> bit (r + 1) = bit r + 1 /\ bit (r + 1) mod 32 <> 0) ->
  forall rank, acts_for leads leader rank ->
  bit rank = bit leader + (rank - leader) /\ bit leader mod 32 + (rank - leader) < 32.
Proof.
  intros Follows rank ([_ R] & _ & Between). revert Between. pattern rank. revert rank R.
  apply upwards; [intros _; clear; divide|]. intros r R IH Between.
  destruct IH as [A B]; [intros; apply Between; lia|]. destruct (Follows r) as [C D]; [apply Between; lia|].
  clear - R A B C D. divide.
Qed.

(** [malloc]: the lowest [granted] ranks have reserved slots from a [position] on. *)
Section Reservation.
  Variables slots position granted : Z.
  Hypothesis enough : 0 < granted <= slots.

  Definition slot rank := (position + rank) mod slots.
  Definition sets rank := (rank =? 0) || (slot rank mod 32 =? 0).
  Definition mask rank := stretch (Z.min (granted - rank) (slots - slot rank)) (slot rank).

  Lemma later_slot rank n : 0 <= n < slots -> 0 <= slot rank < slots /\
    slot (rank + n) = if slot rank + n <? slots then slot rank + n else slot rank + n - slots.
  Proof.
    intros. unfold slot. pose proof (Z.mod_pos_bound (position + rank) slots). split; [lia|].
    pose proof (Z.div_mod (position + rank) slots). symmetry.
    branch; [apply Z.mod_unique with ((position + rank) / slots) | apply Z.mod_unique with ((position + rank) / slots + 1)]; lia.
  Qed.

  Theorem the_ranks_of_a_reservation_get_distinct_slots a b : 0 <= a < b -> b < granted -> slot a <> slot b.
  Proof. intros. destruct (later_slot a (b - a)) as [_ E]; [lia|]. rewrite Zplus_minus in E. revert E. branch; lia. Qed.

  Theorem a_setters_mask_has_exactly_the_slots_of_the_lanes_it_acts_for setter i :
    0 <= setter < granted -> sets setter = true -> 0 <= i ->
    has (mask setter) i = true <->
    i < 32 /\ exists rank, rank < granted /\ acts_for sets setter rank /\ slot rank = 32 * (slot setter / 32) + i.
  Proof.
    intros S Sets I. destruct (later_slot setter 0) as [Inside _]; [lia|]. unfold mask. rewrite has_stretch by lia.
    pose proof (Z.div_mod (slot setter) 32 ltac:(easy)). pose proof (Z.mod_pos_bound (slot setter) 32 eq_refl). split.
    - intros Within. split; [lia|]. exists (setter + (i - slot setter mod 32)).
      assert (forall r, setter <= r <= setter + (i - slot setter mod 32) -> slot r = slot setter + (r - setter)) as Next.
      { intros r ?. destruct (later_slot setter (r - setter)) as [_ E]; [lia|]. rewrite Zplus_minus in E. revert E. branch; lia. }
      repeat split; try lia; [|rewrite Next; lia]. intros r R. unfold sets. rewrite Next by lia. clear - R S Within. divide.
    - intros (? & rank & ? & Acts & ?). destruct (later_slot rank 0) as [? _]; [lia|].
      destruct (stretches_are_adjacent sets slot setter) with (rank := rank); [|easy|destruct Acts; lia].
      clear - enough. intros r [_ N%Z.eqb_neq]%orb_false_elim. split; [|easy].
      assert (slot (r + 1) <> 0) by (intros E; now rewrite E in N).
      destruct (later_slot (r + 1) 0) as [? _]; [lia|]. destruct (later_slot r 1) as [? E]; [lia|]. revert E. branch; lia.
  Qed.
End Reservation.

(** [Group::clear_bits]: each rank has any [bit], perhaps the same as another's. *)
Definition leads (bit : Z -> Z) rank := negb (bit (rank - 1) + 1 =? bit rank) || (rank =? 0) || (bit rank mod 32 =? 0).

(** A leader acts for the ranks up to [last]. Those have distinct bits of its word, and it clears just those. *)
Theorem a_leader_clears_exactly_the_bits_of_the_lanes_it_acts_for bit leader last :
  acts_for (leads bit) leader last ->
  (forall rank, leader <= rank <= last -> bit rank = bit leader + (rank - leader) /\ bit rank / 32 = bit leader / 32) /\
  forall i, 0 <= i -> has (stretch (last + 1 - leader) (bit leader)) i = true <->
                      exists rank, leader <= rank <= last /\ i = bit rank mod 32.
Proof.
  intros (L & Leads & Between).
  assert (forall rank, leader <= rank <= last ->
    bit rank = bit leader + (rank - leader) /\ bit leader mod 32 + (rank - leader) < 32) as Next.
  { intros. apply (stretches_are_adjacent (leads bit)); [intro; unfold leads; rewrite Z.add_simpl_r; lia|].
    repeat split; try easy. intros. apply Between. lia. }
  clear Leads Between. split; [intros rank R; specialize (Next rank R); divide|].
  intros i I. rewrite has_stretch by lia. split.
  - intros. exists (leader + (i - bit leader mod 32)). specialize (Next (leader + (i - bit leader mod 32))). divide.
  - intros (rank & R & ->). specialize (Next rank R). divide.
Qed.

(** [Span::bits]: the two halves of a slot word, for the slots from [first] to [stop]. *)
Definition span_live first stop word := Z.ldiff (low32 (stop - 32 * word)) (low32 (saturating_sub first (32 * word))).
Definition span_continuing first stop word :=
  Z.ldiff (span_live first stop word) (low (2 ^ ((first - 32 * word) mod 2 ^ 32)) 32).

Theorem all_of_a_spans_slots_are_live_and_all_but_the_first_continue first stop word i :
  0 <= first < 2 ^ 14 -> 0 <= 32 * word < stop -> stop <= 2 ^ 14 -> 0 <= i ->
  (has (span_live first stop word) i = true <-> i < 32 /\ first <= 32 * word + i < stop) /\
  (has (span_continuing first stop word) i = true <-> i < 32 /\ first < 32 * word + i < stop).
Proof.
  intros. unfold span_continuing, span_live, low32, saturating_sub.
  rewrite !Z.ldiff_spec, has_low, Z.pow2_bits_eqb, !Z.testbit_ones_nonneg by divide. divide.
Qed.
