package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.ActorRow;
import dev.replication.internal.snapshot.ComponentRow;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  // The bunch that is being written.
  private @Nullable ActorState actor;
  private @Nullable Connection connection;
  private ComponentRow[] rows = {};
  private int actorColumns;
  private int conditions;
  private int unsettled;
  private long baseline;
  private boolean withLeaving;
  private boolean hasRoster;
  private final IntArrayList described = new IntArrayList();
  private final IntArrayList changed = new IntArrayList();

  /** For each changed one, where its columns start after the actor's. */
  private final IntArrayList columns = new IntArrayList();

  ComponentWriter(World world, FrameLog log, LargeValues largeValues) {
    this.world = world;
    changes = new Changelist(world, log, largeValues);
  }

  /** Finds what a connection lacks of an actor's components. */
  void start(ActorState owner, ActorRow row, long key, Connection recipient, long since) {
    actor = owner;
    connection = recipient;
    rows = row.components();
    actorColumns = row.layout().columnCount();
    conditions = BunchKey.conditions(key);
    unsettled = BunchKey.unsettled(key);
    baseline = since;
    withLeaving = (key & BunchKey.FOR_CALLS) != 0;
    hasRoster = since == 0 ? rows.length > 0 : row.componentRemovedAt() > since;
    described.clear();
    changed.clear();
    columns.clear();
    int column = 0;
    for (int i = 0; i < rows.length; i++) {
      ComponentRow part = rows[i];
      if (part.isLeaving() && !withLeaving) {
        continue;
      }
      if (needsDescription(part)) {
        if (part.component().isKnownTo(recipient, creationConditions(part))) {
          described.add(i);
        }
      } else if (changes.pickChanged(part, conditions, unsettled, since)
          && part.isVisibleTo(recipient, conditions)) {
        changed.add(i);
        columns.add(column);
      }
      column += part.layout().columnCount();
    }
  }

  boolean hasNews() {
    return hasRoster || !described.isEmpty() || !changed.isEmpty();
  }

  void writeExtras(BitWriter out) {
    if (!hasRoster && described.isEmpty()) {
      return;
    }
    long actorGuid = Objects.requireNonNull(actor).guid();
    if (hasRoster) {
      Extra.ROSTER.write(out);
      writeRoster(out, actorGuid);
    }
    for (int i = 0; i < described.size(); i++) {
      Extra.DESCRIPTION.write(out);
      describe(out, rows[described.getInt(i)], actorGuid);
    }
    for (int i = 0; withLeaving && i < rows.length; i++) {
      if (rows[i].isLeaving()) {
        Extra.LEAVING.write(out);
        out.writeGamma(rows[i].component().guid() - actorGuid - 1);
      }
    }
  }

  /** Writes the changes of the components that the client knows; see {@link Changelist#write}. */
  void writeChanges(BitWriter out, int base) {
    int previous = -1;
    for (int i = 0; i < changed.size(); i++) {
      ComponentRow part = rows[changed.getInt(i)];
      out.writeBit(true);
      out.writeGamma(part.number() - previous - 1L);
      previous = part.number();
      changes.pickChanged(part, conditions, unsettled, baseline);
      int at = base == Changelist.UNPREDICTED ? base : base + actorColumns + columns.getInt(i);
      changes.write(out, part.component().guid(), part, at);
    }
    out.writeBit(false);
  }

  private void writeRoster(BitWriter out, long actorGuid) {
    LongArrayList guids = new LongArrayList();
    for (ComponentRow part : rows) {
      if (withLeaving || !part.isLeaving()) {
        guids.add(part.component().guid());
      }
    }
    guids.unstableSort(null);
    out.writeGamma(guids.size());
    long previous = actorGuid;
    for (int i = 0; i < guids.size(); i++) {
      out.writeGamma(guids.getLong(i) - previous - 1);
      previous = guids.getLong(i);
    }
  }

  private void describe(BitWriter out, ComponentRow part, long actorGuid) {
    ComponentState component = part.component();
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
    Connection recipient = Objects.requireNonNull(connection);
    boolean visible = part.isVisibleTo(recipient, creationConditions(part));
    out.writeBit(visible);
    if (visible) {
      int later = part.isVisibleTo(recipient, conditions) ? conditions : 0;
      changes.pickChanged(part, later, 0, 0);
      changes.writeWhole(out, component.guid(), part);
      boolean hasInitial = changes.pickInitial(part, conditions, later);
      out.writeBit(hasInitial);
      if (hasInitial) {
        changes.writeWhole(out, component.guid(), part);
      }
    }
  }

  private int creationConditions(ComponentRow part) {
    return conditions | (part.addedAt() > baseline ? Conditions.INITIAL : 0);
  }

  private boolean needsDescription(ComponentRow part) {
    for (ComponentRow row = part; row != null; row = row.parent()) {
      if (row.describedAt() > baseline || (unsettled != 0 && isNewlyPermitted(row.component()))) {
        return true;
      }
    }
    return false;
  }

  private boolean isNewlyPermitted(ComponentState component) {
    return Conditions.holds(unsettled, component.condition())
        || (component.group() != null && (unsettled & BunchKey.GROUPS) != 0);
  }
}
