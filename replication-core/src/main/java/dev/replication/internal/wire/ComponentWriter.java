package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.Cells;
import dev.replication.internal.snapshot.ComponentRow;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Writes the parts of a bunch that concern components.
 *
 * <pre>
 * roster      = gamma(count), then gamma(guids passed over) for each, from the actor's guid on
 * description = gamma(number), gamma(guid - actor's - 1), choice(class),
 *               gamma(parent's guid - actor's), a "default" bit,
 *               1 string(name) | 0 gamma(ordinal + 1), [fields, [fields for the first time]]
 * </pre>
 */
final class ComponentWriter {
  private final World world;
  private final Changelist changes;
  private final Cells part;
  private final LongArrayList guids = new LongArrayList();

  // The bunch that is being written.
  private int actorIndex;
  private int conditions;
  private int unsettled;
  private long baseline;
  private boolean withLeaving;
  private boolean hasRoster;
  private boolean mayDescribe;

  ComponentWriter(World world, Snapshots snapshots, LargeValues largeValues) {
    this.world = world;
    changes = new Changelist(world, snapshots.log(), largeValues);
    part = new Cells(world, snapshots);
  }

  /** Starts on a bunch, and returns whether the connection lacks anything of the components. */
  boolean start(long key, Connection connection, long since) {
    actorIndex = BunchKey.actorIndex(key);
    conditions = BunchKey.conditions(key);
    unsettled = BunchKey.unsettled(key);
    baseline = since;
    withLeaving = (key & BunchKey.FOR_CALLS) != 0;
    part.moveTo(actorIndex);
    mayDescribe = since == 0 || unsettled != 0 || part.componentDescribedAt() > since;
    boolean hasNews = since > 0 && part.componentRemovedAt() > since;
    hasRoster = hasNews;
    while (!hasNews && nextPart()) {
      hasRoster = since == 0;
      hasNews = hasRoster || (needsDescription() ? isKnown(connection) : pickChanged(connection));
    }
    return hasNews;
  }

  void writeExtras(BitWriter out, Connection connection) {
    if (!hasRoster && !mayDescribe) {
      return;
    }
    long actorGuid = world.objects().at(actorIndex).guid();
    if (hasRoster) {
      Extra.ROSTER.write(out);
      writeRoster(out, actorGuid);
    }
    for (part.moveTo(actorIndex); nextPart(); ) {
      if (needsDescription() && isKnown(connection)) {
        Extra.DESCRIPTION.write(out);
        describe(out, connection, actorGuid);
      }
      if (part.isLeaving()) {
        Extra.LEAVING.write(out);
        out.writeGamma(part.componentRow().component().guid() - actorGuid - 1);
      }
    }
  }

  /** Writes the changes of the components that the client knows; see {@link Changelist#write}. */
  void writeChanges(BitWriter out, Connection connection, int base) {
    int previous = -1;
    for (part.moveTo(actorIndex); nextPart(); ) {
      if (!needsDescription() && pickChanged(connection)) {
        out.writeBit(true);
        out.writeGamma(part.number() - previous - 1L);
        previous = part.number();
        changes.write(out, part, base);
      }
    }
    out.writeBit(false);
  }

  private boolean nextPart() {
    while (part.nextComponent()) {
      if (withLeaving || !part.isLeaving()) {
        return true;
      }
    }
    return false;
  }

  private boolean pickChanged(Connection connection) {
    return changes.pickChanged(part, conditions, unsettled, baseline)
        && part.isVisibleTo(connection, conditions);
  }

  private void writeRoster(BitWriter out, long actorGuid) {
    guids.clear();
    for (part.moveTo(actorIndex); nextPart(); ) {
      guids.add(part.componentRow().component().guid());
    }
    LongArrays.quickSort(guids.elements(), 0, guids.size());
    out.writeGamma(guids.size());
    long previous = actorGuid;
    for (int i = 0; i < guids.size(); i++) {
      out.writeGamma(guids.getLong(i) - previous - 1);
      previous = guids.getLong(i);
    }
  }

  private void describe(BitWriter out, Connection connection, long actorGuid) {
    ComponentState component = part.componentRow().component();
    out.writeGamma(part.number());
    out.writeGamma(component.guid() - actorGuid - 1);
    out.writeBits(
        part.layout().declared().classId(), BitWriter.bitsFor(world.layouts().classCount()));
    out.writeGamma(component.parent().guid() - actorGuid);
    out.writeBit(component.isDefault());
    String name = component.name();
    out.writeBit(name != null);
    if (name != null) {
      out.writeString(name);
    } else {
      out.writeGamma(component.ordinal() + 1L);
    }
    boolean visible = part.isVisibleTo(connection, creationConditions());
    out.writeBit(visible);
    if (visible) {
      int later = part.isVisibleTo(connection, conditions) ? conditions : 0;
      changes.pickChanged(part, later, 0, 0);
      changes.write(out, part, Changelist.UNPREDICTED);
      boolean hasInitial = changes.pickInitial(part, conditions, later);
      out.writeBit(hasInitial);
      if (hasInitial) {
        changes.write(out, part, Changelist.UNPREDICTED);
      }
    }
  }

  private boolean isKnown(Connection connection) {
    return part.componentRow().isKnownTo(connection, creationConditions());
  }

  private int creationConditions() {
    return conditions | (part.componentRow().addedAt() > baseline ? Conditions.INITIAL : 0);
  }

  private boolean needsDescription() {
    ComponentRow row = mayDescribe ? part.componentRow() : null;
    while (row != null && row.describedAt() <= baseline && !isNewlyPermitted(row)) {
      row = row.parent();
    }
    return row != null;
  }

  private boolean isNewlyPermitted(ComponentRow row) {
    return Conditions.holds(unsettled, row.condition())
        || (row.group() != null && (unsettled & BunchKey.GROUPS) != 0);
  }
}
