/* Runs, and freeing. `span` is a set of adjacent pages. */

#define count Argument(0)
#define span  wanted[0]
#define won   wanted[1]

#define FirstWord WordOf(Count(Lowest(span) - 1))
#define LastWord  WordOf(Count(span | (Lowest(span) - 1)) - 1)

/* Leaves in `j` the pages of `set` that start `count` adjacent ones. */
inline places(set) {
  j = set;
  for (i : 1 .. count - 1) {
    j = j & ((set) >> i)
  }
}

/* Clears a `set` of the pages of `word`. `users` are those of them that a user is freeing. */
inline give_back(set, users) {
  STEP(give_back);
  hand_back(taken & (users));
  Remove(taken, set); Add(in_hand[me], set);
  list(WINDOWS, Row(WindowOf(word)), Bit(WindowOf(word)));
  Remove(in_hand[me], set)
}

inline scan() {
  word = WordCount;
  do
  :: word != 0 -> word--; STEP(scan_word); Add(marks, ~taken & PagesOf(word))
  :: else -> break
  od;
  places(marks);
  marks = 0
}

/* Says whether it has won the `span`. If not, it has given back what it took. */
inline claim() {
  word = FirstWord;
  do
  :: word > LastWord -> yes = true; break
  :: else ->
     STEP(take_run);
     j = span & PagesOf(word);
     n = ((taken & j) == 0 || FAULT_PART_OF_WORD_KEPT -> j & ~taken : 0);
     Add(taken, n); Add(won, n); Add(in_hand[me], n);
     if
     :: n == j -> word++
     :: else ->
        won = (FAULT_NO_UNDO -> 0 : won);
        do
        :: won != 0 ->
           word = WordOf(Count(Lowest(won) - 1));
           give_back(won & PagesOf(word), 0);
           Remove(won, PagesOf(word))
        :: else -> break
        od;
        yes = false; break
     fi
  od;
  won = 0; word = 0
}

inline mark_run() {
  for (word : FirstWord .. LastWord) {
    STEP(mark_follows);
    Add(follows, span & ~Lowest(span) & PagesOf(word))
  };
  word = 0;
  STEP(mark_start);
  Add(starts, Lowest(span));
  hand_out(span);
  mine = (NextVerb == FREE_MINE -> Count(Lowest(span) - 1) + 1 : 0)
}

inline claim_pages() {
  STEP(pool_exhausted);
  yes = Word(WINDOWS, 0).children == 0;
  do
  :: if
     :: yes -> j = 0
     :: else -> scan()
     fi;
     if
     :: j == 0 -> places(~held & Below(pages)); REQUIRE(NO_FALSE_NULL, !Alone || j == 0); break
     :: else -> pick(j, n); span = Below(count) << n
     fi;
     claim();
     if
     :: yes -> mark_run(); break
     :: else -> span = 0
     fi
  od;
  span = 0
}

/* `span` grows from the first page, over the pages that are marked as following. */
inline release_run() {
  STEP(clear_start);
  yes = (starts & span) != 0;
  Remove(starts, span);
  if
  :: yes ->
     do
     :: start = Count(span | (span - 1));
        if
        :: start >= pages -> break
        :: else
        fi;
        STEP(read_follows);
        n = follows & PagesOf(WordOf(start)) | Below(start);
        won = n & ~(n + 1) & ~Below(start);
        STEP(clear_follows);
        Remove(follows, won); Add(span, won);
        yes = won != 0 && (start + Count(won)) % word_pages == 0;
        won = 0;
        if
        :: yes
        :: else -> break
        fi
     od;
     start = 0;
     for (word : FirstWord .. LastWord) {
       give_back(span & PagesOf(word), span & PagesOf(word))
     }
  :: else
  fi
}

/* The first lane names the page `span`. A second may name `won`, a single page of the same word. */
inline release() {
  STEP(read_marks);
  if
  :: follows & span
  :: !(follows & span) && (starts & span) -> release_run()
  :: else ->
     word = FirstWord;
     give_back(span | won, span | won);
     hand_back((FAULT_DUPLICATES_MERGED && span == won) * span)
  fi;
  span = 0; won = 0; word = 0
}
