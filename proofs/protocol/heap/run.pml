/* Runs, and the order in which a request tries runs and gaps. */

/* The length for which a scan last found no place. Its version, and that of each scan, are witnesses of the root. */
byte no_run;
#define NO_RUN   14
#define SCAN     (8 + me)
#define Versions Word(RUNS, 0).witnesses

/* Has the run at `first`, which has `kept` pages, become live with `length`. Or it leaves it as it was,
 * with `won` false and what was in the way in `page`. */
inline claim_pages() {
  page = first + length - 1;
  if
  :: Verb == RUN_AT -> yes = true
  :: else -> STEP(look_first); yes = CanJoinRun(headers[page])
  fi;
  if
  :: yes -> page = first; STEP(take_run_word); yes = run_words[first] == RunWord(SETTLED, kept)
  :: else
  fi;
  if
  :: yes ->
     run_words[first] = RunWord(CLAIMING, kept); in_hand[me] = Bit(first);
     page = first + kept;
     do
     :: page < first + length ->
        STEP(join);
        if
        :: CanJoinRun(headers[page]) -> headers[page] = GivenTo(headers[page], RUN + first); page++
        :: else -> break
        fi
     :: else ->
        STEP(keep);
        won = run_words[first] == RunWord(CLAIMING, kept) || FAULT_EVICTION_IGNORED;
        page = first; break
     od;
     if
     :: won -> run_words[first] = RunWord((class == LONG && !FAULT_SLAB_FREED_AS_RUN) * OF_SLAB, length)
     :: !won && !FAULT_NO_UNDO -> release_pages(length); in_hand[me] = 0
     :: else
     fi
  :: else
  fi
}

inline run_at() {
  claim_pages();
  if
  :: won -> give_up(GRAINS * first); hand_out(GRAINS * first, GRAINS * length); won = false
  :: else
  fi
}

inline shrink() {
  STEP(cut_run);
  give_up(GRAINS * first); hand_out(GRAINS * first, GRAINS * kept);
  run_words[first] = RunWord(RELEASING, kept); in_hand[me] = Bit(first);
  release_pages(length)
}

/* Says whether a scan is worth making. */
inline begin_scan() {
  STEP(read_root);
  if
  :: Word(RUNS, 0).children != 0 ->
     STEP(read_no_run);
     Add(Versions, (Has(Versions, NO_RUN) && no_run <= length) << SCAN);
     if
     :: Has(Versions, SCAN) -> STEP(compare_version)
     :: else
     fi;
     if
     :: Has(Versions, SCAN) -> Remove(Versions, Bit(SCAN)); yes = false
     :: else -> STEP(read_any_root); yes = Word(ANY_ROOM, 0).children != 0
     fi
  :: else
  fi
}

/* Says whether the list has a place from `first` on, and moves that there. */
inline next_place() {
  next = first;
  do
  :: next < pages && Places(span, length) == 0 ->
     if
     :: next != first && !Has(span, next - 1) -> STEP(next_row); yes = Has(Word(RUNS, 0).children, Row(next))
     :: else -> yes = true
     fi;
     if
     :: yes -> STEP(read_row); Add(span, Word(RUNS, Row(next)).children & ~Below(first))
     :: else
     fi;
     next = (Deep -> Row(next) * row_items : pages)
  :: else -> break
  od;
  j = Places(span, length); yes = j != 0;
  first = (yes -> Count(Lowest(j) - 1) : 0); next = 0; span = 0
}

/* A scan that ends in doubt is made once more. */
inline find_run() {
  do
  :: begin_scan();
     if
     :: yes -> watch(RUNS, 0, SCAN)
     :: else -> break
     fi;
     do
     :: next_place();
        if
        :: yes -> claim_pages()
        :: else -> break
        fi;
        if
        :: won -> break
        :: else -> first = page + 1; examine(RUNS)
        fi;
        page = 0;
        Remove(Versions, (yes && !FAULT_NO_DOUBT) << SCAN)
     od;
     if
     :: !won && Has(Versions, SCAN) -> STEP(read_version)
     :: else
     fi;
     if
     :: !won && Has(Versions, SCAN) ->
        STEP(store_no_run);
        Versions = Versions & ~Bit(NO_RUN) | Has(Versions, SCAN) << NO_RUN; no_run = length;
        break
     :: !won && !Has(Versions, SCAN) && tries == 0 -> tries++
     :: else -> break
     fi
  od;
  Remove(Versions, Bit(SCAN)); tries = 0
}

/* Makes the caller's new run a slab, whose first slot is the caller's. Giving back one count lists the other. */
inline open_slab() {
  page = first; first = 0;
  STEP(open_claim);
  Add(live[page], 1);
  STEP(open_add);
  headers[page] = headers[page] + ((LONG - RUN - page) << 4) + 2;
  hand_out(GRAINS * page, Size(LONG));
  surplus = 1;
  subtract_count()
}

#define Joinable(page) ((page < pages && CanJoinRun(headers[page])) << page)
#define GapIn(page)    (page < pages && HasGap(page, class))

/* A `class` of 0 is a run. LONG tries a new slab, then a gap, and then whole pages if it needs more than one. */
inline search() {
  length = (class == 0 -> Argument(0) : (class == LONG) * long_pages);
  do
  :: if
     :: length != 0 -> find_run()
     :: else
     fi;
     if
     :: won && class == 0 -> hand_out(GRAINS * first, GRAINS * length)
     :: won && class != 0 -> open_slab()
     :: else ->
        j = Joinable(0) | Joinable(1) | Joinable(2);
        REQUIRE(NO_FALSE_NULL, !Alone || length == 0 || Places(j, length) == 0)
     fi;
     if
     :: won || class == 0 -> break
     :: else -> length = 0; find_gap()
     fi;
     REQUIRE(NO_FALSE_NULL, won || (Alone -> !GapIn(0) && !GapIn(1) && !GapIn(2) : !ample || held == Below(GRAINS * pages)));
     if
     :: won || Size(class) <= GRAINS -> break
     :: else -> length = (Size(class) - 1) / GRAINS + 1; class = 0; page = 0
     fi
  od;
  won = false
}
