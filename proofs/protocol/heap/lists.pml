/* Making room, and listing it again. */

/* Adds a `set` of pages of one row to every list of room that has ever lost a page. */
inline list_room(row, set) {
  STEP(read_shortages);
  pending = shortages;
  do
  :: pending != 0 ->
     tree = Count(Lowest(pending) - 1);
     list(tree, row, set);
     Remove(pending, Bit(tree))
  :: else -> break
  od;
  tree = 0
}

/* Frees those pages of the run at `first` that lie beyond the `kept` ones, up to `end`, a row at a time. */
inline release_pages(end) {
  next = first + kept;
  do
  :: next < first + end ->
     STEP(release_page);
     if
     :: Owner(headers[next]) == RUN + first ->
        headers[next] = GivenTo(headers[next], 0);
        Add(freed, Bit(next)); Add(in_hand[me], Bit(next));
        flagged = flagged || (headers[next] & UNLISTED)
     :: else
     fi;
     next++;
     if
     :: next < first + end && Row(next) == Row(next - 1)
     :: else ->
        if
        :: flagged -> flagged = false; list_room(Row(next - 1), freed)
        :: else
        fi;
        freed = 0
     fi
  :: else -> break
  od;
  next = 0;
  STEP(settle_run_word);
  run_words[first] = RunWord(SETTLED, kept)
}

/* Subtracts the `surplus` from the count of `page`. A slab of several pages that this empties is dissolved. */
inline subtract_count() {
  STEP(subtract);
  REQUIRE(NOTHING_LOST, Counted(headers[page]) >= surplus);
  headers[page] = headers[page] - surplus; surplus = 0;
  seen = (headers[page] & UNLISTED -> headers[page] : 0);
  Add(positions[page], (seen != 0) << me);
  if
  :: Owner(headers[page]) == LONG && Counted(headers[page]) == 0 && (headers[page] & (HINTED | UNLISTED)) != HINTED ->
     STEP(dissolve);
     if
     :: Owner(headers[page]) == LONG && Counted(headers[page]) == 0 ->
        headers[page] = GivenTo(headers[page], RUN + page);
        seen = 0; Remove(positions[page], Bit(me));
        first = page;
        release_pages(long_pages);
        first = 0
     :: else
     fi
  :: else
  fi;
  if
  :: seen != 0 ->
     list_room(Row(page), Bit(page));
     in_hand[me] = 0;
     STEP(clear_flag);
     Remove(headers[page], (headers[page] == seen && (Has(positions[page], me) || FAULT_POSITION_IGNORED)) * UNLISTED);
     seen = 0; Remove(positions[page], Bit(me))
  :: else -> in_hand[me] = 0
  fi
}
