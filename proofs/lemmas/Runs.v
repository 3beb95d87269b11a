(** [first_fit]: the search for adjacent free items, which are pages or slots. *)

From Aleator Require Export Integers.

Section FirstFit.
  Variables (free : Z -> bool) (start stop count : Z) (next_row place : Z -> Z).

  (** Goes up past the items whose freedom is [wanted], but not beyond the end of the row. *)
  Fixpoint climb_while (most : nat) wanted item :=
    match most with
    | O => item
    | S rest => if Bool.eqb (free item) wanted then climb_while rest wanted (item + 1) else item
    end.
  Definition row_end item := 32 * (item / 32 + 1).
  Definition pass wanted item := climb_while (Z.to_nat (row_end item - item)) wanted item.

  (** A place or none, unless the search has not ended within so many [steps]. *)
  Fixpoint search (steps : nat) item found : option (option Z) :=
    match steps with
    | O => None
    | S steps =>
      if stop <=? item then Some None else
      match found with
      | None =>
        let gap := pass false item in
        if gap =? row_end item then search steps (32 * next_row (item / 32 + 1)) None else
        let first := if gap <? stop then place gap else gap in search steps first (Some first)
      | Some first =>
        let edge := pass true item in
        if count <=? Z.min edge stop - first then Some found else
        search steps edge (if edge =? row_end item then found else None)
      end
    end.
  Definition first_fit := search (Z.to_nat (3 * saturating_sub stop start + 3)) start None.

  Definition is_room first :=
    start <= first <= stop - count /\ forall item, first <= item < first + count -> free item = true.

  (** Room that [place] never jumps over. If that is the identity, this is all room. *)
  Definition is_wanted first := is_room first /\ forall item, item <= first -> place item <= first.

  Lemma pass_stops wanted item (edge := pass wanted item) :
    item <= edge <= row_end item /\ item < row_end item /\ (forall i, item <= i < edge -> free i = wanted) /\
    (edge < row_end item -> free edge = negb wanted).
  Proof.
    assert (item < row_end item) as R by (unfold row_end; divide). subst edge. unfold pass.
    revert R. generalize (row_end item). intros last R. remember (Z.to_nat _) as n eqn:N.
    enough (item <= last -> let edge := climb_while n wanted item in item <= edge <= last /\
      (forall i, item <= i < edge -> free i = wanted) /\ (edge < last -> free edge = negb wanted)) as E
      by (destruct E; [lia | easy]).
    clear R. revert item N. induction n; intros item N ?; cbn [climb_while]; [repeat split; lia|]. branch.
    - apply eqb_prop in Heqb. destruct (IHn (item + 1)) as (? & A & ?); try lia.
      split; [lia|]. split; [|easy]. intros i ?. destruct (Z.eq_dec i item) as [->|]; [easy | apply A; lia].
    - repeat split; lia.
  Qed.

  Hypothesis some_count : 0 < count.
  Hypothesis place_is_no_lower : forall item, item <= place item.
  Hypothesis skipped_rows_are_full : forall row,
    row <= next_row row /\ forall item, 32 * row <= item < 32 * next_row row -> free item = false.

  Definition is_right result :=
    match result with
    | Some (Some first) =>
      is_room first /\ (exists item, first = place item) /\ forall other, is_wanted other -> first <= other
    | Some None => forall other, ~ is_wanted other
    | None => False
    end.

  Lemma search_covers steps : forall item found, let first := match found with Some at_ => at_ | None => item end in
    3 * Z.max 0 (stop - item) + (if stop <=? item then 0 else if found then 1 else if free item then 2 else 0)
      < Z.of_nat steps ->
    start <= first <= item -> Z.min item stop - first < count -> (forall i, first <= i < item -> free i = true) ->
    (found <> None -> first < stop -> exists gap, first = place gap) ->
    (forall other, is_wanted other -> first <= other) -> is_right (search steps item found).
  Proof.
    induction steps as [|steps IH]; intros item found first Steps Order Short Free Placed Lowest; cbn [search].
    { exfalso. revert Steps. destruct found; repeat branch; lia. }
    destruct (stop <=? item) eqn:Stop.
    { intros other W. specialize (Lowest other W). destruct W as [[? _] _]. lia. }
    destruct found as [at_|]; subst first.
    - destruct (pass_stops true item) as (? & ? & Clear & Block). remember (pass true item) as edge eqn:X. clear X.
      assert (forall i, at_ <= i < edge -> free i = true) as All.
      { intros i ?. destruct (Z_lt_dec i item); [apply Free | apply Clear]; lia. }
      clear Free Clear. destruct (count <=? _) eqn:?.
      { split; [split; [lia | intros; apply All; lia]|]. split; [apply Placed; [easy | lia] | easy]. }
      destruct (edge =? _) eqn:?; apply IH; try assumption; try congruence; try lia; [branch; lia | rewrite Block by lia; cbn [negb]; branch; lia |].
      intros other W. specialize (Lowest other W). destruct W as [[? F] _]. specialize (F edge). lia.
    - destruct (pass_stops false item) as (? & ? & Taken & Gap). remember (pass false item) as gap eqn:X. clear X.
      assert (forall other, is_wanted other -> gap <= other /\ free other = true) as Above.
      { intros other W. specialize (Lowest other W). destruct W as [[_ F] _]. specialize (F other). specialize (Taken other). lia. }
      specialize (Taken item). clear Free Placed Lowest Short. destruct (gap =? _) eqn:?.
      + destruct (skipped_rows_are_full (item / 32 + 1)) as [? Full]. unfold row_end in *.
        clear Gap place_is_no_lower. apply IH; [destruct (free item); repeat branch; lia | lia | lia | lia | congruence |].
        intros other ?%Above. specialize (Full other). lia.
      + assert (free item = false -> item < gap) by (destruct (Z.eq_dec gap item) as [->|]; lia).
        pose proof (place_is_no_lower gap). apply IH; [revert Steps; repeat branch; lia | branch; lia | lia | lia | |].
        * branch; [eauto | lia].
        * intros other W. destruct (Above other W). branch; [now apply W | easy].
  Qed.

  Theorem first_fit_ends_with_free_items_and_misses_no_gap : is_right first_fit.
  Proof.
    apply search_covers; try easy; try lia; [unfold saturating_sub; repeat branch; lia|]. intros ? [[]]. lia.
  Qed.
End FirstFit.

(** The [place] of a search for an [item + phase] that is a multiple of [alignment]. *)
Definition align alignment phase item := item + (- (item + phase)) mod alignment.

Theorem aligning_jumps_over_no_aligned_item alignment phase item (first := align alignment phase item) :
  0 < alignment -> item <= first /\ (alignment | first + phase) /\
  forall other, item <= other -> (alignment | other + phase) -> first <= other.
Proof.
  intros A. subst first. unfold align. pose proof (Z.mod_pos_bound (- (item + phase)) alignment A).
  pose proof (Z.div_mod (- (item + phase)) alignment ltac:(lia)). set (q := _ / _) in *.
  split; [lia|]. split; [exists (- q); lia|]. intros other ? [n ?]. assert (- q <= n) by nia. nia.
Qed.
