package dev.replication.internal.wire;

import dev.replication.RepCondition;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.snapshot.Row;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.ValueVersion;
import dev.replication.internal.world.World;
import java.util.Arrays;

/** The game's fields that one connection lacks of one object, and their bits. Reused for each. */
final class Changelist {
  /** In place of where a baseline's columns are. */
  static final int UNPREDICTED = -1;

  private final World world;
  private final FrameLog log;
  private final LargeValues largeValues;
  private int[] fields = new int[64];
  private int count;
  private int unsettled;
  private long baseline;

  Changelist(World world, FrameLog log, LargeValues largeValues) {
    this.log = log;
    this.world = world;
    this.largeValues = largeValues;
  }

  /**
   * Picks the permitted fields that changed after a baseline, or all of them if that is 0. It goes
   * by the stamps, as the client may have seen any value in between. Returns whether there are any.
   */
  boolean pickChanged(Row row, int conditions, int unsettledConditions, long since) {
    count = 0;
    if (since > 0 && unsettledConditions == 0 && row.fieldsChangedAt() <= since) {
      return false;
    }
    unsettled = unsettledConditions;
    baseline = since;
    StateLayout layout = row.layout();
    for (int field = layout.firstDeclaredField(); field < layout.fieldCount(); field++) {
      if ((row.changedAt(field) > since || lacksBaseline(row, field, unsettled, since))
          && Conditions.holds(conditions, row.condition(field))) {
        add(field);
      }
    }
    return count > 0;
  }

  /** Picks the fields that go only into a replica being created. Returns whether there are any. */
  boolean pickInitial(Row row, int conditions, int laterConditions) {
    count = 0;
    baseline = 0;
    StateLayout layout = row.layout();
    for (int field = layout.firstDeclaredField(); field < layout.fieldCount(); field++) {
      RepCondition condition = row.condition(field);
      if (Conditions.holds(conditions | Conditions.INITIAL, condition)
          && !Conditions.holds(laterConditions, condition)) {
        add(field);
      }
    }
    return count > 0;
  }

  /** Returns whether the acknowledged state may lack a field altogether. */
  static boolean lacksBaseline(Row row, int field, int unsettled, long baseline) {
    return baseline == 0
        || row.resetAt(field) > baseline
        || (unsettled != 0 && Conditions.holds(unsettled, row.condition(field)));
  }

  /**
   * Writes the picked fields.
   *
   * @param base where the object's baseline starts in the log, or {@link #UNPREDICTED}
   */
  void write(BitWriter out, long guid, Row row, int base) {
    StateLayout layout = row.layout();
    int declaredCount = layout.declared().fieldCount();
    int previous = FieldIndexes.NONE;
    for (int i = 0; i < count; i++) {
      int field = fields[i];
      RepField declared = layout.declared(field);
      int start = out.bitLength() + largeValues.splicedBits();
      FieldIndexes.write(out, declaredCount, previous, declared.index());
      previous = declared.index();
      if (base != UNPREDICTED && layout.column(field) >= 0) {
        Residuals.writeNumber(out, row.word(declared) - log.cells()[base + layout.column(field)]);
      } else if (declared.isWord()) {
        declared.writeWord(out, row.word(declared));
      } else {
        writeValue(out, guid, row, field, base != UNPREDICTED);
      }
      int bits = out.bitLength() + largeValues.splicedBits() - start;
      world.costs().fieldEncoded(layout, field, bits);
    }
    FieldIndexes.writeEnd(out, declaredCount, previous);
  }

  private void writeValue(BitWriter out, long guid, Row row, int field, boolean predicted) {
    RepField declared = row.layout().declared(field);
    if (declared.codec().supportsDelta()) {
      // The baseline is named even for a whole value, so that the client can drop older versions.
      if (!predicted) {
        out.writeVarUnsigned(baseline == 0 ? 0 : world.tick() - baseline);
      }
      ValueVersion base =
          lacksBaseline(row, field, unsettled, baseline) ? null : row.versionAt(declared, baseline);
      int start = out.bitLength();
      out.writeBit(true);
      if (base != null && largeValues.writeDelta(out, guid, row, field, base)) {
        return;
      }
      out.truncate(start);
      out.writeBit(false);
    }
    largeValues.writeWhole(out, guid, row, field);
  }

  private void add(int field) {
    if (count == fields.length) {
      fields = Arrays.copyOf(fields, 2 * count);
    }
    fields[count++] = field;
  }

  /** Writes the picked fields with no baseline. */
  void writeWhole(BitWriter out, long guid, Row row) {
    write(out, guid, row, UNPREDICTED);
  }
}
