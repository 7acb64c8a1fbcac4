package dev.replication.internal.layout;

import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.ValueException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings a row up to date with some of its object's fields. Makes no garbage of its own. */
public final class Sampler {
  private final RepField[] fields;
  private final Probe[] groups;

  private final Attempts attempts = new Attempts();

  Sampler(List<RepField> all, Predicate<RepField> included, Probes.Factory probes) {
    fields = all.toArray(new RepField[0]);
    groups = new Probe[(fields.length + Probe.GROUP_SIZE - 1) / Probe.GROUP_SIZE];
    for (int group = 0; group < groups.length; group++) {
      int first = group * Probe.GROUP_SIZE;
      List<RepField> members = all.subList(first, Math.min(all.size(), first + Probe.GROUP_SIZE));
      groups[group] = probes.probeFor(members.stream().filter(included).toList());
    }
  }

  /** Returns false if {@link #sample} is sure to find no change. */
  public boolean hasSuspects(
      Object target, long[] words, int wordOffset, @Nullable Object[] values, int valueOffset) {
    for (Probe group : groups) {
      if (group.suspects(target, words, wordOffset, values, valueOffset) != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Does {@link #hasSuspects} for the polled rows of a table, and lists the suspect ones. One may
   * be listed once for each 64 fields.
   */
  public void listSuspects(
      RepLayout layout,
      @Nullable Object[] targets,
      IntArrayList polled,
      long[] words,
      @Nullable Object[] values,
      IntArrayList rows) {
    for (Probe group : groups) {
      group.listSuspects(layout, targets, polled, words, values, rows);
    }
  }

  /**
   * Updates a row in place from its live object, and returns whether anything changed. A fresh row
   * is all zeros and nulls.
   */
  public boolean sample(
      Object target,
      long[] words,
      int wordOffset,
      @Nullable Object[] values,
      Freezer freezer,
      SampleListener listener) {
    boolean changed = false;
    for (int group = 0; group < groups.length; group++) {
      long suspects = groups[group].suspects(target, words, wordOffset, values, 0);
      for (; suspects != 0; suspects &= suspects - 1) {
        RepField field = fields[group * Probe.GROUP_SIZE + Long.numberOfTrailingZeros(suspects)];
        changed |=
            field.isWord()
                ? sampleWord(field, target, words, wordOffset + field.slot(), freezer, listener)
                : sampleValue(field, target, values, freezer, listener);
      }
    }
    return changed;
  }

  private static boolean sampleWord(
      RepField field,
      Object target,
      long[] words,
      int position,
      Freezer freezer,
      SampleListener listener) {
    long word;
    try {
      word = field.currentWord(target, freezer);
    } catch (RuntimeException error) {
      listener.failed(field, error);
      return false;
    }
    if (word == words[position]) {
      return false;
    }
    words[position] = word;
    listener.changed(field, null);
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // A codec returns the same object for no change.
  private boolean sampleValue(
      RepField field,
      Object target,
      @Nullable Object[] values,
      Freezer freezer,
      SampleListener listener) {
    Object previous = values[field.slot()];
    Object attempt = attempts.take(values, field.slot());
    Object frozen;
    try {
      frozen = field.currentValue(target, attempt != null ? attempt : previous, freezer);
    } catch (RuntimeException error) {
      attempts.keep(
          values,
          field.slot(),
          error instanceof ValueException refusal ? refusal.takeAttempt() : null);
      listener.failed(field, error);
      return false;
    }
    if (frozen == previous || (attempt != null && Objects.equals(frozen, previous))) {
      return false;
    }
    values[field.slot()] = frozen;
    listener.changed(field, previous);
    if (values[field.slot()] != frozen) {
      attempts.keep(
          values, field.slot(), frozen); // The listener refused it, and put the old one back.
    }
    return true;
  }
}
