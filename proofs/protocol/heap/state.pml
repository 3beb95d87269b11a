/* A heap's metadata. An address counts grains, four to a page. A slot word has two slots. */

#define PAGES  3
#define GRAINS 4

#define long_grains Option(0)
#define long_pages  Option(1)
#define shunned     Option(2) /* slots at which a caller in a race starts only if there is no other gap */

/* The classes. A slab of LONG has several pages and two slots. WHOLE has one slot, and is made only
 * to hold a LONG. */
#define SMALL  1
#define MEDIUM 2
#define LONG   3
#define WHOLE  4
#define Size(class)    (((class) == LONG) * long_grains + ((class) != LONG) * (class))
#define Slots(class)   (2 + 2 * ((class) == SMALL) - ((class) == WHOLE))
#define SlotsFor(lender, class) ((Size(class) - 1) / Size(lender) + 1)
#define Grains(class, slots) ((class) == SMALL -> (slots) : (Has(slots, 0) | Has(slots, 1) << Size(class)) * Below(Size(class)))

/* [ unlisted | hinted | lends | owner | count ]. The owner is 0, a class, or RUN plus a first page. */
short headers[PAGES];
#define RUN      8
#define LENDS    256
#define HINTED   512
#define UNLISTED 1024
#define Counted(header)        ((header) & 15)
#define Owner(header)          ((header) >> 4 & 15)
#define IsRun(header)          (Owner(header) >= RUN)
#define IsSlab(header)         (Owner(header) != 0 && !IsRun(header))
#define FirstOf(header)        (Owner(header) & 3)
#define Serves(header, class)  (((header) >> 4 & 31) == (class))
#define GivenTo(header, owner) ((header) & (UNLISTED | 15) | (owner) << 4)
#define IsEmpty(header)        (Owner(header) == 0 || CanJoinRun(header))
#define CanJoinRun(header)     (Counted(header) == 0 && Owner(header) != LONG && !IsRun(header))

/* A header's position, as the set of callers that have seen its present value. */
byte positions[PAGES];

/* Bit `k` of each set is slot `k`, and a step touches one word's bits. Only word 0 can be crossed. */
byte live[PAGES], continuing[PAGES];
bool crossing[PAGES];
#define InWord(word) (3 << 2 * (word))
#define Starts(page) (live[page] & ~continuing[page])

/* [ kept pages | state ] */
byte run_words[PAGES];
#define SETTLED   0
#define CLAIMING  1
#define RELEASING 2
#define OF_SLAB   3
#define RunWord(state, kept) (4 * (kept) + (state))
#define State(first)         (run_words[first] % 4)
#define Keeps(first, page)   ((page) - (first) < run_words[first] / 4)

/* The lists of room. A class's has its number, and SMALL's is also the list of any room. */
#define TREES    4
#define RUNS     0
#define ANY_ROOM SMALL
byte shortages;

/* The places where `count` adjacent members of a set start, for a `count` of up to 3. */
#define Places(set, count) ((count) > 3 -> 0 : (set) & (set) >> ((count) > 1) & (set) >> ((count) - 1))
#define Gaps(lender, class, taken) Places(~(taken) & Below(Slots(lender)), SlotsFor(lender, class))
#define HasGap(page, class) (IsEmpty(headers[page]) -> Size(class) <= GRAINS : IsSlab(headers[page]) && Gaps(Owner(headers[page]), class, live[page]) != 0)

/* What the users hold, which the allocator never reads: the grains, the size of each allocation,
 * and the allocations for which a free has begun and none has taken effect. */
short held, being_freed;
byte sizes[PAGES * GRAINS];

inline hand_out(where, size) {
  REQUIRE(ONE_OWNER, (held >> (where) & Below(size)) == 0 && (where) + (size) <= GRAINS * pages);
  Add(held, Below(size) << (where)); sizes[where] = size;
  mine = (NextVerb == FREE_MINE -> (where) + 1 : 0)
}

inline give_up(where) {
  Remove(held, Below(sizes[where]) << (where)); sizes[where] = 0
}

inline take_effect() {
  REQUIRE(EXACT_FREES, Has(being_freed, address));
  Remove(being_freed, Bit(address))
}
