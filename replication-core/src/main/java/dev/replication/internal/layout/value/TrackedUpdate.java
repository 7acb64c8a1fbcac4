package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies one state to a client's {@link Tracked} collection, and queues its listeners' calls.
 * Entries in chunks that the last state shares are not looked at, unless the game has edited the
 * collection. Used once.
 */
final class TrackedUpdate {
  /** A cell's next value. Nothing is stored until every value has thawed, since one may throw. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Put(
      int index,
      Cell cell,
      @Nullable Object value,
      Object[] owned,
      Event event,
      @Nullable Object old) {}

  private enum Event {
    NONE,
    ADDED,
    CHANGED
  }

  private final EntryCodec entries;
  private final Tracked<?> tracked;
  private final Node next;
  private final Thawer thawer;
  private final boolean isList;
  private final boolean visitsAll;
  private final Rope.Builder cells = new Rope.Builder(Node::resolved);
  private final List<Put> puts = new ArrayList<>();

  TrackedUpdate(EntryCodec entries, Tracked<?> tracked, Node next, Thawer thawer) {
    this.entries = entries;
    this.tracked = tracked;
    this.next = next;
    this.thawer = thawer;
    isList = tracked instanceof TrackedList;
    // The sizes differ where keys that are distinct on the server are equal here.
    visitsAll = tracked.isEdited || tracked.keysByState || tracked.size() != tracked.applied.size();
  }

  void apply() {
    tracked.isEdited = true; // If a value throws, others may be half filled.
    List<Run> runs = RopeDiff.runs(tracked.applied, next, true);
    Set<Run> staying = isList ? longestAscending(runs) : new HashSet<>(runs);
    BitSet removed = new BitSet();
    removed.set(0, tracked.applied.size());
    int to = 0;
    for (Run run : runs) {
      add(to, run.to());
      keep(run, staying.contains(run));
      if (staying.contains(run)) {
        removed.clear(run.from(), run.from() + run.length());
      }
      to = run.to() + run.length();
    }
    add(to, next.size());
    if (!isList) {
      Thawer keys = thawer.forElement(Thawer.NONE);
      Keys.check(
          tracked,
          puts.stream()
              .filter(put -> put.event == Event.ADDED)
              .<@Nullable Object>map(put -> put.cell.key)
              .toList(),
          keys);
      tracked.keysByState |= keys.hasKeysByState();
    }
    store(removed, visitsAll ? 0 : settled(runs));
  }

  private void add(int start, int end) {
    for (int i = start; i < end; i++) {
      Object key = Thawer.once().thawElement(entries.key, EntryCodec.keyOf(next.get(i)), null);
      Cell cell = new Cell(key, null);
      cells.add(cell);
      thaw(i, cell, Event.ADDED, null);
    }
  }

  /** A list's element that has moved stays the same object, and is told as removed and added. */
  private void keep(Run run, boolean stays) {
    cells.keep(tracked.appliedCells, run.from(), run.length());
    for (int i = 0; i < run.length() && (visitsAll || !stays || !run.shared()); i++) {
      Object was = EntryCodec.valueOf(tracked.applied.get(run.from() + i));
      boolean changed = !Objects.equals(was, EntryCodec.valueOf(next.get(run.to() + i)));
      Cell cell = (Cell) Objects.requireNonNull(tracked.appliedCells.get(run.from() + i));
      Event event = !stays ? Event.ADDED : changed ? Event.CHANGED : Event.NONE;
      boolean isMutable = cell.owned.length > 0;
      if (changed || (visitsAll && isMutable)) {
        boolean needsCopy = event == Event.CHANGED && isMutable && !tracked.listeners.isEmpty();
        thaw(
            run.to() + i,
            cell,
            event,
            needsCopy ? entries.value.thaw(was, null, Thawer.once()) : cell.applied);
      } else if (visitsAll || !stays) {
        puts.add(new Put(run.to() + i, cell, cell.applied, cell.owned, event, null));
      }
    }
  }

  private void thaw(int index, Cell cell, Event event, @Nullable Object old) {
    Thawer own = thawer.forElement(cell.owned);
    Object value =
        own.thawElement(entries.value, EntryCodec.valueOf(next.get(index)), cell.applied);
    tracked.keysByState |= own.hasKeysByState();
    puts.add(new Put(index, cell, value, own.owned(), event, old));
  }

  private void store(BitSet removed, int settled) {
    List<Cell> gone = new ArrayList<>();
    int[] places = removed.stream().toArray();
    for (int i = 0; i < places.length; i++) {
      int index = places[isList ? places.length - 1 - i : i];
      gone.add((Cell) Objects.requireNonNull(tracked.appliedCells.get(index)));
      tracked.tellRemoved(thawer, index, gone.get(i));
    }
    for (Put put : puts) {
      put.cell.value = put.value;
      put.cell.applied = put.value;
      put.cell.owned = put.owned;
      if (put.event == Event.ADDED) {
        tracked.tellAdded(thawer, put.index, put.cell);
      } else if (put.event == Event.CHANGED) {
        tracked.tellChanged(thawer, put.index, put.cell, put.old);
      }
    }
    tracked.applied = next;
    tracked.appliedCells = Rope.join(cells.finish(), 0);
    tracked.arrange(settled, gone);
    tracked.isEdited = false;
    tracked.forgetFrozen();
    thawer.keysByState |= tracked.keysByState;
  }

  /** Returns how many entries at the front need not move. In a map, removals move nothing. */
  private int settled(List<Run> runs) {
    int from = 0;
    int to = 0;
    for (Run run : runs) {
      if (run.to() != to || run.from() < from || (isList && run.from() != to)) {
        break;
      }
      from = run.from() + run.length();
      to += run.length();
    }
    return to;
  }

  /** Returns the runs, with the most elements, that keep their order. The others have moved. */
  private static Set<Run> longestAscending(List<Run> runs) {
    record Chain(Run last, int length, @Nullable Chain before) {}
    // By where it ends in the base, each chain that is longer than all which end earlier.
    TreeMap<Integer, Chain> best = new TreeMap<>();
    for (Run run : runs) {
      Map.Entry<Integer, Chain> lower = best.lowerEntry(run.from());
      Chain before = lower == null ? null : lower.getValue();
      Chain chain = new Chain(run, run.length() + (before == null ? 0 : before.length), before);
      Iterator<Chain> later = best.tailMap(run.from()).values().iterator();
      while (later.hasNext() && later.next().length <= chain.length) {
        later.remove();
      }
      best.put(run.from(), chain);
    }
    Set<Run> staying = new HashSet<>();
    for (Chain chain = best.isEmpty() ? null : best.lastEntry().getValue();
        chain != null;
        chain = chain.before) {
      staying.add(chain.last);
    }
    return staying;
  }
}
