(** From a request to an address and back. Sizes, alignments and addresses are any 64-bit numbers. *)

From Aleator Require Export Layout.

Inductive Route := Slot (class : SizeClass) | Run (length align_mask : Z) | Refusal.
Inductive Verdict := Page (page : Z) | Interior | Foreign.

Section Addresses.
  Context `{Overflow}.

  Definition pages_for h bytes := u32 (u32 (Z.min (saturating_sub bytes 1 / page_size h) (2 ^ 22)) + 1).
  Definition whole_pages h bytes alignment :=
    if pages h <? pages_for h bytes then Refusal
    else Run (pages_for h bytes) (Z.ones (Z.min 32 (saturating_sub (Z.log2 alignment) (shift h)))).

  (** What a request needs: a slot of some class, or a run. *)
  Definition route h bytes alignment :=
    if negb (alignment =? 2 ^ Z.log2 alignment) || (u64 (capacity h) <? alignment) then Refusal else
    match aligned (shift h) bytes alignment with
    | Some class => if has_slabs class then Slot class else whole_pages h bytes alignment
    | None => whole_pages h bytes alignment
    end.

  Definition page_address h page := u64 (data h + page * page_size h).
  Definition slot_address h page class number := u64 (page_address h page + number * size class).

  Lemma legal_heap h : is_legal h = true ->
    6 <= shift h <= 18 /\ 1 <= pages h <= 2 ^ 22 /\ 0 < data h /\ data h + capacity h <= 2 ^ 57 /\
    data h mod page_size h = 0 /\ 64 <= page_size h <= 2 ^ 18.
  Proof.
    unfold is_legal, in_reach. intros L. destruct (page_is_whole_grains (shift h)) as (n & E & ?); [lia|].
    fold (page_size h) in E. lia.
  Qed.

  Lemma pages_for_is_enough h bytes (length := pages_for h bytes) : is_legal h = true ->
    if pages h <? length then capacity h < bytes
    else (length - 1) * page_size h < Z.max 1 bytes <= length * page_size h.
  Proof.
    intros (_ & N & _ & _ & _ & P)%legal_heap. subst length. unfold pages_for, capacity, saturating_sub.
    pose proof (Z.mul_succ_div_gt (Z.max 0 (bytes - 1)) (page_size h) ltac:(lia)) as U.
    pose proof (Z.mul_div_le (Z.max 0 (bytes - 1)) (page_size h) ltac:(lia)) as L.
    pose proof (Z.div_pos (Z.max 0 (bytes - 1)) (page_size h) ltac:(lia) ltac:(lia)) as Q.
    revert U L Q. generalize (Z.max 0 (bytes - 1) / page_size h). intros q U L Q. fits lia.
    branch; [assert (0 < pages h * page_size h <= q * page_size h) by (clear U L; nia) | rewrite Z.min_l by lia]; lia.
  Qed.

  Theorem a_request_gets_enough_or_is_impossible h bytes alignment :
    is_legal h = true -> 0 <= bytes < 2 ^ 64 -> 0 <= alignment < 2 ^ 64 ->
    match route h bytes alignment with
    | Slot class => Z.max 1 bytes <= size class /\ 2 * size class <= 5 * page_size h /\
                    class = class_of (shift h) (size class) /\
                    (alignment | size class) /\ (alignment | page_size h)
    | Run length mask => (length - 1) * page_size h < Z.max 1 bytes <= length * page_size h /\
                         length <= pages h /\ (mask + 1) * page_size h = Z.max alignment (page_size h)
    | Refusal => alignment <> 2 ^ Z.log2 alignment \/ capacity h < Z.max bytes alignment
    end.
  Proof.
    intros L B A. pose proof (pages_for_is_enough h bytes L) as Enough. apply legal_heap in L as (S & N & D & C & _ & P).
    assert (0 < capacity h <= 2 ^ 22 * page_size h) as Capacity by (unfold capacity; clear - N P; nia).
    unfold route, whole_pages. rewrite u64_fits by lia. destruct (_ || _) eqn:Possible; [lia|].
    pose proof (Z.log2_nonneg alignment) as K. remember (Z.log2 alignment) as k eqn:X. clear X.
    assert (alignment = 2 ^ k /\ 2 ^ k <= capacity h) as [-> Fits] by lia. clear Possible.
    assert (k <= 22 + shift h) by (apply (Z.pow_le_mono_r_iff 2); rewrite ?Z.pow_add_r; fold (page_size h); lia).
    assert ((Z.ones (Z.min 32 (saturating_sub k (shift h))) + 1) * page_size h = Z.max (2 ^ k) (page_size h)) as Mask.
    { unfold saturating_sub, page_size. rewrite Z.ones_equiv, Z.add_1_r, Z.succ_pred, <- Z.pow_add_r by lia.
      replace (_ + shift h) with (Z.max k (shift h)) by lia. symmetry.
      apply (Z.max_monotone (Z.pow 2)). intros ? ?. now apply Z.pow_le_mono_r. }
    revert Mask Enough. generalize (Z.ones (Z.min 32 (saturating_sub k (shift h)))). intros mask Mask. cbv zeta.
    destruct (aligned _ _ _) as [class|] eqn:Class; [destruct (has_slabs class)|]; [intros _ | branch; lia..].
    apply an_aligned_class_is_a_class_and_a_multiple in Class as (? & ? & ? & ? & ?); try easy.
    repeat split; try assumption. exists (2 ^ (shift h - k)). now rewrite <- Z.pow_add_r, Z.sub_add by lia.
  Qed.

  Lemma slab_of h bytes (class := class_of (shift h) bytes) : is_legal h = true -> 0 <= 2 * bytes <= 5 * page_size h ->
    0 < size class /\ 1 <= slab_pages class <= 5 /\ forall number,
    number < slab_slots (shift h) class <-> number * size class + size class <= slab_pages class * page_size h.
  Proof.
    intros (S & _ & _ & _ & _ & P)%legal_heap B.
    destruct (a_class_holds_its_request (shift h) S bytes B) as (_ & Size & _ & _ & Pages & _). fold class in Size, Pages.
    clearbody class. split; [lia|]. split; [easy|]. unfold slab_slots. rewrite Z.shiftl_mul_pow2 by lia. fold (page_size h).
    rewrite quotient_fits by (clear - Size Pages P; nia). assert (0 < size class) as Some by lia.
    clear - Some. intro. Z.div_mod_to_equations. nia.
  Qed.

  (** With [class] from the theorem above, this holds for 16 and for the alignment asked for. *)
  Theorem a_slot_is_aligned_and_inside_its_slab h page bytes number alignment (class := class_of (shift h) bytes) :
    is_legal h = true -> 0 <= 2 * bytes <= 5 * page_size h -> 0 <= page <= pages h - slab_pages class ->
    0 <= number < slab_slots (shift h) class -> (alignment | size class) -> (alignment | page_size h) ->
    let address := slot_address h page class number in
    address = data h + page * page_size h + number * size class /\ (alignment | address) /\
    address + size class <= data h + (page + slab_pages class) * page_size h <= data h + capacity h.
  Proof.
    intros L Bytes Page [N Slot] A B. destruct (slab_of h bytes L Bytes) as (S & ? & Slots). apply Slots in Slot.
    apply legal_heap in L as (_ & _ & D & C & M & P). fold class in S, H0, Slot. clear Slots. clearbody class.
    unfold slot_address, page_address, capacity in *. assert (0 <= number * size class) by lia.
    assert (0 <= page * page_size h <= (pages h - slab_pages class) * page_size h) by (clear - Page P; nia).
    fits lia. repeat split; try lia. apply Z.mod_divide in M; [|lia].
    repeat apply Z.divide_add_r; eauto using Z.divide_mul_r, Z.divide_trans.
  Qed.

  (** The search for a run is asked for a first page with this property. *)
  Theorem a_run_is_aligned h first mask : is_legal h = true -> 0 <= first < pages h -> (mask + 1 | 2 ^ 32) ->
    (mask + 1 | first + (data h / page_size h) mod 2 ^ 32) -> ((mask + 1) * page_size h | page_address h first).
  Proof.
    intros (_ & _ & D & C & M & P)%legal_heap F [a A] [b B]. unfold page_address, capacity in *.
    assert (0 <= first * page_size h <= pages h * page_size h) by nia. fits lia.
    apply Z.div_exact in M; [|lia]. remember (data h / page_size h) as q eqn:X. clear X.
    exists (b + a * (q / 2 ^ 32)). pose proof (Z.div_mod q (2 ^ 32) ltac:(easy)) as Q. rewrite M.
    revert B Q. generalize (q mod 2 ^ 32) (q / 2 ^ 32). rewrite A. clear. intros r t B ->.
    replace first with (b * (mask + 1) - r) by lia. ring.
  Qed.

  Definition calloc_bytes count each := Z.min (count * each) (2 ^ 64 - 1).

  Theorem calloc_asks_for_its_product_or_is_refused h count each : is_legal h = true ->
    calloc_bytes count each = count * each \/ route h (calloc_bytes count each) 16 = Refusal.
  Proof.
    intros L. pose proof (pages_for_is_enough h (2 ^ 64 - 1) L) as Enough. apply legal_heap in L as (_ & _ & D & C & _ & P).
    unfold calloc_bytes. destruct (Z.min_spec (count * each) (2 ^ 64 - 1)) as [[_ ->]|[_ ->]]; [now left | right].
    unfold route, whole_pages, aligned. destruct (_ || _); [easy|]. fold (page_size h). change (16 <? 16) with false.
    cbv iota zeta in *. destruct (_ <=? _) eqn:?; [lia|]. destruct (_ <? _) eqn:?; [easy|]. unfold capacity in C. nia.
  Qed.

  (** The page that holds an address, and the offset within it. *)
  Definition locate h address :=
    let offset := (address - data h) mod 2 ^ 64 in
    if offset / page_size h <? pages h then Some (offset / page_size h, offset mod page_size h) else None.

  Theorem an_address_is_located_if_it_is_in_a_page h address page offset : is_legal h = true -> 0 <= address < 2 ^ 64 ->
    locate h address = Some (page, offset) <->
    0 <= page < pages h /\ 0 <= offset < page_size h /\ address = data h + page * page_size h + offset.
  Proof.
    intros (_ & N & D & C & _ & P)%legal_heap A. unfold locate, capacity in *. cbv zeta. revert P C.
    generalize (page_size h). intros p P C. assert (0 < pages h * p) as Some by nia.
    assert (address < data h /\ pages h * p <= (address - data h) mod 2 ^ 64 \/
            data h <= address /\ (address - data h) mod 2 ^ 64 = address - data h) as Wrap by (clear - A D C Some; divide).
    revert Wrap. generalize ((address - data h) mod 2 ^ 64). intros o Wrap.
    pose proof (Z.div_mod o p ltac:(lia)) as E. pose proof (Z.mod_pos_bound o p ltac:(lia)) as R.
    pose proof (Z.div_pos o p ltac:(lia) ltac:(lia)) as Q. revert E R Q. generalize (o / p) (o mod p). intros q r E R Q. split.
    - branch; [|easy]. intros [= <- <-]. assert (p * q <= p * (pages h - 1)) by (apply Z.mul_le_mono_nonneg_l; lia). lia.
    - intros (Page & ? & ->). assert (0 <= page * p) by lia.
      destruct (Z.div_mod_unique p q page r offset) as [-> ->]; try lia. branch; [easy | lia].
  Qed.

  (** The slot that starts at an address, in the slab whose first page is [first]. [free] then asks whether it
      is live. In a first page it does not compare with [slab_slots], since no slot beyond those is ever live. *)
  Definition slot_at h first class address :=
    match locate h address with
    | Some (page, offset) =>
      if (page <? first) || (slab_pages class <=? page - first) then None else
      let offset := u32 (offset + (page - first) * page_size h) in
      let number := quotient offset (size class) in
      if (u32 (number * size class) =? offset) && (number <? slab_slots (shift h) class) then Some number else None
    | None => None
    end.

  Theorem free_accepts_exactly_the_starts_of_slots h first bytes address number (class := class_of (shift h) bytes) :
    is_legal h = true -> 0 <= 2 * bytes <= 5 * page_size h -> 0 <= first <= pages h - slab_pages class -> 0 <= address < 2 ^ 64 ->
    slot_at h first class address = Some number <->
    0 <= number < slab_slots (shift h) class /\ address = data h + first * page_size h + number * size class.
  Proof.
    intros L B F A. destruct (slab_of h bytes L B) as (S & Pages & Slots). fold class in S, Pages, Slots. clearbody class.
    pose proof (fun page offset => an_address_is_located_if_it_is_in_a_page h address page offset L A) as Located.
    apply legal_heap in L as (_ & _ & _ & _ & _ & P). unfold slot_at. clear A B. split.
    - destruct (locate h address) as [[page offset]|]; [|easy]. destruct (proj1 (Located _ _) eq_refl) as (_ & O & ->).
      clear Located Slots. destruct (_ || _) eqn:?; [easy|]. cbv zeta.
      assert (0 <= (page - first) * page_size h <= 4 * page_size h) by nia. rewrite (u32_fits (offset + _)), quotient_fits by lia.
      remember (offset + _) as o. pose proof (Z.mul_div_le o _ S). pose proof (Z.div_pos o (size class) ltac:(lia) S).
      remember (o / _) as n eqn:X. clear X. rewrite u32_fits by lia. branch; [|easy]. intros [= <-]. lia.
    - intros [[N Slot] E]. pose proof (proj1 (Slots _) Slot). assert (0 <= number * size class) by lia.
      assert (slab_pages class * page_size h <= 5 * page_size h) by (clear - Pages P; nia).
      assert (exists q r, number * size class = r + q * page_size h /\ 0 <= r < page_size h /\ 0 <= q < slab_pages class)
        as (q & r & Split & ? & ?).
      { exists (number * size class / page_size h), (number * size class mod page_size h).
        clear - H0 H1 S P. Z.div_mod_to_equations. nia. }
      rewrite (proj2 (Located (first + q) r)) by lia. clear Located Slots. destruct (_ || _) eqn:?; [lia|]. cbv zeta.
      rewrite Z.add_simpl_l, <- Split, (u32_fits (number * _)), quotient_fits, Z.div_mul, u32_fits by lia. branch; [easy | lia].
  Qed.

  (** The page of a pool that starts at an address. *)
  Definition pool_page data pages page_size address :=
    let offset := (address - data) mod 2 ^ 64 in
    if u64 (pages * page_size) <=? offset then Foreign else
    let page := offset / page_size in
    if u64 (page * page_size) =? offset then Page (u32 page) else Interior.

  Theorem a_pool_accepts_exactly_the_starts_of_pages data pages page_size address page :
    page_size < 2 ^ 32 -> pool_is_legal data pages page_size = true -> 0 <= address < 2 ^ 64 ->
    pool_page data pages page_size address = Page page <-> 0 <= page < pages /\ address = data + page * page_size.
  Proof.
    unfold pool_is_legal, in_reach, pool_page. intros S L A.
    assert (0 < page_size /\ 1 <= pages <= 2 ^ 30) as [P N] by lia.
    assert (0 < pages * page_size <= 2 ^ 62) as C by (clear - S P N; nia). revert L. fits lia. intros L.
    assert (0 < data /\ data + pages * page_size <= 2 ^ 57) as D by lia. clear L. cbv zeta.
    assert (address < data /\ pages * page_size <= (address - data) mod 2 ^ 64 \/
            (address - data) mod 2 ^ 64 = address - data) as Wrap by (clear - A D C; divide).
    pose proof (Z.mod_pos_bound (address - data) (2 ^ 64) eq_refl) as O.
    revert Wrap O. generalize ((address - data) mod 2 ^ 64). intros o Wrap O.
    destruct (_ <=? o) eqn:?; [split; [easy | nia]|].
    assert (0 <= o / page_size < pages) by (split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia).
    pose proof (Z.mul_div_le o page_size P). assert (0 <= o / page_size * page_size) by nia. fits lia. split.
    - branch; [|easy]. intros [= <-]. lia.
    - intros [? ->]. replace o with (page * page_size) by lia. now rewrite Z.div_mul, Z.eqb_refl by lia.
  Qed.
End Addresses.
