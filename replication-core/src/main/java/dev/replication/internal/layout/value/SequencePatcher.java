package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitWriter;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Edit}s between two frozen collections. Used for one patch. */
final class SequencePatcher {
  private final SequenceCodec codec;
  private final BitWriter out;
  private final Edit.Writer edits;
  private final Node base;
  private final Node parts;
  private final BitSet taken = new BitSet();

  SequencePatcher(SequenceCodec codec, BitWriter out, Node base, Node parts) {
    this.codec = codec;
    this.out = out;
    this.base = base;
    this.parts = parts;
    edits = new Edit.Writer(out);
  }

  void write() {
    List<Run> runs = RopeDiff.runs(base, parts, codec.isKeyed());
    runs.forEach(run -> taken.set(run.from(), run.from() + run.length()));
    int from = 0;
    int to = 0;
    for (Run run : runs) {
      writeGap(from, to, run.to() - to);
      writeRun(run);
      from = run.from() + run.length();
      to = run.to() + run.length();
    }
    writeGap(from, to, parts.size() - to);
    edits.end();
  }

  /** Entries match by key, so a run of them may still hold changed values. */
  private void writeRun(Run run) {
    if (run.shared()) {
      edits.write(Edit.Kind.KEEP, run.from(), run.length());
      return;
    }
    for (int start = 0, end = 0; start < run.length(); start = end) {
      boolean kept = isKept(run, start);
      while (end < run.length() && isKept(run, end) == kept) {
        end++;
      }
      if (kept) {
        edits.write(Edit.Kind.KEEP, run.from() + start, end - start);
      } else {
        writeChanged(run.from() + start, run.to() + start, end - start);
      }
    }
  }

  private boolean isKept(Run run, int offset) {
    return Objects.equals(base.get(run.from() + offset), parts.get(run.to() + offset));
  }

  /** New elements that stand where old ones stood are taken for changes to those. */
  private void writeGap(int from, int to, int count) {
    int spare = 0;
    while (!codec.isKeyed()
        && count > 0
        && from + spare < base.size()
        && !taken.get(from + spare)) {
      spare++;
    }
    int paired = Math.min(spare, count);
    int skipped = 0;
    int addedFirst = 0;
    // With an insertion or a removal in the gap, the pairs may line up better at its far end.
    if (paired > 0
        && spare != count
        && likeness(base.get(from + spare - 1), parts.get(to + count - 1))
            > likeness(base.get(from), parts.get(to))) {
      skipped = spare - paired;
      addedFirst = count - paired;
    }
    writeAdded(to, addedFirst);
    writeChanged(from + skipped, to + addedFirst, paired);
    writeAdded(to + addedFirst + paired, count - paired - addedFirst);
  }

  private void writeChanged(int from, int to, int count) {
    edits.write(Edit.Kind.CHANGE, from, count);
    for (int i = 0; i < count; i++) {
      codec.element.writeDelta(out, base.get(from + i), parts.get(to + i));
    }
  }

  private void writeAdded(int to, int count) {
    edits.write(Edit.Kind.ADD, 0, count);
    for (int i = to; i < to + count; i++) {
      codec.writeElement(out, parts.get(i), i == 0 ? null : parts.get(i - 1));
    }
  }

  /** Counts the leaves that two frozen values have in the same places. */
  private static long likeness(@Nullable Object first, @Nullable Object second) {
    if (!(first instanceof Node one && second instanceof Node other)) {
      return Objects.equals(first, second) ? 1 : 0;
    }
    long total = 0;
    for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
      total += likeness(one.get(i), other.get(i));
    }
    return total;
  }
}
