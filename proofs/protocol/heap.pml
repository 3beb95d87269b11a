/* The heap. A caller is one lane, or a group of lanes that share a hint. */

#include "case.pml"
#include "faults.pml"
#include "schedule.pml"

/* The calls, and their arguments. */
#define HINT      1 /* class, page: the usual `malloc`, through a hint that names the page */
#define ADOPT     2 /* class, page: a refill that has drawn the page */
#define UNHINT    3 /* page: a hint leaves the page */
#define SEARCH    4 /* class: the rest of `malloc`, when hints have nothing */
#define CLAIM_RUN 5 /* pages: the last scan of a search for a run */
#define RUN_AT    6 /* pages, first page: one try at a place that an offer gave */
#define GROW      7 /* pages, first page, pages until now: `realloc` in place */
#define FREE      8 /* address */
#define FREE_MINE 9 /* frees what the call before got, if anything */
#define SHRINK   10 /* as for GROW */

#include "heap/state.pml"
#include "summary.pml"
#include "heap/lists.pml"
#include "heap/hint.pml"
#include "heap/gap.pml"
#include "heap/run.pml"
#include "heap/free.pml"

inline make_call() {
  if
  :: Verb == HINT -> class = Argument(0); page = Argument(1); try_hint()
  :: Verb == ADOPT -> class = Argument(0); page = Argument(1); adopt()
  :: Verb == UNHINT -> STEP(unhint); Remove(headers[Argument(0)], HINTED)
  :: Verb == SEARCH || Verb == CLAIM_RUN -> class = (Verb == SEARCH) * Argument(0); search()
  :: Verb == RUN_AT || Verb == GROW -> length = Argument(0); first = Argument(1); kept = Argument(2); run_at()
  :: Verb == SHRINK -> kept = Argument(0); first = Argument(1); length = Argument(2); shrink()
  :: Verb == FREE || Verb == FREE_MINE && mine != 0 ->
     address = (Verb == FREE -> Argument(0) : mine - 1); mine = 0;
     free()
  :: else
  fi;
  class = 0; page = 0; first = 0; kept = 0; length = 0; address = 0
}

/* Whatever is not in use is 0, so that states that differ only in their past are one. */
proctype caller(byte me) {
  byte call, lanes, mine, class, page, address;
  SUMMARY_STATE;
  short seen;
  byte surplus, granted, tree, pending, lender, span, word;
  byte first, kept, length, next, freed, tries;
  bit flagged, evicted, won;
  atomic { follow_script() }
}

inline format() {
  for (j : 0 .. TREES - 1) {
    list_all(j, pages)
  };
  j = 0
}

#define Here           headers[i]
#define Base           (IsRun(Here) -> FirstOf(Here) : i)
#define Listed(tree)   Reaches(tree, i)
#define IsLong(header) (Owner(header) == LONG)

/* A page that no call has in hand obeys the rules of a heap at rest, and has live exactly what
 * the users hold. */
inline check_state() {
  d_step {
    REQUIRE(EXACT_FREES, InHand != 0 || being_freed == 0);
    for (i : 0 .. pages - 1) {
      n = Base;
      if
      :: !Has(InHand, i) && !Has(InHand, n) ->
         j = Owner(headers[n]);
         REQUIRE(NOTHING_LOST, ((held ^ (IsRun(headers[n]) -> -1 : Grains(j, live[n]) << (GRAINS * n))) >> (GRAINS * i) & Below(GRAINS)) == 0);
         REQUIRE(NOTHING_LOST, Counted(Here) == Count(Starts(i)) && crossing[i] == Has(continuing[i], 2));
         REQUIRE(NOTHING_LOST, IsSlab(Here) || live[i] == 0);
         REQUIRE(NOTHING_LOST, Counted(Here) != 0 || !IsLong(Here));
         REQUIRE(NOTHING_LOST, (IsRun(Here) || IsLong(Here)) == Keeps(n, i) && State(i) == IsLong(Here) * OF_SLAB);
         REQUIRE(NOTHING_LOST, (Here & UNLISTED) || Listed(RUNS) && Listed(SMALL) && Listed(MEDIUM) && Listed(LONG));
         REQUIRE(NOTHING_LOST, Listed(RUNS) || !CanJoinRun(Here));
         for (j : SMALL .. LONG) {
           REQUIRE(NOTHING_LOST, Listed(j) || !HasGap(i, j))
         }
      :: else
      fi
    };
    i = 0; j = 0; n = 0
  }
}

init { conduct() }
