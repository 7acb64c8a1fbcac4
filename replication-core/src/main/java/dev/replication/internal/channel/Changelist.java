package dev.replication.internal.channel;

import dev.replication.RepCondition;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.CostMeter;
import dev.replication.internal.state.Shadow;
import dev.replication.internal.state.StateLayout;
import dev.replication.internal.state.ValueVersion;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Picks the fields of one object that a connection lacks, and writes them. Reused for each. */
final class Changelist {
  private final IntArrayList fields = new IntArrayList();
  private final CostMeter costs;
  private int unsettled;
  private long baseline;

  Changelist(CostMeter costs) {
    this.costs = costs;
  }

  /** Picks the permitted fields that changed after {@code since}; all of them if that is 0. */
  void pickChanged(Shadow shadow, int conditions, int unsettledConditions, long since) {
    fields.clear();
    unsettled = unsettledConditions;
    baseline = since;
    for (int field = 0; field < shadow.layout().fieldCount(); field++) {
      if (Conditions.holds(conditions, shadow.condition(field))
          && (shadow.changedAt(field) > since || hasNoBaseline(shadow, field))) {
        fields.add(field);
      }
    }
  }

  /** Picks the fields that go only into a replica being created. Movement always does. */
  void pickInitial(Shadow shadow, int conditions, int laterConditions) {
    fields.clear();
    unsettled = 0;
    baseline = 0;
    for (int field = 0; field < shadow.layout().fieldCount(); field++) {
      RepCondition condition = shadow.condition(field);
      boolean permitted =
          shadow.layout().isMovement(field)
              || Conditions.holds(conditions | Conditions.INITIAL, condition);
      if (permitted && !Conditions.holds(laterConditions, condition)) {
        fields.add(field);
      }
    }
  }

  /** Returns whether any permitted field from {@code first} on has changed after {@code since}. */
  static boolean hasNews(Shadow shadow, int first, int conditions, long since) {
    for (int field = first; field < shadow.layout().fieldCount(); field++) {
      if (shadow.changedAt(field) > since
          && Conditions.holds(conditions, shadow.condition(field))) {
        return true;
      }
    }
    return false;
  }

  /** Picks the predicted fields whose prediction is wrong, and the others that have changed. */
  void pickMispredicted(
      Shadow shadow, int conditions, Extrapolation line, long olderTick, long since) {
    StateLayout layout = shadow.layout();
    fields.clear();
    unsettled = 0;
    baseline = since;
    for (int field = 0; field < layout.fieldCount(); field++) {
      long changedAt = shadow.changedAt(field);
      if (changedAt > olderTick
          && Conditions.holds(conditions, shadow.condition(field))
          && (layout.column(field) >= 0
              ? !line.isExact(layout, field, shadow.words())
              : changedAt > baseline)) {
        fields.add(field);
      }
    }
  }

  /**
   * Returns the newest baseline that would pick and write the same fields, given the same line; or
   * 0 if their bits may depend on it.
   */
  long lastEquivalentBaseline(Shadow shadow) {
    StateLayout layout = shadow.layout();
    long last = Long.MAX_VALUE;
    for (int i = 0; i < fields.size(); i++) {
      int field = fields.getInt(i);
      if (layout.column(field) < 0) {
        last = Math.min(last, layout.declared(field).isWord() ? shadow.changedAt(field) - 1 : 0);
      }
    }
    return last;
  }

  boolean isEmpty() {
    return fields.isEmpty();
  }

  boolean startsWith(int field) {
    return !fields.isEmpty() && fields.getInt(0) == field;
  }

  boolean isOnly(int field) {
    return fields.size() == 1 && fields.getInt(0) == field;
  }

  /** Writes the picked fields; predicted ones as corrections, if there is a line. */
  void write(BitWriter out, Shadow shadow, long tick, @Nullable Extrapolation line) {
    StateLayout layout = shadow.layout();
    long[] words = shadow.words();
    int previous = FieldIndexes.NONE;
    for (int i = 0; i < fields.size(); i++) {
      int field = fields.getInt(i);
      int start = out.bitLength();
      FieldIndexes.write(out, layout.fieldCount(), previous, field);
      previous = field;
      int word = layout.word(field);
      if (line != null && layout.column(field) >= 0) {
        line.writeCorrection(out, layout, field, words);
      } else if (layout.isMovement(field)) {
        Vectors.write(out, words[word], words[word + 1], words[word + 2]);
      } else if (layout.declared(field).isWord()) {
        layout.declared(field).writeWord(out, words[word]);
      } else {
        writeValue(out, shadow, field, tick);
      }
      costs.fieldEncoded(layout, field, out.bitLength() - start);
    }
    FieldIndexes.writeEnd(out, layout.fieldCount(), previous);
  }

  private void writeValue(BitWriter out, Shadow shadow, int field, long tick) {
    RepField declared = shadow.layout().declared(field);
    ValueCodec codec = declared.codec();
    ValueVersion base = null;
    if (codec.supportsDelta()) {
      // The baseline is named even for a whole value, so that the client can drop older versions.
      out.writeVarUnsigned(baseline == 0 ? 0 : tick - baseline);
      base = hasNoBaseline(shadow, field) ? null : shadow.versionAt(declared, baseline);
      out.writeBit(base != null);
    }
    if (base != null) {
      codec.writeDelta(out, base.frozen(), shadow.value(declared));
    } else {
      codec.write(out, shadow.value(declared));
    }
  }

  private boolean hasNoBaseline(Shadow shadow, int field) {
    return baseline == 0
        || shadow.resetAt(field) > baseline
        || Conditions.holds(unsettled, shadow.condition(field));
  }
}
