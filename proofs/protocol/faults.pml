/* Faults that a case may plant, to show that the properties can fail. */

/* Summaries */
#define FAULT_VERSION_IGNORED    (planted == 1)  /* a child is unlisted though it was listed since the watch */
#define FAULT_PRUNED_UNSEEN      (planted == 2)  /* no second look at a row before it is unlisted */
#define FAULT_LISTED_ONE_LEVEL   (planted == 3)  /* a listing leaves out the root */
#define FAULT_MARKED_UNDER_WATCH (planted == 4)  /* the root lists more though its version stands */

/* Slabs */
#define FAULT_CLASS_UNCHECKED    (planted == 5)  /* a hint is trusted to name a slab of its class */
#define FAULT_LOSER_DEALS        (planted == 6)  /* a lane deals what it wanted, not what it won */
#define FAULT_SURPLUS_KEPT       (planted == 7)  /* lanes that get no slot stay in the count */
#define FAULT_LONG_SLAB_HINTED   (planted == 8)  /* a slab of several pages is flagged as hinted */
#define FAULT_FREE_UNCHECKED     (planted == 9)  /* a free does not look at the bit that it has cleared */

/* Lists of room */
#define FAULT_NO_FLAG            (planted == 10) /* a page is unlisted with no flag in its header */
#define FAULT_POSITION_IGNORED   (planted == 11) /* the flag is cleared though the position has moved */
#define FAULT_COUNTED_IN_FIRST   (planted == 12) /* callers add to the count of another class's slab, which is about to be empty */
#define FAULT_ENTRY_NOT_UNDONE   (planted == 13) /* a caller that gets no gap stays counted in its page */

/* Spans */
#define FAULT_LENDS_UNFLAGGED    (planted == 14) /* a slab lends with no flag in its header */
#define FAULT_SPAN_NOT_UNDONE    (planted == 15) /* a span that loses its second word keeps its first */
#define FAULT_CROSSING_IGNORED   (planted == 16) /* nothing decides between two frees of a span that crosses words */

/* Runs */
#define FAULT_NO_UNDO            (planted == 17) /* a run that loses keeps what it took */
#define FAULT_RUN_FREED_TWICE    (planted == 18) /* nothing decides between two frees of a run */
#define FAULT_EVICTION_IGNORED   (planted == 19) /* a run becomes live though it was evicted */
#define FAULT_CLAIM_IS_FULL      (planted == 20) /* a page that a run is still claiming counts as full */
#define FAULT_NO_EVICTION        (planted == 21) /* a small request waits for a run to give a page back */
#define FAULT_NO_DOUBT           (planted == 22) /* a failure is recorded though its obstacle has gone */
#define FAULT_SLAB_FREED_AS_RUN  (planted == 23) /* a slab of several pages looks like a live run while it opens or ends */

/* Pools */
#define FAULT_RANK_IGNORED       (planted == 24) /* a winner's lanes all get its first */
#define FAULT_DUPLICATES_MERGED  (planted == 25) /* lanes that free one pointer all succeed */
#define FAULT_WINDOW_UNSEEN      (planted == 26) /* no second look at a window before it is unlisted */
#define FAULT_PART_OF_WORD_KEPT  (planted == 27) /* a run that loses a word holds part of it for a while */
