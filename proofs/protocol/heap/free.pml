/* One `free` of an `address`. A free that takes no effect is refused. */

#define Offset (address - GRAINS * page)
#define Slot   (Offset / Size(lender))
#define IsSlot (Offset % Size(lender) == 0 && Slot < Slots(lender))

/* Leaves a run's pages in `length`, or a slab's first page in `page` and the allocation's slots in `span`. */
inline look_up() {
  STEP(look_up_header);
  lender = Owner(headers[page]);
  if
  :: lender >= RUN ->
     first = lender - RUN; lender = 0;
     STEP(look_up_run_word);
     if
     :: !Keeps(first, page) || page == first && State(first) == OF_SLAB
     :: Keeps(first, page) && State(first) != OF_SLAB && address == GRAINS * first -> length = run_words[first] / 4
     :: else -> page = first; first = 0; STEP(look_up_first); lender = IsSlab(headers[page]) * Owner(headers[page])
     fi
  :: else
  fi;
  if
  :: lender != 0 && IsSlot ->
     STEP(look_up_slot);
     span = Starts(page) & Bit(Slot); next = Slot + 1;
     do
     :: span != 0 && next < Slots(lender) && Has(span, next - 1) ->
        STEP(read_continuing);
        n = continuing[page] & InWord(next / 2) | Below(next);
        Add(span, n & ~(n + 1) & ~Below(next));
        next = next / 2 * 2 + 2
     :: else -> break
     od
  :: else
  fi;
  lender = 0; next = 0
}

/* Says whether this call has freed the `span`. */
inline free_span() {
  yes = true;
  if
  :: Crosses ->
     STEP(clear_crossing);
     yes = crossing[page] || FAULT_CROSSING_IGNORED; crossing[page] = false;
     if
     :: yes -> STEP(clear_later_word); clear_span_in(1); yes = true
     :: else
     fi
  :: else
  fi;
  if
  :: yes ->
     STEP(clear_first_word);
     yes = (Starts(page) & Lowest(span)) != 0;
     word = (yes -> FirstSlot / 2 : 2);
     clear_span_in(word)
  :: else
  fi;
  word = 0
}

inline free() {
  STEP(plain_slot);
  page = address / GRAINS;
  in_hand[me] = Bit((IsRun(headers[page]) -> FirstOf(headers[page]) : page));
  Add(being_freed, (sizes[address] != 0) << address); give_up(address);
  lender = Owner(headers[page]);
  if
  :: IsSlab(headers[page]) && !(headers[page] & LENDS) && IsSlot ->
     span = Bit(Slot); lender = 0;
     STEP(clear_live);
     yes = (live[page] & span) != 0 || FAULT_FREE_UNCHECKED;
     Remove(live[page], span)
  :: else ->
     lender = 0;
     look_up();
     if
     :: span != 0 -> free_span()
     :: length != 0 ->
        STEP(cut_run);
        if
        :: run_words[first] == RunWord(SETTLED, length) || FAULT_RUN_FREED_TWICE ->
           run_words[first] = RunWord(RELEASING, 0);
           take_effect();
           release_pages(length)
        :: else
        fi
     :: else -> yes = false
     fi
  fi;
  span = 0;
  if
  :: yes -> take_effect(); address = 0; surplus = 1; subtract_count()
  :: else
  fi
}
