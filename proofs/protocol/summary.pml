/* Summaries. A tree is a root and up to three rows, or a root that is the row.
 *
 * Versions are only ever compared, so a word keeps the set of callers that have seen its present one.
 * A row's bit `k` is item `k`, and a root's bit `k` is node `k`. */

typedef Node { byte children; bit watched; short witnesses };
Node nodes[4 * TREES];
hidden byte row_of[8];

#define Word(tree, k)  nodes[4 * (tree) + (k)]
#define Deep           (row_items != 0)
#define Row(item)      row_of[item]
#define Lists(tree, item)   Has(Word(tree, Row(item)).children, item)
#define Reaches(tree, item) (Lists(tree, item) && (!Deep || Has(Word(tree, 0).children, Row(item))))
#define Forget(tree, k)     Remove(Word(tree, k).witnesses, Bit(me))
#define Stands(tree, k)     Has(Word(tree, k).witnesses, me)

/* Where a descent ends. */
#define ITEM     1
#define DEAD_END 2
#define NOTHING  3

/* What a caller keeps between the steps of this file. */
#define SUMMARY_STATE byte node, marks

/* Lays the trees out, and lists every item in one of them. */
inline list_all(tree, items) {
  for (i : 0 .. items - 1) {
    Row(i) = (Deep -> 1 + i / row_items : 0);
    Add(Word(tree, Row(i)).children, Bit(i));
    Add(Word(tree, 0).children, (Deep -> Bit(Row(i)) : 0))
  };
  i = 0
}

/* Ends the watch that the caller has just seen, unless another has. */
inline end_watch(tree) {
  Add(Word(tree, node).witnesses, Bit(me));
  STEP(end_watch);
  if
  :: Word(tree, node).witnesses & Bit(me) -> Word(tree, node).watched = false; Word(tree, node).witnesses = 0
  :: else
  fi
}

/* A scan may watch the root and read it just before the mark, so a mark there that finds a watch ends it. */
inline list(tree, row, items) {
  marks = items; node = row;
  do
  :: STEP(list_read);
     yes = (marks & ~Word(tree, node).children) != 0;
     if
     :: Word(tree, node).watched -> end_watch(tree); yes = true
     :: else
     fi;
     if
     :: yes -> STEP(list_mark); Add(Word(tree, node).children, marks); yes = node == 0 && Word(tree, 0).watched
     :: else
     fi;
     if
     :: yes && !FAULT_MARKED_UNDER_WATCH -> end_watch(tree)
     :: else
     fi;
     if
     :: node == 0 || FAULT_LISTED_ONE_LEVEL -> break
     :: else -> marks = Bit(node); node = 0
     fi
  od;
  marks = 0; node = 0
}

/* Only a watched word has witnesses, so setting the bit has none to remove. */
inline watch(tree, k, witness) {
  STEP(watch);
  Word(tree, k).watched = true;
  Add(Word(tree, k).witnesses, Bit(witness))
}

/* Unlists `items` of a row that the caller has watched, and then the row if it lists nothing. With no
 * items, the row is a dead end. */
inline unlist(tree, row, items) {
  marks = items; node = row;
  do
  :: STEP(unlist);
     yes = marks == 0 || (Stands(tree, node) || FAULT_VERSION_IGNORED) && (Word(tree, node).children & marks) != 0;
     Remove(Word(tree, node).children, yes * marks);
     Forget(tree, node);
     if
     :: !yes || node == 0 || Word(tree, node).children != 0 -> break
     :: else -> marks = Bit(node)
     fi;
     watch(tree, 0, me);
     STEP(unlist_look);
     if
     :: Word(tree, node).children != 0 && !FAULT_PRUNED_UNSEEN -> Forget(tree, 0); break
     :: else -> node = 0
     fi
  od;
  marks = 0; node = 0
}

/* Leaves the landing in `n`, and the item in `item` or the dead end in `node`. */
inline descend(tree, item) {
  do
  :: STEP(descend);
     j = Word(tree, node).children;
     if
     :: j == 0 -> n = (node == 0 -> NOTHING : DEAD_END); break
     :: j != 0 && Deep && node == 0 -> pick(j, node)
     :: else -> pick(j, item); node = 0; n = ITEM; break
     fi
  od
}
