//! Each fault of `protocol/faults.pml`, the property that it must break, and the case that shows it.

type Row = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
pub const IN_HEAP: &[Row] = &[
    ("FAULT_VERSION_IGNORED",    "NO_FALSE_NULL", "a full slab is unlisted"),
    ("FAULT_PRUNED_UNSEEN",      "NOTHING_LOST",  "lists of two levels"),
    ("FAULT_MARKED_UNDER_WATCH", "NO_FALSE_NULL", "runs overlap"),
    ("FAULT_CLASS_UNCHECKED",    "ONE_OWNER",     "a slab changes owner under stale hints"),
    ("FAULT_LOSER_DEALS",        "ONE_OWNER",     "lanes reserve and probe"),
    ("FAULT_SURPLUS_KEPT",       "NOTHING_LOST",  "lanes reserve and probe"),
    ("FAULT_LONG_SLAB_HINTED",   "NOTHING_LOST",  "a slab of two pages opens and dissolves"),
    ("FAULT_FREE_UNCHECKED",     "EXACT_FREES",   "a slot is freed twice"),
    ("FAULT_NO_FLAG",            "NO_FALSE_NULL", "a full slab is unlisted"),
    ("FAULT_POSITION_IGNORED",   "NO_FALSE_NULL", "a flag is cleared late"),
    ("FAULT_COUNTED_IN_FIRST",   "PROGRESS",      "a stale hint disturbs two who want an empty slab"),
    ("FAULT_ENTRY_NOT_UNDONE",   "NOTHING_LOST" , "a run is evicted as it is freed"),
    ("FAULT_LENDS_UNFLAGGED",    "NOTHING_LOST",  "spans overlap"),
    ("FAULT_SPAN_NOT_UNDONE",    "NOTHING_LOST",  "spans overlap"),
    ("FAULT_CROSSING_IGNORED",   "NOTHING_LOST",  "a span's end is claimed while it is freed twice"),
    ("FAULT_NO_UNDO",            "NOTHING_LOST",  "runs overlap"),
    ("FAULT_RUN_FREED_TWICE",    "EXACT_FREES",   "a run is freed twice"),
    ("FAULT_EVICTION_IGNORED",   "ONE_OWNER",     "a small request evicts a run"),
    ("FAULT_CLAIM_IS_FULL",      "NO_FALSE_NULL", "runs that fail make no small request fail"),
    ("FAULT_NO_EVICTION",        "PROGRESS",      "growth that fails makes no small request fail"),
    ("FAULT_NO_DOUBT",           "NO_FALSE_NULL", "a run meets a run's free"),
    ("FAULT_SLAB_FREED_AS_RUN",  "EXACT_FREES",   "a slab of two pages is emptied twice"),
];

#[rustfmt::skip]
pub const IN_POOL: &[Row] = &[
    ("FAULT_VERSION_IGNORED",    "NOTHING_LOST",  "a summary of two levels"),
    ("FAULT_PRUNED_UNSEEN",      "NO_FALSE_NULL", "a summary of two levels"),
    ("FAULT_LISTED_ONE_LEVEL",   "NOTHING_LOST",  "a summary of two levels"),
    ("FAULT_WINDOW_UNSEEN",      "NO_FALSE_NULL", "a summary of two levels"),
    ("FAULT_LOSER_DEALS",        "ONE_OWNER",     "lanes deal by rank"),
    ("FAULT_RANK_IGNORED",       "ONE_OWNER",     "lanes deal by rank"),
    ("FAULT_DUPLICATES_MERGED",  "EXACT_FREES",   "lanes free one pointer twice"),
    ("FAULT_NO_UNDO",            "NOTHING_LOST",  "runs overlap"),
    ("FAULT_PART_OF_WORD_KEPT",  "PROGRESS",      "four runs in one word"),
];
