(** How a pool's lanes scan a window.

    A group of [lanes] lanes reads one place each in every round. *)

From Aleator Require Export Integers.

(** The first answer, of rounds or of lanes. *)
Fixpoint first_of (answer : Z -> option Z) (tries : list Z) :=
  match tries with
  | [] => None
  | try :: rest => match answer try with None => first_of answer rest | found => found end
  end.

Lemma first_of_answers answer n :
  match first_of answer (range n) with
  | Some found => exists i, 0 <= i < n /\ answer i = Some found
  | None => forall i, 0 <= i < n -> answer i = None
  end.
Proof.
  enough (forall l, match first_of answer l with
    | Some found => exists i, In i l /\ answer i = Some found
    | None => forall i, In i l -> answer i = None end) as E.
  { specialize (E (range n)). destruct (first_of _ _); now setoid_rewrite in_range in E. }
  induction l as [|i l IH]; cbn [first_of In]; [easy|]. destruct (answer i) eqn:?; [eauto|].
  destruct (first_of answer l); [firstorder|]. intros ? [<-|]; auto.
Qed.

Definition scan places lanes (look : Z -> Z -> option Z) :=
  first_of (fun round => first_of (look round) (range lanes)) (range (div_ceil places lanes)).

Lemma scan_answers places lanes look : 0 < lanes ->
  match scan places lanes look with
  | Some found => exists round rank, 0 <= round /\ 0 <= rank < lanes /\ round * lanes < places /\
                                     look round rank = Some found
  | None => forall k, 0 <= k < places -> look (k / lanes) (k mod lanes) = None
  end.
Proof.
  intros. unfold scan. set (round := fun _ => _).
  pose proof (first_of_answers round (div_ceil places lanes)) as A. unfold div_ceil in *.
  destruct (first_of round _).
  - destruct A as (j & J & E). pose proof (first_of_answers (look j) lanes) as B.
    unfold round in E. rewrite E in B. destruct B as (r & ? & ?). exists j, r.
    repeat split; try easy. Z.div_mod_to_equations. nia.
  - intros k K. pose proof (first_of_answers (look (k / lanes)) lanes) as B. unfold round in A.
    rewrite A in B by (Z.div_mod_to_equations; nia). apply B. now apply Z.mod_pos_bound.
Qed.

(** A place below twice their number, wrapped round to the start. *)
Definition wrap places place := if place <? places then place else place - places.

(** The pair of a region that a lane reads, when the group reads from [start]. *)
Definition look pairs start rank := if rank <? pairs then Some (wrap pairs (start + rank)) else None.

Theorem a_look_reads_distinct_pairs_of_its_region pairs start a b place :
  0 <= start < pairs -> 0 <= a -> 0 <= b -> look pairs start a = Some place ->
  0 <= place < pairs /\ (look pairs start b = Some place -> a = b).
Proof.
  unfold look, wrap. intros ? ? ?. repeat branch; intros [= <-]; (split; [lia|]); intros [=]; lia.
Qed.

Definition find_pair pairs lanes (free : Z -> bool) :=
  scan pairs lanes (fun round rank =>
    match look pairs (round * lanes) rank with
    | Some place => if free place then Some place else None
    | None => None
    end).

Theorem the_scan_of_a_window_misses_no_pair pairs lanes free : 0 < lanes ->
  match find_pair pairs lanes free with
  | Some place => 0 <= place < pairs /\ free place = true
  | None => forall place, 0 <= place < pairs -> free place = false
  end.
Proof.
  intros L. unfold find_pair. set (f := fun _ _ => _). pose proof (scan_answers pairs lanes f L) as A.
  destruct (scan _ _ _); unfold f, look, wrap in A.
  - destruct A as (j & r & ? & ? & ? & E). assert (0 <= j * lanes) by nia. revert E.
    destruct (r <? pairs) eqn:?; [|easy]. repeat branch; intros [= <-]; lia.
  - intros k K. specialize (A k K). revert A.
    replace (k / lanes * lanes + k mod lanes) with k by divide. pose proof (Z.mod_le k lanes).
    destruct (k mod lanes <? pairs) eqn:?; [|lia]. repeat branch; try easy; lia.
Qed.
