/* Lanes that claim single pages together.
 *
 * The region is the `window`, counted from 1, or the whole pool. Lane `l` reads one word of it, where the
 * code reads a pair and takes the richer. */

#define RegionFirst  (window == 0 -> 0 : (window - 1) * window_words)
#define RegionWords  (window == 0 -> WordCount : Min(window_words, WordCount - RegionFirst))
#define FreeAt(offset) (~taken & PagesOf(RegionFirst + (offset) % RegionWords))

inline pick_start() {
  j = Below(RegionWords);
  pick(j, start)
}

/* Says whether any lane saw a free page. */
inline look() {
  pending = Below(Min(lanes, RegionWords));
  do
  :: pending != 0 ->
     STEP(look);
     pick(pending, j);
     wanted[j] = FreeAt(start + j);
     Remove(pending, Bit(j))
  :: else -> break
  od;
  yes = (wanted[0] | wanted[1] | wanted[2]) != 0
}

/* One lane that has enough claims for all. Failing that, the lanes do in turn from a random one. */
inline share() {
  n = (Count(wanted[0]) >= Count(waiting)) | (Count(wanted[1]) >= Count(waiting)) << 1 | (Count(wanted[2]) >= Count(waiting)) << 2;
  n = (n != 0 -> n : Below(lanes));
  pick(n, lane);
  n = Count(waiting);
  d_step {
    for (i : lane .. lane + lanes - 1) {
      j = 0;
      do
      :: n != 0 && wanted[i % lanes] != j -> Add(j, Lowest(wanted[i % lanes] & ~j)); n--
      :: else -> break
      od;
      wanted[i % lanes] = j;
      Add(pending, (j != 0) << (i % lanes))
    };
    lane = 0
  }
}

/* The lanes of `pending` claim in any order, and are left with what they won. */
inline take() {
  do
  :: pending != 0 ->
     STEP(take);
     pick(pending, j);
     n = wanted[j] & ~taken;
     Add(taken, wanted[j]); Add(in_hand[me], n);
     wanted[j] = (FAULT_LOSER_DEALS -> wanted[j] : n);
     Remove(pending, Bit(j))
  :: else -> break
  od
}

/* Each winner in turn serves the first lanes that still wait. */
inline deal() {
  j = 0;
  d_step {
    for (lane : 0 .. lanes - 1) {
      pending = waiting;
      for (i : 0 .. lanes - 1) {
        n = (FAULT_RANK_IGNORED -> 0 : Count(pending & Below(i)));
        j = wanted[lane];
        do
        :: n != 0 -> Remove(j, Lowest(j)); n--
        :: else -> break
        od;
        j = Lowest(j) * Has(pending, i);
        hand_out(j);
        mine = (j != 0 && NextVerb == FREE_MINE -> Count(j - 1) + 1 : mine);
        Remove(waiting, (j != 0) << i)
      };
      wanted[lane] = 0
    };
    lane = 0; pending = 0; in_hand[me] = 0
  }
}

/* Says whether the window has a free page, and leaves its word in `start`. */
inline find_pair() {
  pending = Below(RegionWords); start = 0;
  do
  :: STEP(find_pair);
     pick(pending, j);
     Remove(pending, Bit(j));
     if
     :: FreeAt(j) != 0 -> start = j; yes = true; break
     :: FreeAt(j) == 0 && pending == 0 -> break
     :: else
     fi
  od;
  pending = 0
}

/* Leaves `window` 0 if the root lists nothing. */
inline find_window() {
  do
  :: descend(WINDOWS, window);
     if
     :: n == DEAD_END -> unlist(WINDOWS, node, 0)
     :: else -> window = window + (n == ITEM); break
     fi
  od
}

inline leave_window() {
  watch(WINDOWS, Row(window - 1), me);
  find_pair();
  start = 0;
  if
  :: yes && !FAULT_WINDOW_UNSEEN -> Forget(WINDOWS, Row(window - 1))
  :: else -> unlist(WINDOWS, Row(window - 1), Bit(window - 1))
  fi;
  window = 0
}

inline search() {
  probes = blind_probes;
  do
  :: waiting == 0 -> break
  :: else ->
     if
     :: probes != 0 -> pick_start()
     :: probes == 0 && window == 0 ->
        find_window();
        if
        :: window == 0 -> REQUIRE(NO_FALSE_NULL, !(Alone || ample) || held == Below(pages)); break
        :: else -> pick_start()
        fi
     :: else
     fi;
     look();
     if
     :: yes -> share(); take(); deal(); yes = waiting != 0 || window == 0
     :: else
     fi;
     if
     :: yes
     :: !yes && window == 0 -> probes--
     :: else ->
        start = 0;
        find_pair();
        if
        :: yes
        :: else -> leave_window()
        fi
     fi
  od;
  probes = 0; window = 0; start = 0
}

/* One step of RW, at any page. RW-BM differs only in having seen that page free. */
inline random_walk() {
  j = Below(pages);
  pick(j, lane);
  wanted[0] = Bit(lane); pending = 1;
  take();
  deal()
}
