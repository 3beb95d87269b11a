(** How a pool's lanes scan a window.

    A group of [lanes] lanes reads one place each in every round. *)

From Aleator Require Export Integers.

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

Definition scan pairs lanes :=
  flat_map (fun round => map (look pairs (round * lanes)) (range lanes)) (range (div_ceil pairs lanes)).

Theorem the_scan_of_a_window_misses_no_pair pairs lanes place :
  0 < lanes -> 0 <= place < pairs -> In (Some place) (scan pairs lanes).
Proof.
  intros L P. apply in_flat_map. exists (place / lanes). rewrite in_range, in_map_iff. split.
  - unfold div_ceil. Z.div_mod_to_equations. nia.
  - exists (place mod lanes). rewrite in_range. split; [|now apply Z.mod_pos_bound].
    unfold look, wrap. replace (place / lanes * lanes + place mod lanes) with place by divide.
    pose proof (Z.mod_le place lanes). repeat branch; try easy; lia.
Qed.
