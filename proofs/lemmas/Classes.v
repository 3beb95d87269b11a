(** Size classes. [shift] is the logarithm of the page size, from 6 to 18.

    A class depends only on the 16-byte grain that a request ends in. Classes reach two and a half
    pages, which is 81,910 grains over all page sizes, so facts about one are proved by evaluating them all. *)

From Aleator Require Export Integers.

Record SizeClass := { tag : Z; size : Z }.

(** The pages and slots of a slab, for each class from number 50 on. *)
Definition shapes := [(2, 5); (1, 2); (2, 3); (3, 4); (1, 1); (4, 3); (3, 2); (2, 1); (5, 2)].
Definition shape c := List.nth (Z.to_nat (tag c - 49)) ((1, 0) :: shapes) (0, 0).
Definition slab_pages c := fst (shape c).
Definition has_slabs c := negb (snd (shape c) =? 1).

Section Classes.
  Context `{Overflow}.

  Definition slab_slots shift c := quotient (Z.shiftl (slab_pages c) shift) (size c).

  Fixpoint of_shape page grains number shapes :=
    match shapes with
    | (pages, slots) :: larger =>
      if slots * grains <=? pages * page then {| tag := number; size := 16 * quotient (pages * page) slots |}
      else of_shape page grains (number + 1) larger
    | [] => {| tag := 0; size := 0 |}
    end.

  (** The class of a request, given [last_byte / 16]. *)
  Definition of_grain shift grain :=
    let page := Z.shiftl 1 (shift - 4) in
    if 16 * grain + 15 <? page then
      let step := u32 (Z.log2 (Z.lor (16 * grain) 64) - 2) in
      let steps := Z.shiftr (16 * grain) step + 1 in
      {| tag := u32 (4 * u32 (step - 4) + steps); size := u32 (Z.shiftl steps step) |}
    else if page <? 3 * (grain + 1) then of_shape page (grain + 1) 50 shapes
    else let slots := quotient page (grain + 1) in {| tag := u32 (36 + 16 - slots); size := 16 * quotient page slots |}.
  Definition class_of shift bytes := of_grain shift (saturating_sub bytes 1 / 16).

  (** The same for an alignment above 16 bytes, given [last_byte / alignment]. *)
  Definition of_unit shift alignment unit :=
    let last_byte := unit * alignment + alignment - 1 in
    of_grain shift (Z.shiftr
      (if last_byte <? Z.shiftl 1 (shift - 4) then last_byte else Z.ones (Z.log2 last_byte + 1)) 4).

  (** The class of any request, unless only whole pages can serve it. *)
  Definition aligned shift bytes alignment :=
    let unit := saturating_sub bytes 1 / alignment in
    if 16 <? alignment then if 2 * (unit + 1) * alignment <=? 2 ^ shift then Some (of_unit shift alignment unit) else None
    else if 2 * bytes <=? 5 * 2 ^ shift then Some (class_of shift bytes) else None.

  Definition same a b := (tag a =? tag b) && (size a =? size b).

  Lemma same_is_equal a b : same a b = true -> a = b.
  Proof. destruct a, b. unfold same. cbn. intros. f_equal; lia. Qed.

  Definition class_is_right shift c (page := Z.shiftl 1 shift) (slots := slab_slots shift c) :=
    (1 <=? tag c) && (tag c <=? 58) && (2 * size c <=? 5 * page) && (size c mod 16 =? 0) &&
    (1 <=? slab_pages c) && (slab_pages c <=? 5) && (16 * slots <=? page) && Bool.eqb (has_slabs c) (1 <? slots).

  (** Of the requests from [least] bytes that the class serves. *)
  Definition wastes_little shift c least (page := Z.shiftl 1 shift) :=
    (3 * (slab_pages c * page) <=? 4 * (Z.max 48 least * slab_slots shift c)) || (size c <? 48).

  (** A grain has the class of the one before it, unless that is too small. *)
  Definition is_next shift grain before c :=
    (16 * (grain + 1) <=? size c) &&
    if (0 <? grain) && (16 * grain <? size before) then same c before
    else ((grain =? 0) || (tag before <? tag c)) && class_is_right shift c && wastes_little shift c (16 * grain + 1).

  Fixpoint are_right shift grain before (count : nat) :=
    match count with
    | O => true
    | S rest => let c := of_grain shift grain in
                if is_next shift grain before c then are_right shift (grain + 1) c rest else false
    end.

  Lemma every_grain shift grain : 6 <= shift <= 18 -> 0 <= grain < 5 * 2 ^ shift / 32 ->
    is_next shift grain (of_grain shift (grain - 1)) (of_grain shift grain) = true.
  Proof.
    intros S. set (all shift := are_right shift 0 (of_grain shift (0 - 1)) (Z.to_nat (5 * 2 ^ shift / 32))).
    assert (all (6 + (shift - 6)) = true) as All.
    { apply (by_cases 13 (fun s => all (6 + s))); [vm_cast_no_check (eq_refl true) | lia]. }
    rewrite Zplus_minus in All. rewrite <- in_range. revert All. unfold all, range. clear.
    generalize (Z.to_nat (5 * 2 ^ shift / 32)) 0. intros count. induction count as [|rest IH]; intros g; [contradiction|].
    cbn [are_right from In]. branch; [|discriminate]. intros All [<-|]; [assumption|].
    apply (IH (g + 1)); [rewrite Z.add_simpl_r|]; assumption.
  Qed.

  Lemma page_is_whole_grains shift : 6 <= shift <= 18 -> exists n, 2 ^ shift = 64 * n /\ 1 <= n <= 2 ^ 12.
  Proof.
    intros. exists (2 ^ (shift - 6)). change 64 with (2 ^ 6). rewrite <- Z.pow_add_r by lia.
    pose proof (Z.pow_le_mono_r 2 (shift - 6) 12). split; [f_equal|]; lia.
  Qed.

  Section OnePageSize.
    Variable shift : Z.
    Hypothesis legal : 6 <= shift <= 18.
    Let page := 2 ^ shift.

    Lemma grain_step grain (c := of_grain shift grain) (before := of_grain shift (grain - 1)) :
      0 <= grain -> 32 * (grain + 1) <= 5 * page -> 16 * (grain + 1) <= size c /\
      (0 < grain /\ c = before \/ (0 < grain -> size before <= 16 * grain /\ tag before < tag c) /\
       class_is_right shift c = true /\ wastes_little shift c (16 * grain + 1) = true).
    Proof.
      intros G B. assert (is_next shift grain before c = true) as [? R]%andb_prop.
      { apply every_grain; [easy|]. fold page. clearbody page. divide. }
      split; [lia|]. revert R. destruct (Z.ltb_spec 0 grain); cbn [andb]; [|lia].
      branch; [intros ?%same_is_equal; auto | lia].
    Qed.

    Lemma grain_facts : forall grain, 0 <= grain -> 32 * (grain + 1) <= 5 * page -> let c := of_grain shift grain in
      class_is_right shift c = true /\ exists least, least <= 16 * grain + 1 /\ wastes_little shift c least = true.
    Proof.
      intros grain G. pattern grain. revert grain G.
      apply upwards; cbv zeta.
      - intros B. destruct (grain_step 0) as (_ & [[]|(_ & ? & ?)]); try easy. split; [easy | now exists (16 * 0 + 1)].
      - intros g G IH B. destruct (grain_step (g + 1)) as (_ & [[_ ->]|(_ & ? & ?)]); try lia.
        + rewrite Z.add_simpl_r. destruct IH as (? & least & ? & ?); [lia|]. split; [easy | exists least; lia].
        + split; [easy | now exists (16 * (g + 1) + 1)].
    Qed.

    Lemma grains_rise a : 0 <= a -> forall b, a <= b -> 32 * (b + 1) <= 5 * page ->
      let (x, y) := (of_grain shift a, of_grain shift b) in x = y \/ size x <= 16 * b /\ tag x < tag y.
    Proof.
      intros A b B. pattern b. revert b B. apply upwards; [cbv zeta; auto|]. intros b B IH ?. specialize (IH ltac:(lia)).
      destruct (grain_step (b + 1)) as (_ & N); try lia. rewrite Z.add_simpl_r in N.
      destruct IH as [->|], N as [[_ ->]|[? _]]; auto; lia.
    Qed.

    Lemma grain_of bytes : 0 <= 2 * bytes <= 5 * page -> exists grain,
      class_of shift bytes = of_grain shift grain /\ 0 <= grain /\ 32 * (grain + 1) <= 5 * page /\
      16 * grain < Z.max 1 bytes <= 16 * (grain + 1).
    Proof.
      destruct (page_is_whole_grains shift legal) as (n & P & ?). fold page in P. intros.
      eexists. split; [reflexivity|]. unfold saturating_sub. clearbody page. divide.
    Qed.

    (** A slab has at most a slot for each grain of one page, which is what its slot words cover. *)
    Theorem a_class_holds_its_request bytes (c := class_of shift bytes) : 0 <= 2 * bytes <= 5 * page ->
      1 <= tag c <= 58 /\ Z.max 1 bytes <= size c /\ 2 * size c <= 5 * page /\ size c mod 16 = 0 /\
      1 <= slab_pages c <= 5 /\ 16 * slab_slots shift c <= page /\ has_slabs c = (1 <? slab_slots shift c).
    Proof.
      intros (g & E & G)%grain_of. subst c. rewrite E. destruct (grain_step g) as [? _]; try easy.
      destruct (grain_facts g) as [R _]; try easy. unfold class_is_right in R. rewrite Z.shiftl_1_l in R. fold page in R.
      apply andb_prop in R as [R ?%eqb_prop]. repeat split; try assumption; lia.
    Qed.

    (** So classes rise with the request, none is skipped, and a tag names one size. *)
    Theorem a_request_gets_the_smallest_class_that_holds_it a b
        (x := class_of shift a) (y := class_of shift b) : 0 <= a <= b -> 2 * b <= 5 * page ->
      x = y \/ size x < b /\ tag x < tag y.
    Proof.
      intros. subst x y. destruct (grain_of a) as (g & -> & A); [lia|]. destruct (grain_of b) as (h & -> & B); [lia|].
      destruct (Z.eq_dec g h) as [->|]; [auto|]. destruct (grains_rise g) with (b := h); auto; lia.
    Qed.

    Theorem a_full_slab_is_three_quarters_used bytes (c := class_of shift bytes) : 48 <= bytes -> 2 * bytes <= 5 * page ->
      3 * (slab_pages c * page) <= 4 * (bytes * slab_slots shift c).
    Proof.
      intros. destruct (a_class_holds_its_request bytes) as (_ & S & _ & _ & [P _] & _); [lia|]. subst c. revert S P.
      destruct (grain_of bytes) as (g & -> & G); [lia|]. destruct (grain_facts g) as (_ & least & ? & W); try easy.
      unfold wastes_little in W. rewrite Z.shiftl_1_l in W. fold page in W. intros.
      apply orb_prop in W as [W%Z.leb_le|]; [|lia]. assert (48 <= Z.max 48 least <= bytes) as L by lia.
      assert (0 < slab_pages (of_grain shift g) * page) as Some by (apply Z.mul_pos_pos; lia).
      revert W L Some. generalize (Z.max 48 least) (slab_pages (of_grain shift g) * page). clear. nia.
    Qed.

    Definition unit_is_right shift power unit :=
      let c := of_unit shift (Z.shiftl 1 power) unit in
      (Z.shiftl (unit + 1) power <=? size c) && (2 * size c <=? Z.shiftl 1 shift) &&
      (size c mod Z.shiftl 1 power =? 0) && same c (of_grain shift (Z.shiftr (size c - 1) 4)).

    Theorem an_aligned_class_is_a_class_and_a_multiple bytes power c :
      0 <= bytes -> 0 <= power -> aligned shift bytes (2 ^ power) = Some c ->
      Z.max 1 bytes <= size c /\ 2 * size c <= 5 * page /\ (2 ^ power | size c) /\ power < shift /\ c = class_of shift (size c).
    Proof.
      intros B P. unfold aligned. fold page. remember (saturating_sub bytes 1 / _) as unit eqn:U. cbv zeta.
      destruct (16 <? _) eqn:?; (destruct (_ <=? _) eqn:Fits; [|easy]); intros [= <-].
      - assert (4 < power) by (apply (Z.pow_lt_mono_r_iff 2); lia).
        assert (0 <= unit /\ Z.max 1 bytes <= (unit + 1) * 2 ^ power) as [? ?].
        { pose proof (Z.mul_succ_div_gt (saturating_sub bytes 1) (2 ^ power)). unfold saturating_sub in *.
          subst unit. split; [apply Z.div_pos|]; lia. }
        clear U. assert (power < shift) by (apply (Z.pow_lt_mono_r_iff 2); fold page; [easy | lia | nia]).
        assert (page = 2 ^ power * (2 * 2 ^ (shift - 1 - power))) as Split.
        { rewrite <- Z.pow_succ_r, <- Z.pow_add_r by lia. unfold page. f_equal. lia. }
        assert (unit_is_right shift power unit = true) as R.
        { apply (by_cases (2 ^ (shift - 1 - power))); [|nia].
          replace power with (5 + (power - 5)) by lia. assert (0 <= power - 5 < shift - 5) as Q by lia.
          revert Q. generalize (power - 5). apply by_cases. replace shift with (6 + (shift - 6)) by lia.
          apply (by_cases 13 (fun s => forallb (fun p => forallb (unit_is_right (6 + s) (5 + p))
            (range (2 ^ (6 + s - 1 - (5 + p))))) (range (6 + s - 5)))); [|lia].
          vm_cast_no_check (eq_refl true). }
        unfold unit_is_right in R. rewrite !Z.shiftl_1_l, Z.shiftl_mul_pow2 in R by lia. cbv zeta in R.
        fold page in R. rewrite Z.shiftr_div_pow2 in R by easy. apply andb_prop in R as [R E%same_is_equal].
        remember (of_unit _ _ _) as c eqn:X. clear X Split. repeat split; try lia; [apply Z.mod_divide; lia|].
        unfold class_of, saturating_sub. now rewrite Z.max_r by lia.
      - assert (power <= 4) by (apply (Z.pow_le_mono_r_iff 2); lia). clear U.
        destruct (a_class_holds_its_request bytes) as (_ & ? & ? & M%Z.mod_divide & _); try lia. repeat split; try lia.
        + apply Z.divide_trans with (2 := M). exists (2 ^ (4 - power)). now rewrite <- Z.pow_add_r, Z.sub_add by lia.
        + edestruct (a_request_gets_the_smallest_class_that_holds_it bytes (size (class_of shift bytes))); try easy; lia.
    Qed.
  End OnePageSize.
End Classes.
