package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.snapshot.Cells;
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
  boolean pickChanged(Cells object, int conditions, int unsettledConditions, long since) {
    count = 0;
    if (since > 0 && unsettledConditions == 0 && object.fieldsChangedAt() <= since) {
      return false;
    }
    unsettled = unsettledConditions;
    baseline = since;
    StateLayout layout = object.layout();
    for (int field = layout.firstDeclaredField(); field < layout.fieldCount(); field++) {
      if ((object.changedAt(field) > since || lacksBaseline(object, field, unsettled, since))
          && object.permits(conditions, field)) {
        add(field);
      }
    }
    return count > 0;
  }

  /** Picks the fields that go only into a replica being created. Returns whether there are any. */
  boolean pickInitial(Cells object, int conditions, int laterConditions) {
    count = 0;
    baseline = 0;
    StateLayout layout = object.layout();
    for (int field = layout.firstDeclaredField(); field < layout.fieldCount(); field++) {
      if (object.permits(conditions | Conditions.INITIAL, field)
          && !object.permits(laterConditions, field)) {
        add(field);
      }
    }
    return count > 0;
  }

  /** Returns whether the acknowledged state may lack a field altogether. */
  static boolean lacksBaseline(Cells object, int field, int unsettled, long baseline) {
    return baseline == 0
        || object.permits(unsettled, field)
        || object.wasResetAfter(field, baseline);
  }

  /**
   * Writes the picked fields.
   *
   * @param base where the actor's baseline starts in the log, or {@link #UNPREDICTED}
   */
  void write(BitWriter out, Cells object, int base) {
    StateLayout layout = object.layout();
    int declaredCount = layout.declared().fieldCount();
    int previous = FieldIndexes.NONE;
    for (int i = 0; i < count; i++) {
      int field = fields[i];
      RepField declared = layout.declared(field);
      int start = out.bitLength() + largeValues.splicedBits();
      FieldIndexes.write(out, declaredCount, previous, declared.index());
      previous = declared.index();
      if (base != UNPREDICTED && layout.column(field) >= 0) {
        int column = object.firstColumn() + layout.column(field);
        Residuals.writeNumber(
            out, object.array()[Cells.COLUMNS + column] - log.ring()[base + column]);
      } else if (declared.isWord()) {
        declared.writeWord(out, object.row().word(declared));
      } else {
        writeValue(out, object, field, base != UNPREDICTED);
      }
      int bits = out.bitLength() + largeValues.splicedBits() - start;
      world.costs().fieldEncoded(layout, field, bits);
    }
    FieldIndexes.writeEnd(out, declaredCount, previous);
  }

  private void writeValue(BitWriter out, Cells cells, int field, boolean predicted) {
    Row row = cells.row();
    RepField declared = row.layout().declared(field);
    if (declared.codec().supportsDelta()) {
      // The baseline is named even for a whole value, so that the client can drop older versions.
      if (!predicted) {
        out.writeVarUnsigned(baseline == 0 ? 0 : world.tick() - baseline);
      }
      ValueVersion base =
          lacksBaseline(cells, field, unsettled, baseline)
              ? null
              : row.versionAt(declared, baseline);
      int start = out.bitLength();
      out.writeBit(true);
      if (base != null && largeValues.writeDelta(out, row, field, base)) {
        return;
      }
      out.truncate(start);
      out.writeBit(false);
    }
    largeValues.writeWhole(out, row, field);
  }

  private void add(int field) {
    if (count == fields.length) {
      fields = Arrays.copyOf(fields, 2 * count);
    }
    fields[count++] = field;
  }
}
