(** The search of a summary at rest.

    A tree gives each node's listed children. It has [levels] levels of words, however many. *)

From Aleator Require Export Bits.

Definition Tree := Z -> Z.
Definition parent node := (node - 1) / 32.
Definition child node bit := 32 * node + 1 + bit.

(** Whether listings lead from [node] down [levels] levels to [leaf]. *)
Fixpoint leads (tree : Tree) (levels : nat) node leaf :=
  match levels with
  | O => node = leaf
  | S lower => exists bit, 0 <= bit < 32 /\ has (tree node) bit = true /\ leads tree lower (child node bit) leaf
  end.

Inductive Landing := Leaf (node : Z) | DeadEnd (node : Z) | Nothing.

(** One walk down from [node], through listed children. *)
Fixpoint descend (tree : Tree) (levels : nat) node random reach :=
  match levels with
  | O => Leaf node
  | S lower =>
    let listed := low (tree node) 32 in
    if count listed =? 0 then if node =? 0 then Nothing else DeadEnd node else
    let bit := pick listed (reach / 32 ^ Z.of_nat lower + 1) random in
    descend tree lower (child node bit) (random * 0x9E3779B9 mod 2 ^ 32) reach
  end.

Definition is_empty (tree : Tree) node := count (low (tree node) 32) =? 0.

Lemma empty_lists_nothing tree node bit :
  is_empty tree node = true -> 0 <= bit < 32 -> has (tree node) bit = false.
Proof.
  unfold is_empty, count. pose proof (below_member (low (tree node) 32) bit 64) as M. intros.
  rewrite has_low in M; lia.
Qed.

(** The number of the first node that is [levels] below [node]. *)
Fixpoint leftmost (levels : nat) node :=
  match levels with O => node | S lower => leftmost lower (child node 0) end.

Lemma leftmost_rises levels : forall a b, a <= b -> leftmost levels a <= leftmost levels b.
Proof. induction levels; cbn [leftmost]; intros; [easy|]. apply IHlevels. unfold child. lia. Qed.

Lemma leftmost_above levels : forall a, 0 <= a -> a <= leftmost levels a.
Proof.
  induction levels; cbn [leftmost]; intros; [easy|].
  specialize (IHlevels (child a 0)). unfold child in *. lia.
Qed.

Definition is_listed (tree : Tree) node := has (tree (parent node)) ((node - 1) mod 32).

Lemma child_is_listed tree node bit : 0 <= bit < 32 -> is_listed tree (child node bit) = has (tree node) bit.
Proof. intros. unfold is_listed, parent, child. f_equal; [f_equal|]; divide. Qed.

Lemma descent tree reach levels : 0 <= reach -> forall node random,
  0 <= node -> 0 <= random < 2 ^ 32 -> node = 0 \/ is_listed tree node = true ->
  match descend tree levels node random reach with
  | Leaf leaf => leads tree levels node leaf
  | DeadEnd dead => levels <> O /\ 0 < dead < leftmost (pred levels) (node + 1) /\
                    is_empty tree dead = true /\ is_listed tree dead = true
  | Nothing => node = 0 /\ levels <> O /\ is_empty tree 0 = true
  end.
Proof.
  intros Reach. induction levels as [|lower IH]; intros node random N R L; [easy|].
  cbn [descend leads pred]. fold (is_empty tree node). destruct (is_empty tree node) eqn:E.
  { pose proof (leftmost_above lower (node + 1)). destruct (Z.eqb_spec node 0) as [->|]; lia. }
  pose proof (count_bounds (low (tree node) 32)). unfold is_empty in E.
  pose proof (Z.div_pos reach (32 ^ Z.of_nat lower)).
  destruct (a_pick_is_a_set_bit (low (tree node) 32) (reach / 32 ^ Z.of_nat lower + 1) random) as [B Has]; try lia.
  remember (pick _ _ _) as bit eqn:X. clear X. rewrite has_low in Has by lia.
  specialize (IH (child node bit) (random * 0x9E3779B9 mod 2 ^ 32)).
  rewrite child_is_listed in IH by lia.
  specialize (IH ltac:(unfold child; lia) ltac:(now apply Z.mod_pos_bound) ltac:(lia)).
  destruct (descend _ _ _ _ _).
  - exists bit. split; [lia|]. split; [lia | easy].
  - destruct lower; [now destruct IH as [[] _]|]. cbn [pred leftmost] in *.
    pose proof (leftmost_rises lower (child node bit + 1) (child (node + 1) 0)). unfold child in *. lia.
  - unfold child in IH. lia.
Qed.

Definition unlist (tree : Tree) node : Tree :=
  fun at_ => if at_ =? parent node then Z.clearbit (tree at_) ((node - 1) mod 32) else tree at_.

(** Unlists an empty node, and each ancestor that this leaves empty. *)
Fixpoint prune (levels : nat) tree node :=
  match levels with
  | S higher =>
    if (0 <? node) && is_empty tree node then prune higher (unlist tree node) (parent node) else tree
  | O => tree
  end.

(** A whole search: a leaf or none, unless it has not ended after [tries] descents. *)
Fixpoint find (tries : nat) tree levels random reach : option (option Z) :=
  match tries with
  | O => None
  | S tries =>
    match descend tree levels 0 random reach with
    | Leaf leaf => Some (Some leaf)
    | DeadEnd node => find tries (prune levels tree node) levels random reach
    | Nothing => Some None
    end
  end.

Lemma unlisted tree dead node : is_listed (unlist tree dead) node = is_listed tree node && negb (node =? dead).
Proof.
  unfold is_listed, unlist, parent. branch; [rewrite Z.clearbit_eqb; f_equal; f_equal|];
  [|replace (node =? dead) with false; [now rewrite andb_true_r|]]; divide.
Qed.

Lemma leads_below tree levels : forall node leaf, leads tree levels node leaf -> leftmost levels node <= leaf.
Proof.
  induction levels; cbn [leads leftmost]; [lia|]. intros node leaf (bit & ? & _ & L%IHlevels).
  pose proof (leftmost_rises levels (child node 0) (child node bit)). unfold child in *. lia.
Qed.

Lemma unlisting_hides_nothing tree dead leaf levels : is_empty tree dead = true -> dead <> leaf ->
  forall node, leads (unlist tree dead) levels node leaf <-> leads tree levels node leaf.
Proof.
  intros E D. induction levels as [|lower IH]; [easy|]. intro node. cbn [leads].
  split; intros (bit & B & Has & L); apply IH in L as M; exists bit; (split; [easy|]); (split; [|easy]);
    rewrite <- child_is_listed, ?unlisted in * by easy; [lia|].
  enough (child node bit <> dead) by lia. intros <-. destruct lower; [easy|].
  destruct L as (b & ? & X & _). now rewrite empty_lists_nothing in X.
Qed.

Lemma pruning_hides_nothing levels leaf n : forall tree dead, dead < leftmost levels 0 ->
  leads (prune n tree dead) levels 0 leaf <-> leads tree levels 0 leaf.
Proof.
  induction n; intros tree dead D; cbn [prune]; [easy|]. branch; [|easy].
  rewrite IHn by (unfold parent; divide).
  split; intros L; pose proof (leads_below _ _ _ _ L); revert L; apply unlisting_hides_nothing; lia.
Qed.

Lemma pruning_lists_nothing node n : forall tree dead,
  is_listed (prune n tree dead) node = true -> is_listed tree node = true.
Proof. induction n; intros tree dead; cbn [prune]; [easy|]. branch; [|easy]. intros L%IHn. rewrite unlisted in L. lia. Qed.

Definition listings tree nodes := sum (fun node => if is_listed tree node then 1 else 0) nodes.

Lemma fewer_listings old new dead : 0 <= dead ->
  (forall node, is_listed new node = true -> is_listed old node && negb (node =? dead) = true) ->
  is_listed old dead = true -> forall n, 0 <= n ->
  0 <= listings new n /\ listings new n + (if dead <? n then 1 else 0) <= listings old n.
Proof.
  intros ? Sub D. unfold listings. apply upwards; [rewrite !sum_0; branch; lia|].
  intros n ?. rewrite !sum_next by lia. specialize (Sub n).
  revert Sub. destruct (Z.eq_dec n dead) as [->|]; [rewrite D | destruct (is_listed old n)];
    destruct (is_listed new _); clear D; repeat branch; lia.
Qed.

Lemma listings_bounds tree : forall n, 0 <= n -> 0 <= listings tree n <= n.
Proof.
  unfold listings. apply upwards; [now rewrite sum_0|]. intros. rewrite sum_next by lia. branch; lia.
Qed.

(** It ends within as many descents as the tree has words, whatever stale listings there are. *)
Theorem a_search_finds_a_listed_leaf_or_there_is_none tree levels random reach tries :
  0 <= reach -> 0 <= random < 2 ^ 32 -> leftmost levels 0 < Z.of_nat tries ->
  match find tries tree levels random reach with
  | Some (Some leaf) => leads tree levels 0 leaf
  | Some None => forall leaf, ~ leads tree levels 0 leaf
  | None => False
  end.
Proof.
  intros Reach R T. pose proof (leftmost_above levels 0 ltac:(easy)) as N.
  assert (listings tree (leftmost levels 0) < Z.of_nat tries) as Fuel
    by (pose proof (listings_bounds tree _ N); lia).
  clear T. revert tree Fuel. induction tries as [|tries IH]; intros; cbn [find].
  { pose proof (listings_bounds tree _ N). lia. }
  pose proof (descent tree reach levels Reach 0 random ltac:(easy) R ltac:(auto)) as D.
  destruct (descend _ _ _ _ _) as [|dead|]; [easy| |]; (destruct levels as [|lower]; [easy|]).
  - destruct D as (_ & D & E & L). change (0 < dead < leftmost (S lower) 0) in D.
    specialize (IH (prune (S lower) tree dead)).
    destruct (fewer_listings tree (prune (S lower) tree dead) dead) with (n := leftmost (S lower) 0) as [_ F]; try lia.
    { intro node. rewrite <- unlisted. cbn [prune]. branch; [apply pruning_lists_nothing | lia]. }
    specialize (IH ltac:(revert F; branch; lia)).
    destruct (find _ _ _ _ _) as [[leaf|]|]; [|intro leaf; specialize (IH leaf)|easy];
      now rewrite pruning_hides_nothing in IH.
  - intros leaf (bit & ? & X & _). rewrite empty_lists_nothing in X by tauto. discriminate.
Qed.

(** The children that a node lists: its [marks], without those that lie beyond the last item. *)
Definition listed first_item items node marks :=
  let first_of_level := low 0x02108421 (Z.log2 (31 * node + 1) + 1) in
  let last_of_level := first_of_level + Z.shiftr (items - 1) (Z.log2 first_item - Z.log2 first_of_level) in
  low marks (Z.min 32 ((last_of_level - 32 * node) mod 2 ^ 32)).

Lemma leftmost_is levels : forall node, 31 * leftmost levels node + 1 = 32 ^ Z.of_nat levels * (31 * node + 1).
Proof.
  induction levels; intros; cbn [leftmost]; [lia|].
  rewrite IHlevels, Nat2Z.inj_succ, Z.pow_succ_r by lia. unfold child. ring.
Qed.

Lemma level_below level node (next := leftmost (S level) 0) :
  (level < 6)%nat -> 32 ^ Z.of_nat level <= 31 * node + 1 < 32 * 32 ^ Z.of_nat level ->
  low 0x02108421 (Z.log2 (31 * node + 1) + 1) = next /\ Z.log2 next = 5 * Z.of_nat level.
Proof.
  intros L N. assert (5 * Z.of_nat level <= Z.log2 (31 * node + 1) < 5 + 5 * Z.of_nat level) as T.
  { split; [apply Z.log2_le_pow2 | apply Z.log2_lt_pow2]; rewrite ?Z.pow_add_r, ?Z.pow_mul_r; change (2 ^ 5) with 32; lia. }
  revert T. generalize (Z.log2 (31 * node + 1)). clear N. intros t T.
  pose proof (by_cases 30 (fun t => let next := leftmost (S (Z.to_nat (t / 5))) 0 in
    (low 0x02108421 (t + 1) =? next) && (Z.log2 next =? 5 * (t / 5))) eq_refl t ltac:(lia)) as C.
  cbv beta zeta in C. replace (t / 5) with (Z.of_nat level) in C by (clear - T; divide).
  rewrite Nat2Z.id in C. fold next in C. lia.
Qed.

(** The node is number [index] of its [level], and each of its children spans [each] items. So no
    listing leads beyond the last item, and none that leads to an item is dropped. *)
Theorem a_node_lists_the_marked_children_that_have_an_item level lower items index marks bit
    (each := 32 ^ Z.of_nat lower) :
  (lower + level < 6)%nat -> items <= 32 * each * 32 ^ Z.of_nat level -> 0 <= 32 * index * each < items -> 0 <= bit < 32 ->
  has (listed (leftmost (S (lower + level)) 0) items (leftmost level 0 + index) marks) bit =
  has marks bit && ((32 * index + bit) * each <? items).
Proof.
  intros L Items I B. assert (0 < each) as E by (subst each; lia).
  assert (0 <= index < 32 ^ Z.of_nat level) as Index by (clearbody each; nia).
  pose proof (leftmost_is level 0) as Here. pose proof (leftmost_is (S level) 0) as Next.
  rewrite Nat2Z.inj_succ, Z.pow_succ_r in Next by lia.
  pose proof (Z.pow_le_mono_r 32 (Z.of_nat level) 5 eq_refl ltac:(lia)) as Most. unfold listed.
  destruct (level_below level (leftmost level 0 + index)) as [-> ->]; [lia.. |].
  destruct (level_below (lower + level) (leftmost (lower + level) 0)) as [_ ->]; [easy | rewrite leftmost_is; lia |].
  replace (_ - 5 * Z.of_nat level) with (5 * Z.of_nat lower) by lia.
  rewrite Z.shiftr_div_pow2, Z.pow_mul_r by lia. change ((2 ^ 5) ^ _) with each. clearbody each.
  assert (forall n, n <= (items - 1) / each <-> n * each < items) as Last by (clear - E; intro; Z.div_mod_to_equations; nia).
  generalize (Last (32 * index)) (Last (32 * index + bit)) (Last (32 * 32 ^ Z.of_nat level)). clear Last.
  generalize ((items - 1) / each). intros. rewrite Z.mod_small, has_low; lia.
Qed.

(** The number of a tree's first leaf, and how many words the tree has. *)
Definition top_bit items := Z.log2 (Z.max 1 (items - 1)).
Definition first_item items := low 0x02108421 (top_bit items + 1).
Definition tree_words `{Overflow} items := u32 (first_item items + items + 30) / 32.
Definition depth items := S (Z.to_nat (Z.log2 (first_item items) / 5)).

Theorem a_tree_is_deep_enough_and_has_a_word_for_each_parent `{Overflow} items : 1 <= items <= 2 ^ 30 ->
  first_item items = leftmost (depth items) 0 /\ items <= 32 ^ Z.of_nat (depth items) /\
  1 <= tree_words items <= items / 14 + 2 /\
  forall node, 0 < node < first_item items + items -> 0 <= parent node < tree_words items.
Proof.
  intros I. destruct (Z.log2_spec (Z.max 1 (items - 1))) as [L U]; [lia|].
  assert (0 <= top_bit items < 30) as T by (split; [apply Z.log2_nonneg | apply Z.log2_lt_pow2; lia]).
  fold (top_bit items) in *. unfold tree_words, depth, first_item. generalize dependent (top_bit items). intros t L U T.
  pose proof (by_cases 30 (fun t => let f := low 0x02108421 (t + 1) in let d := S (Z.to_nat (Z.log2 f / 5)) in
    (f =? leftmost d 0) && (2 ^ Z.succ t <=? 32 ^ Z.of_nat d) && (1 <=? f) && (31 * f <=? 32 * 2 ^ t)) eq_refl t T) as C.
  cbv beta zeta in C. generalize dependent (low 0x02108421 (t + 1)). intro f.
  generalize (S (Z.to_nat (Z.log2 f / 5))). intros d. generalize (32 ^ Z.of_nat d).
  generalize dependent (2 ^ Z.succ t). generalize dependent (2 ^ t). intros. fits lia. unfold parent.
  repeat split; divide.
Qed.
