(** Where everything lies, in a heap and in a pool. *)

From Aleator Require Export Summary Classes.

Definition control_words := 144.
Definition round_up n multiple := div_ceil n multiple * multiple.

(** Memory that a handle can describe. *)
Definition in_reach address bytes alignment :=
  (0 <? address) && (Z.min (address + bytes) (2 ^ 64 - 1) <=? 2 ^ 57) && (address mod alignment =? 0).

Record HeapLayout := { data : Z; pages : Z; shift : Z }.
Definition page_size h := 2 ^ shift h.
Definition capacity h := pages h * page_size h.

(** The heaps that can be laid out. *)
Definition is_legal h :=
  (6 <=? shift h) && (shift h <=? 18) && (1 <=? pages h) && (pages h <=? 2 ^ 22) &&
  in_reach (data h) (capacity h) (page_size h).

Section Heap.
  Context `{Overflow}.

  Definition words_per_page h := 2 ^ (Z.max 10 (shift h) - 9).
  Definition crossing_words h := 2 ^ saturating_sub (shift h) 15.
  Definition places h := 2 ^ Z.min 13 (Z.log2 (pages h / 2 ^ saturating_sub 16 (shift h))).

  (** A page's run word follows its header. *)
  Definition header page := u32 (control_words + u32 (2 * page)).
  Definition list_root h number := u32 (header (pages h) + u32 (number * tree_words (pages h))).
  Definition crossing_bits h page := u32 (list_root h 256 + u32 (page * crossing_words h)).
  Definition first_word h := u32 (u32 (round_up (crossing_bits h (pages h)) 16) + u32 (64 * places h)).
  Definition hint h place tag := u32 (u32 (first_word h - u32 (64 * (place + 1))) + tag).
  Definition slot_words h page := u32 (first_word h + u32 (page * words_per_page h)).
  Definition metadata_bytes h := u64 (slot_words h (pages h) * 8).

  Definition has_shape h := 6 <= shift h <= 18 /\ 1 <= pages h <= 2 ^ 22.

  (** A page has a live bit for each grain, and a crossing bit for each slot word. *)
  Theorem a_page_has_words_enough_for_any_slab h : has_shape h ->
    page_size h / 16 <= 32 * words_per_page h /\ 2 <= words_per_page h <= 512 /\
    words_per_page h <= 64 * crossing_words h /\ crossing_words h <= 8.
  Proof.
    intros [S _]. unfold words_per_page, crossing_words, page_size. replace (shift h) with (6 + (shift h - 6)) by lia.
    pose proof (by_cases 13 (fun s => let (w, c) := (2 ^ (Z.max 10 (6 + s) - 9), 2 ^ saturating_sub (6 + s) 15) in
      (2 ^ (6 + s) / 16 <=? 32 * w) && (2 <=? w) && (w <=? 512) && (w <=? 64 * c) && (c <=? 8))
      eq_refl (shift h - 6) ltac:(lia)) as C.
    cbv beta iota in C. rewrite !andb_true_iff, !Z.leb_le in C. tauto.
  Qed.

  Lemma region_sizes h : has_shape h ->
    1 <= places h <= Z.min (pages h) (2 ^ 13) /\ 1 <= tree_words (pages h) <= pages h / 14 + 2 /\
    2 <= words_per_page h <= 512 /\ 1 <= crossing_words h <= 8.
  Proof.
    intros S. destruct (a_page_has_words_enough_for_any_slab h S) as (_ & ?). destruct S as [_ P].
    split; [|split; [apply a_tree_is_deep_enough_and_has_a_word_for_each_parent|]; lia]. unfold places.
    assert (pages h / 2 ^ saturating_sub 16 (shift h) <= pages h) as L%Z.log2_le_mono.
    { assert (0 < 2 ^ saturating_sub 16 (shift h)) by (unfold saturating_sub; lia). apply Z.div_le_upper_bound; nia. }
    revert L. generalize (pages h / 2 ^ saturating_sub 16 (shift h)). clear - P. intros n L. pose proof (Z.log2_nonneg n).
    split; [lia|]. apply Z.min_glb; [apply Z.log2_le_pow2 | apply Z.pow_le_mono_r]; lia.
  Qed.

  (** The regions lie end to end, so they are disjoint, and every index fits in 32 bits. *)
  Theorem a_heaps_metadata_regions_follow_each_other h (hints := first_word h - 64 * places h) : has_shape h ->
    (forall page, 0 <= page <= pages h -> header page = control_words + 2 * page) /\
    (forall list, 0 <= list <= 256 -> list_root h list = header (pages h) + list * tree_words (pages h)) /\
    (forall page, 0 <= page <= pages h -> crossing_bits h page = list_root h 256 + page * crossing_words h) /\
    (crossing_bits h (pages h) <= hints < crossing_bits h (pages h) + 16 /\ first_word h mod 16 = 0) /\
    (forall place tag, 0 <= place < places h -> 0 <= tag < 64 -> hint h place tag = hints + 64 * (places h - 1 - place) + tag) /\
    (forall page, 0 <= page <= pages h -> slot_words h page = first_word h + page * words_per_page h) /\
    metadata_bytes h = 8 * slot_words h (pages h) /\ slot_words h (pages h) < 2 ^ 32.
  Proof.
    intros S. destruct (region_sizes h S) as (A & B & C & D). destruct S as [_ P].
    assert (1 <= tree_words (pages h) <= 2 ^ 19) as T by (clear - B P; divide). clear B.
    assert (forall a b x y, 0 <= a <= x -> 0 <= b <= y -> 0 <= a * b <= x * y) as Product by (clear; nia).
    assert (forall P Q : Prop, P -> (P -> Q) -> P /\ Q) as Then by tauto. unfold control_words.
    apply Then; [intros; unfold header, control_words; now fits lia | intros Headers].
    specialize (Headers (pages h) ltac:(lia)). apply Then; [|intros Lists; specialize (Lists 256 ltac:(easy))].
    { intros n ?. unfold list_root. specialize (Product n (tree_words (pages h)) 256 (2 ^ 19)). now fits lia. }
    assert (forall page, 0 <= page <= pages h -> 0 <= page * crossing_words h <= 2 ^ 22 * 8 /\
      0 <= page * words_per_page h <= 2 ^ 22 * 512) as Sizes by (split; apply Product; lia).
    pose proof (Sizes (pages h) ltac:(lia)). clear Product.
    apply Then; [intros page ?%Sizes; unfold crossing_bits; now fits lia | intros Bits].
    specialize (Bits (pages h) ltac:(lia)). assert (0 <= crossing_bits h (pages h) < 2 ^ 28) as X by lia.
    clear Headers Lists Bits T. subst hints. apply Then; [|intros [First _]].
    { unfold first_word, round_up, div_ceil. clear - X A. fits divide. divide. }
    split; [intros; unfold hint; fits lia; lia|].
    apply Then; [intros page ?%Sizes; unfold slot_words; now fits lia | intros Slots].
    specialize (Slots (pages h) ltac:(lia)). unfold metadata_bytes. rewrite u64_fits; lia.
  Qed.

  (** The largest heap that fits in a buffer. The bisection ends within 23 halvings. *)
  Definition metadata_address buffer := round_up buffer 128.
  Definition with_pages buffer shift pages :=
    let stop := u64 (metadata_address buffer + metadata_bytes {| data := 0; pages := pages; shift := shift |}) in
    {| data := u64 ((u64 (stop - 1) / 2 ^ shift + 1) * 2 ^ shift); pages := pages; shift := shift |}.

  Fixpoint most_that_fit (halvings : nat) (fit : Z -> bool) fits too_many :=
    match halvings with
    | S rest =>
      if too_many - fits <=? 1 then fits else
      let middle := fits + (too_many - fits) / 2 in
      if fit middle then most_that_fit rest fit middle too_many else most_that_fit rest fit fits middle
    | O => fits
    end.

  Definition is_buffer buffer bytes := (2 ^ 16 <=? bytes) && (bytes <=? 2 ^ 40) && in_reach buffer bytes 1.
  Definition within halvings buffer bytes :=
    let shift := Z.max 12 (Z.min 18 (Z.log2 bytes - 8)) in
    let fit n := let h := with_pages buffer shift n in u64 (data h + capacity h) <=? u64 (buffer + bytes) in
    with_pages buffer shift (most_that_fit halvings fit 1 (u32 (bytes / 2 ^ shift + 1))).

  Lemma the_most_fit halvings fit : forall fits too_many, fits < too_many ->
    let n := most_that_fit halvings fit fits too_many in fits <= n < too_many /\ (n = fits \/ fit n = true).
  Proof.
    induction halvings as [|rest IH]; intros fits too_many ?; cbn [most_that_fit]; [lia|].
    branch; [lia|]. remember (fits + _) as middle. assert (fits < middle < too_many) by divide. branch.
    - destruct (IH middle too_many) as [? [->|]]; lia.
    - destruct (IH fits middle); lia.
  Qed.

  Lemma metadata_is_anywhere d n s :
    metadata_bytes {| data := d; pages := n; shift := s |} = metadata_bytes {| data := 0; pages := n; shift := s |}.
  Proof.
    unfold metadata_bytes, slot_words, first_word, crossing_bits, list_root, places, crossing_words, words_per_page.
    cbn [pages shift]. reflexivity.
  Qed.

  Lemma metadata_then_pages buffer s n (h := with_pages buffer s n) :
    0 < buffer <= 2 ^ 57 -> 6 <= s <= 18 -> 1 <= n <= 2 ^ 22 ->
    buffer <= metadata_address buffer /\ 0 < metadata_bytes h /\
    metadata_address buffer + metadata_bytes h <= data h < 2 ^ 58 /\ data h mod 2 ^ s = 0 /\
    (n = 1 -> data h <= buffer + 16384 + 2 ^ s).
  Proof.
    intros B S N. subst h. unfold with_pages. set (h := {| data := 0; pages := n; shift := s |}).
    rewrite (metadata_is_anywhere (u64 _)). fold h. cbn [data].
    assert (0 < metadata_bytes h < 2 ^ 35 /\ (n = 1 -> metadata_bytes h <= 16000)) as M.
    { destruct (a_heaps_metadata_regions_follow_each_other h (conj S N)) as (A & T & C & [F _] & _ & W & -> & L).
      pose proof (region_sizes h (conj S N)) as R. change (pages h) with n in *. clearbody h.
      specialize (A n ltac:(lia)). specialize (T 256 ltac:(lia)). specialize (C n ltac:(lia)). specialize (W n ltac:(lia)).
      unfold control_words in *. assert (0 <= n * words_per_page h /\ 0 <= n * crossing_words h) by (clear - N R; nia).
      split; [lia|]. intros ->. change (1 / 14) with 0 in R. lia. }
    assert (buffer <= metadata_address buffer < buffer + 128) by (unfold metadata_address, round_up, div_ceil; clear; divide).
    assert (0 < 2 ^ s <= 2 ^ 18) as P by (split; [lia | apply Z.pow_le_mono_r; lia]).
    revert M P. generalize (metadata_bytes h) (2 ^ s). clear h. intros m p M P. fits lia.
    pose proof (Z.mul_succ_div_gt (metadata_address buffer + m - 1) p).
    pose proof (Z.mul_div_le (metadata_address buffer + m - 1) p). fits lia. rewrite Z.mod_mul; lia.
  Qed.

  Theorem a_heap_within_a_buffer_is_legal_and_stays_inside halvings buffer bytes
      (h := within halvings buffer bytes) :
    is_buffer buffer bytes = true ->
    is_legal h = true /\ buffer <= metadata_address buffer /\
    metadata_address buffer + metadata_bytes h <= data h /\ data h + capacity h <= buffer + bytes.
  Proof.
    unfold is_buffer, in_reach. intros B. subst h. unfold within. cbv zeta.
    assert (0 < buffer /\ 2 ^ 16 <= bytes <= 2 ^ 40 /\ buffer + bytes <= 2 ^ 57) as B' by lia. clear B.
    remember (Z.max 12 _) as s eqn:E.
    assert (12 <= s <= 18 /\ 16 * 2 ^ s <= bytes <= 2 ^ 22 * 2 ^ s) as [S P].
    { destruct (Z.log2_spec bytes) as [L U]; [lia|]. assert (16 <= Z.log2 bytes) by (apply Z.log2_le_pow2; lia).
      split; [lia|]. change 16 with (2 ^ 4) at 1. rewrite <- !Z.pow_add_r by lia.
      pose proof (Z.pow_le_mono_r 2 (4 + s) (Z.log2 bytes)).
      pose proof (Z.pow_le_mono_r 2 (Z.succ (Z.log2 bytes)) (22 + s)).
      destruct (Z.eq_dec s 18) as [->|]; [change (22 + 18) with 40|]; lia. }
    clear E. assert (16 <= bytes / 2 ^ s <= 2 ^ 22).
    { split; [apply Z.div_le_lower_bound | apply Z.div_le_upper_bound]; lia. }
    rewrite (u32_fits (_ + 1)), (u64_fits (buffer + bytes)) by lia. set (fit := fun _ => _).
    destruct (the_most_fit halvings fit 1 (bytes / 2 ^ s + 1)) as [N Fit]; [lia|].
    remember (most_that_fit _ _ _ _) as n eqn:X. clear X. unfold fit in Fit. clear fit.
    destruct (metadata_then_pages buffer s n) as (? & ? & ? & ? & ?); try lia.
    unfold is_legal, in_reach, capacity, page_size in *.
    assert (pages (with_pages buffer s n) = n /\ shift (with_pages buffer s n) = s) as [X Y] by now split.
    rewrite X, Y in *. clear X Y.
    assert (0 <= n * 2 ^ s <= bytes) by (pose proof (Z.mul_div_le bytes (2 ^ s)); nia).
    rewrite u64_fits in Fit by lia.
    assert (data (with_pages buffer s n) + n * 2 ^ s <= buffer + bytes) by (destruct Fit as [->|]; lia). lia.
  Qed.
End Heap.

Section Pool.
  Context `{Overflow}.

  (** The pools that can be laid out. *)
  Definition pool_is_legal data pages page_size :=
    (0 <? page_size) && (page_size mod 16 =? 0) && (1 <=? pages) && (pages <=? 2 ^ 30) &&
    in_reach data (u64 (pages * page_size)) 16.

  Definition bitmap_words pages := u32 (2 * div_ceil pages 128).
  Definition taken pages word :=
    u32 (round_up (u32 (control_words + tree_words (div_ceil pages 4096))) 16 + word).
  Definition marks pages word := u32 (taken pages (bitmap_words pages) + u32 (2 * word)).

  (** Pairs of words start at even indices, as a 128-bit load needs. *)
  Theorem a_pools_metadata_regions_follow_each_other pages word (words := bitmap_words pages) :
    1 <= pages <= 2 ^ 30 -> 0 <= word <= words ->
    pages <= 64 * words /\ words mod 2 = 0 /\
    control_words + tree_words (div_ceil pages 4096) <= taken pages 0 /\ taken pages 0 mod 16 = 0 /\
    taken pages word = taken pages 0 + word /\ marks pages word = taken pages 0 + words + 2 * word /\
    marks pages word < 2 ^ 32.
  Proof.
    intros P. subst words.
    destruct (a_tree_is_deep_enough_and_has_a_word_for_each_parent (div_ceil pages 4096)) as (_ & _ & T & _);
      [unfold div_ceil; divide|].
    unfold marks, taken, bitmap_words, round_up, control_words. revert T.
    generalize (tree_words (div_ceil pages 4096)). unfold div_ceil. intros t T.
    fits divide. intros. fits divide. divide.
  Qed.
End Pool.
