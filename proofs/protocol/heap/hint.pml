/* The usual `malloc`, and its refill. A hint may name any page. */

/* A lane sets the bit of slot `j`, and says whether that was free. */
inline set_live() {
  yes = !Has(live[page], j) || FAULT_LOSER_DEALS;
  Add(live[page], Bit(j));
  if
  :: yes -> hand_out(GRAINS * page + j * Size(class), Size(class)); surplus--
  :: else
  fi
}

/* Each lane that the count has room for tries any slot. If that is taken, it probes for another or gives up. */
inline try_hint() {
  STEP(reserve);
  n = (Serves(headers[page], class) || FAULT_CLASS_UNCHECKED -> Slots(class) : 0);
  granted = (n > Counted(headers[page]) -> Min(lanes, n - Counted(headers[page])) : 0);
  headers[page] = headers[page] + lanes; positions[page] = 0;
  surplus = lanes; in_hand[me] = Bit(page);
  do
  :: granted != 0 ->
     STEP(claim);
     pick(Below(Slots(class)), j);
     set_live();
     if
     :: yes
     :: else ->
        STEP(probe);
        n = ~live[page] & Below(Slots(class));
        toss();
        if
        :: !yes && n != 0 -> pick(n, j); set_live()
        :: else
        fi
     fi;
     granted--
  :: else -> break
  od;
  if
  :: surplus != 0 && !FAULT_SURPLUS_KEPT -> subtract_count()
  :: else -> surplus = 0
  fi
}

inline adopt() {
  STEP(adopt);
  if
  :: IsEmpty(headers[page]) && class != LONG -> headers[page] = GivenTo(headers[page], class)
  :: else
  fi;
  yes = Serves(headers[page], class) && Counted(headers[page]) < Slots(class);
  Add(headers[page], (yes && (class != LONG || FAULT_LONG_SLAB_HINTED)) * HINTED)
}
