package dev.replication.internal.layout.value;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the chunks that two ropes share, and leaves only the other elements to a {@link Diff}.
 */
final class RopeDiff {
  /** The elements of a rope's unshared chunks, with the place of each. */
  private record Rest(List<@Nullable Object> elements, IntArrayList places) {
    static Rest of(Rope rope, BitSet shared) {
      Rest rest = new Rest(new ArrayList<>(), new IntArrayList());
      for (int i = shared.nextClearBit(0); i < rope.chunks.length; i = shared.nextClearBit(i + 1)) {
        rope.chunks[i].appendTo(rest.elements, 0);
        IntStream.range(rope.startOf(i), rope.startOf(i + 1)).forEach(rest.places::add);
      }
      return rest;
    }
  }

  private final Rope base;
  private final Rope next;
  private final BitSet sharedInBase = new BitSet();
  private final BitSet sharedInNext = new BitSet();
  private final List<Run> runs = new ArrayList<>();

  private RopeDiff(Rope base, Rope next) {
    this.base = base;
    this.next = next;
  }

  /** Returns what two frozen sequences share, in the order of the second. */
  static List<Run> runs(Node base, Node next, boolean keyed) {
    if (!(base instanceof Rope old && next instanceof Rope now)) {
      return new PartsDiff(base.flat(), next.flat(), keyed).runs();
    }
    RopeDiff diff = new RopeDiff(old, now);
    diff.matchChunks();
    diff.matchRest(keyed);
    diff.runs.sort(Comparator.comparingInt(Run::to));
    return diff.runs;
  }

  @SuppressWarnings("ReferenceEquality")
  private void matchChunks() {
    int start = 0;
    int baseEnd = base.chunks.length;
    int end = next.chunks.length;
    while (start < Math.min(baseEnd, end) && base.chunks[start] == next.chunks[start]) {
      start++;
    }
    while (start < Math.min(baseEnd, end) && base.chunks[baseEnd - 1] == next.chunks[end - 1]) {
      baseEnd--;
      end--;
    }
    share(0, 0, start);
    IdentityHashMap<Node, Integer> places = new IdentityHashMap<>(baseEnd - start);
    for (int from = start; from < baseEnd; from++) {
      places.put(base.chunks[from], from);
    }
    for (int to = start; to < end; to++) {
      Integer from = places.remove(next.chunks[to]);
      if (from != null) {
        share(from, to, 1);
      }
    }
    share(baseEnd, end, next.chunks.length - end);
  }

  private void share(int from, int to, int count) {
    if (count > 0) {
      sharedInBase.set(from, from + count);
      sharedInNext.set(to, to + count);
      add(base.startOf(from), next.startOf(to), next.startOf(to + count) - next.startOf(to), true);
    }
  }

  private void matchRest(boolean keyed) {
    Rest old = Rest.of(base, sharedInBase);
    Rest now = Rest.of(next, sharedInNext);
    for (Run run : new PartsDiff(old.elements.toArray(), now.elements.toArray(), keyed).runs()) {
      for (int i = 0; i < run.length(); i++) {
        add(old.places.getInt(run.from() + i), now.places.getInt(run.to() + i), 1, run.shared());
      }
    }
  }

  private void add(int from, int to, int length, boolean shared) {
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last != null
        && last.shared() == shared
        && last.from() + last.length() == from
        && last.to() + last.length() == to) {
      runs.set(runs.size() - 1, new Run(last.from(), last.to(), last.length() + length, shared));
    } else {
      runs.add(new Run(from, to, length, shared));
    }
  }
}
