package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Finds what a sequence shares with its base, in time close to linear.
 *
 * <p>After the common ends are trimmed, a search for the fewest edits comes first, because it is
 * right even where elements repeat. It gives up on many edits. One pass then follows the base and,
 * when it loses its way, finds it again at an element that the base holds only once.
 */
abstract class Diff {
  private static final int MOST_EDITS = 128;

  /** How many times over the search may compare the sequences before it gives up. */
  private static final int MOST_PASSES = 32;

  private static final int UNREACHED = -2;

  final int baseLength;
  final int length;

  Diff(int baseLength, int length) {
    this.baseLength = baseLength;
    this.length = length;
  }

  /** Returns how many elements match from the given places on, up to {@code most}. */
  abstract int matchLength(int from, int to, int most);

  /** Returns the only place between two in the base that matches {@code to}, or else -1. */
  int findUnique(int to, int baseStart, int baseEnd) {
    return -1;
  }

  /** Returns whether elements are keys, which do not repeat and so need no search. */
  boolean isKeyed() {
    return false;
  }

  /** Returns the shared runs in the new sequence's order. No two overlap in the base. */
  final List<Run> runs() {
    int shorter = Math.min(baseLength, length);
    int prefix = matchLength(0, 0, shorter);
    int suffix = commonSuffix(shorter - prefix);
    int baseEnd = baseLength - suffix;
    int end = length - suffix;
    List<Run> runs = new ArrayList<>();
    add(runs, 0, 0, prefix);
    if (prefix < baseEnd && prefix < end && (isKeyed() || !search(prefix, baseEnd, end, runs))) {
      follow(prefix, baseEnd, end, runs);
    }
    add(runs, baseEnd, end, suffix);
    return runs;
  }

  /** Compares in blocks, so that primitive arrays can use the JDK's vectorized compare. */
  private int commonSuffix(int most) {
    int suffix = 0;
    for (int block = 1024; block > 0; block /= 32) {
      while (suffix + block <= most
          && matchLength(baseLength - suffix - block, length - suffix - block, block) == block) {
        suffix += block;
      }
    }
    return suffix;
  }

  /**
   * Ukkonen's edit distance: {@code reach[edits][edits + shift]} is how far into the base one gets
   * with that many edits, while {@code shift} places further along in the new sequence.
   */
  private boolean search(int start, int baseEnd, int end, List<Run> runs) {
    int mostEdits = Math.min(MOST_EDITS, 2 + (baseEnd + end - 2 * start) / 8);
    int goal = end - baseEnd;
    if (Math.abs(goal) > mostEdits) {
      return false;
    }
    long budget = (long) MOST_PASSES * (baseEnd + end - 2 * start);
    List<int[]> reach = new ArrayList<>();
    for (int edits = 0; edits <= mostEdits && budget > 0; edits++) {
      int[] row = new int[2 * edits + 1];
      reach.add(row);
      for (int shift = -edits; shift <= edits; shift++) {
        int from = edits == 0 ? start : afterEdit(reach, edits, shift);
        if (from < start || from + shift < start || from > baseEnd || from + shift > end) {
          row[edits + shift] = UNREACHED;
          continue;
        }
        int matched = matchLength(from, from + shift, Math.min(baseEnd, end - shift) - from);
        budget -= matched;
        row[edits + shift] = from + matched;
      }
      if (reached(reach, edits, goal) == baseEnd) {
        traceBack(reach, goal, start, runs);
        return true;
      }
    }
    return false;
  }

  /** Returns the furthest place that one more change, removal or insertion leads to. */
  private static int afterEdit(List<int[]> reach, int edits, int shift) {
    int changed = reached(reach, edits - 1, shift) + 1;
    int removed = reached(reach, edits - 1, shift + 1) + 1;
    int inserted = reached(reach, edits - 1, shift - 1);
    return Math.max(changed, Math.max(removed, inserted));
  }

  private static int reached(List<int[]> reach, int edits, int shift) {
    return Math.abs(shift) > edits ? UNREACHED : reach.get(edits)[edits + shift];
  }

  private void traceBack(List<int[]> reach, int goal, int start, List<Run> runs) {
    int first = runs.size();
    int shift = goal;
    for (int edits = reach.size() - 1; edits >= 0; edits--) {
      int from = edits == 0 ? start : afterEdit(reach, edits, shift);
      add(runs, from, from + shift, reached(reach, edits, shift) - from);
      if (edits > 0 && from != reached(reach, edits - 1, shift) + 1) {
        shift += from == reached(reach, edits - 1, shift + 1) + 1 ? 1 : -1;
      }
    }
    Collections.reverse(runs.subList(first, runs.size()));
  }

  private void follow(int start, int baseEnd, int end, List<Run> runs) {
    BitSet used = new BitSet();
    int from = start;
    int to = start;
    while (to < end) {
      if (!matchesUnused(from, to, baseEnd, used)) {
        boolean changedInPlace =
            !isKeyed() && to + 1 < end && matchesUnused(from + 1, to + 1, baseEnd, used);
        int found = changedInPlace ? -1 : findUnique(to, start, baseEnd);
        if (found < 0 || used.get(found)) {
          from++;
          to++;
          continue;
        }
        from = found;
      }
      int matched = 1;
      while (to + matched < end && matchesUnused(from + matched, to + matched, baseEnd, used)) {
        matched++;
      }
      add(runs, from, to, matched);
      used.set(from, from + matched);
      from += matched;
      to += matched;
    }
  }

  private boolean matchesUnused(int from, int to, int baseEnd, BitSet used) {
    return from < baseEnd && !used.get(from) && matchLength(from, to, 1) == 1;
  }

  private void add(List<Run> runs, int from, int to, int length) {
    if (length > 0) {
      runs.add(new Run(from, to, length, !isKeyed()));
    }
  }
}
