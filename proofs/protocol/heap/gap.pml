/* The last resort: any gap that holds the `class`, in a page of any kind. */

/* What a page has for a request. */
#define GAP    1
#define STAYS  2
#define NO_GAP 3
#define FULL   4

/* Flags `page`, and leaves in `n` what it has for the list `tree`. A gap is the slots `span` of a slab of `lender`.
 * Headers alone decide unless the list is that of the class `asked`. */
inline judge(asked) {
  STEP(note_shortage);
  Add(shortages, Bit(tree));
  watch(tree, Row(page), me);
  STEP(move_position);
  positions[page] = 0;
  STEP(flag);
  Add(headers[page], (!FAULT_NO_FLAG) * UNLISTED);
  seen = headers[page];
  if
  :: IsRun(seen) ->
     seen = Owner(seen) << 4;
     STEP(read_kept);
     yes = Keeps(FirstOf(seen), page) || FAULT_CLAIM_IS_FULL
  :: else -> yes = IsSlab(seen) && Counted(seen) >= Slots(Owner(seen))
  fi;
  if
  :: yes -> n = FULL
  :: !yes && (tree == RUNS || tree != asked) -> n = (tree == ANY_ROOM || CanJoinRun(seen) -> STAYS : NO_GAP)
  :: else ->
     if
     :: !IsSlab(seen) || IsEmpty(seen) -> lender = (class == LONG -> WHOLE : class); j = Size(class) <= GRAINS
     :: else ->
        lender = Owner(seen); j = 0;
        if
        :: Counted(seen) + SlotsFor(lender, class) <= Slots(lender) ->
           seen = 0;
           for (word : 0 .. (Slots(lender) - 1) / 2) {
             STEP(read_slots);
             Add(span, live[page] & InWord(word))
           };
           j = Gaps(lender, class, span); word = 0;
           j = (Alone || (j & ~shunned) == 0 -> j : j & ~shunned)
        :: else
        fi
     fi;
     if
     :: j != 0 -> pick(j, n); span = Below(SlotsFor(lender, class)) << n; n = GAP
     :: else -> lender = 0; span = 0; n = NO_GAP
     fi
  fi;
  seen = 0
}

/* Finds a gap in `page`, or else takes it off the list of `asked`. If it is full, it leaves that of any room too.
 * Says whether the first of those lists is to keep it. */
inline examine(asked) {
  tree = asked;
  do
  :: judge(asked);
     if
     :: n == GAP || n == STAYS -> Forget(tree, Row(page)); yes = tree == asked; break
     :: else -> flagged = n == FULL && tree != ANY_ROOM; unlist(tree, Row(page), Bit(page))
     fi;
     if
     :: flagged -> flagged = false; tree = ANY_ROOM
     :: else -> yes = false; break
     fi
  od;
  tree = 0
}

/* Makes sure that the run which `seen` names never keeps `page`, unless it does already. */
inline evict() {
  STEP(evict_read);
  word = run_words[FirstOf(seen)];
  if
  :: word % 4 != SETTLED && !Keeps(FirstOf(seen), page) && !FAULT_NO_EVICTION ->
     STEP(evict_swap);
     evicted = run_words[FirstOf(seen)] == word;
     run_words[FirstOf(seen)] = (evicted -> RunWord(RELEASING, word / 4) : run_words[FirstOf(seen)])
  :: else
  fi;
  word = 0
}

/* Counts the caller in `page`, and says whether that is a slab of `lender`, which it makes of an empty page.
 * The count keeps later runs out of a page that it evicts one from, and giving it back lists the page. */
inline enter_slab() {
  STEP(enter_swap);
  yes = IsEmpty(headers[page]) && lender != LONG;
  if
  :: yes -> headers[page] = GivenTo(headers[page], lender) + 1; surplus = 1; in_hand[me] = Bit(page)
  :: !yes && Owner(headers[page]) != lender && !IsRun(headers[page]) && !FAULT_COUNTED_IN_FIRST
  :: else ->
     STEP(enter_add);
     headers[page]++; surplus = 1; in_hand[me] = Bit(page);
     yes = Owner(headers[page]) == lender; seen = Owner(headers[page]) << 4;
     if
     :: IsRun(seen) -> evict()
     :: else
     fi
  fi;
  if
  :: evicted -> STEP(free_evicted); headers[page] = (Owner(headers[page]) == Owner(seen) -> GivenTo(headers[page], 0) : headers[page]); yes = false
  :: yes && Count(span) > 1 && !FAULT_LENDS_UNFLAGGED -> STEP(flag_lends); Add(headers[page], LENDS); yes = true
  :: else
  fi;
  seen = 0; evicted = false
}

#define FirstSlot  Count(Lowest(span) - 1)
#define SpanInWord (span & InWord(word))
#define Crosses    ((span & InWord(0)) != 0 && (span & InWord(1)) != 0)

inline clear_span_in(k) {
  Remove(live[page], span & InWord(k)); Remove(continuing[page], span & InWord(k))
}

/* Claims all of the `span` or none, and leaves which in `won`. */
inline claim_span() {
  word = FirstSlot / 2;
  do
  :: STEP(claim_word);
     if
     :: live[page] & SpanInWord -> break
     :: else -> Add(live[page], SpanInWord); Add(continuing[page], SpanInWord & ~Lowest(span)); word++
     fi;
     if
     :: SpanInWord == 0 -> won = true; break
     :: else
     fi
  od;
  if
  :: won && Crosses -> STEP(set_crossing); crossing[page] = true
  :: !won && word > FirstSlot / 2 && !FAULT_SPAN_NOT_UNDONE -> STEP(undo_word); clear_span_in(0)
  :: else
  fi;
  word = 0
}

inline find_gap() {
  do
  :: won -> break
  :: else ->
     page = 0;
     STEP(read_any_room);
     if
     :: Word(ANY_ROOM, 0).children == 0 -> break
     :: else -> descend(class, page)
     fi;
     if
     :: n == NOTHING -> break
     :: n == DEAD_END -> unlist(class, node, 0); yes = false
     :: else -> examine(class)
     fi;
     if
     :: yes -> enter_slab()
     :: else
     fi;
     if
     :: yes -> claim_span()
     :: else
     fi;
     if
     :: won -> hand_out(GRAINS * page + FirstSlot * Size(lender), Count(span) * Size(lender)); surplus--
     :: else
     fi;
     lender = 0; span = 0;
     if
     :: surplus != 0 && !FAULT_ENTRY_NOT_UNDONE -> subtract_count()
     :: else
     fi
  od
}
