package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.ActorRow;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.snapshot.Motion;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;

/**
 * Writes what one connection lacks of one actor and its components.
 *
 * <p>There is one rule of recovery: a bunch holds every field that changed since the baseline, the
 * last state that the client acknowledged. While that state is in the {@link FrameLog}, numbers go
 * as their errors from it. Otherwise the same fields go whole.
 *
 * <pre>
 * spawn    = choice(class), var(guid), [var(load id), var(place)], changes, [movement, fields]
 * update   = changes, or if predicted: 1 changes | 0, for a location that is as expected
 * changes  = movement, [ [fields], extra*, 0, [gamma(numbers passed over), fields]* ]
 * movement = 0 for all | 1, a bit each for location, rotation and velocity; then a vector each
 * </pre>
 */
public final class BunchWriter {
  private static final int AXES = StateLayout.AXES;
  static final int ALL_MOVEMENT = 0b111;

  private final World world;
  private final Snapshots snapshots;
  private final FrameLog log;
  private final Changelist changes;
  private final ComponentWriter components;
  private final long[] errors = new long[StateLayout.MOVEMENT_WORDS];

  /** Makes the writer of a server. */
  public BunchWriter(World world, Snapshots snapshots, LargeValues largeValues) {
    this.world = world;
    this.snapshots = snapshots;
    log = snapshots.log();
    changes = new Changelist(world, log, largeValues);
    components = new ComponentWriter(world, log, largeValues);
  }

  /**
   * Writes a bunch, or nothing if the connection lacks nothing, and returns its kind.
   *
   * @param baseline the acknowledged tick, or 0 for none
   * @param loggedAt where that state is in the log, or {@link FrameLog#NOWHERE} to predict nothing
   */
  public BunchKind write(
      BitWriter out, long key, Connection connection, long baseline, long loggedAt) {
    assert snapshots.isSealed();
    int index = BunchKey.actorIndex(key);
    ActorRow row = snapshots.at(index);
    ActorState actor = world.objects().at(index);
    components.start(actor, row, key, connection, baseline);
    if (baseline == 0) {
      writeSpawn(out, actor, row, key, connection);
      return BunchKind.SPAWN;
    }
    boolean predicts =
        log.has(loggedAt) && BunchKey.unsettled(key) == 0 && baseline >= row.predictableSince();
    int base = predicts ? log.indexOf(loggedAt) + FrameLog.COLUMNS : Changelist.UNPREDICTED;
    writeChanges(out, actor, row, key, baseline, base);
    return predicts ? BunchKind.PREDICTED : BunchKind.WHOLE;
  }

  private void writeSpawn(
      BitWriter out, ActorState actor, ActorRow row, long key, Connection connection) {
    out.writeBits(
        row.layout().declared().classId(), BitWriter.bitsFor(world.layouts().classCount()));
    out.writeVarUnsigned(actor.guid());
    Level level = actor.level();
    out.writeBit(level != null);
    if (level != null) {
      out.writeVarUnsigned(connection.loadId(level));
      out.writeVarUnsigned(actor.guid() - level.firstGuid());
    }
    writeChanges(out, actor, row, key, 0, Changelist.UNPREDICTED);
    // Movement always comes with the spawn, whatever its condition.
    int conditions = BunchKey.conditions(key);
    int movement = seesMovement(row, conditions) ? 0 : ALL_MOVEMENT;
    boolean hasInitial = changes.pickInitial(row, conditions, conditions) || movement != 0;
    out.writeBit(hasInitial);
    if (hasInitial) {
      measure(row, movement, Changelist.UNPREDICTED, 0);
      writeMovement(out, row, movement);
      changes.writeWhole(out, actor.guid(), row);
    }
  }

  private void writeChanges(
      BitWriter out, ActorState actor, ActorRow row, long key, long baseline, int base) {
    int conditions = BunchKey.conditions(key);
    int unsettled = BunchKey.unsettled(key);
    int movement = 0;
    boolean hasRate = false;
    if (seesMovement(row, conditions)) {
      boolean isNew = Changelist.lacksBaseline(row, StateLayout.LOCATION, unsettled, baseline);
      movement = isNew ? ALL_MOVEMENT : movementSince(row, baseline);
      hasRate = baseline == 0 ? hasRate(row) : isNew || row.rateChangedAt() > baseline;
    }
    int view = View.bitsOf(row, conditions);
    boolean hasView =
        baseline == 0 ? view != 0 : unsettled != 0 || row.conditionsResetAt() > baseline;
    boolean hasRelations =
        baseline == 0 ? row.relations() != Relations.NONE : row.relationsChangedAt() > baseline;
    boolean hasFields = changes.pickChanged(row, conditions, unsettled, baseline);
    boolean hasMore = hasFields || hasView || hasRelations || components.hasNews();
    if (baseline > 0 && movement == 0 && !hasMore) {
      return; // The hidden rate alone is no reason for an update.
    }
    measure(row, movement, base, world.tick() - baseline);
    hasMore |= hasRate;
    if (base != Changelist.UNPREDICTED) {
      boolean asExpected = movement == 1 && !hasMore && (errors[0] | errors[1] | errors[2]) == 0;
      out.writeBit(!asExpected);
      if (asExpected) {
        world.costs().fieldEncoded(row.layout(), StateLayout.LOCATION, 1);
        return;
      }
    }
    writeMovement(out, row, movement);
    out.writeBit(hasMore);
    if (!hasMore) {
      return;
    }
    out.writeBit(hasFields);
    if (hasFields) {
      changes.write(out, actor.guid(), row, base);
    }
    if (hasRate) {
      int start = out.bitLength();
      Extra.RATE.write(out);
      Residuals.writeRate(out, row.rate(0), row.rate(1), row.rate(2));
      world.costs().fieldEncoded(row.layout(), StateLayout.LOCATION, out.bitLength() - start);
    }
    if (hasView) {
      Extra.VIEW.write(out);
      out.writeBits(view, 3);
    }
    if (hasRelations) {
      Extra.RELATIONS.write(out);
      row.relations().write(out);
    }
    components.writeExtras(out);
    out.writeBit(false);
    components.writeChanges(out, base);
  }

  /**
   * Works out the {@link #errors} of some fields of movement. With no baseline they are the values.
   */
  private void measure(ActorRow row, int fields, int base, long ticks) {
    long[] cells = log.cells();
    if (base == Changelist.UNPREDICTED) {
      for (int word = 0; fields != 0 && word < errors.length; word++) {
        errors[word] = row.movement(word / AXES, word % AXES);
      }
      return;
    }
    int now = log.indexOf(row.loggedAt()) + FrameLog.COLUMNS;
    for (int word = 0; word < errors.length; word++) {
      errors[word] = cells[now + word] - cells[base + word];
    }
    long micros = snapshots.timeMicros() - cells[base - FrameLog.COLUMNS];
    double scale = world.precision().velocityScale();
    for (int axis = 0; axis < AXES; axis++) {
      errors[axis] -= Motion.travel(cells, base, cells, now, axis, ticks, micros, scale);
    }
  }

  private void writeMovement(BitWriter out, ActorRow row, int fields) {
    out.writeBits(fields == ALL_MOVEMENT ? 0 : fields << 1 | 1, fields == ALL_MOVEMENT ? 1 : 4);
    for (int left = fields; left != 0; left &= left - 1) {
      int field = Integer.numberOfTrailingZeros(left);
      int start = out.bitLength();
      Residuals.writeVector(
          out, errors[field * AXES], errors[field * AXES + 1], errors[field * AXES + 2]);
      world.costs().fieldEncoded(row.layout(), field, out.bitLength() - start);
    }
  }

  /** Returns a bit for each field of movement that changed after a tick. */
  private static int movementSince(ActorRow row, long tick) {
    return (row.changedAt(StateLayout.LOCATION) > tick ? 1 : 0)
        | (row.changedAt(StateLayout.ROTATION) > tick ? 2 : 0)
        | (row.changedAt(StateLayout.VELOCITY) > tick ? 4 : 0);
  }

  private static boolean seesMovement(ActorRow row, int conditions) {
    return Conditions.holds(conditions, row.condition(StateLayout.LOCATION));
  }

  private static boolean hasRate(ActorRow row) {
    return (row.rate(0) | row.rate(1) | row.rate(2)) != 0;
  }
}
