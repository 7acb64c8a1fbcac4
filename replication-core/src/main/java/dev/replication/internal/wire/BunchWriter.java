package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.Cells;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.snapshot.Motion;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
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
  private static final int RATE = Cells.COLUMNS + StateLayout.RATE_COLUMN;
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
    components = new ComponentWriter(world, snapshots, largeValues);
  }

  /**
   * Writes a bunch, or nothing if the connection lacks nothing, and returns its kind.
   *
   * @param cells a cursor at the actor
   * @param baseline the acknowledged tick, or 0 for none
   * @param loggedAt where that state is in the log, or {@link FrameLog#NOWHERE} to predict nothing
   */
  public BunchKind write(
      BitWriter out, Cells cells, long key, Connection connection, long baseline, long loggedAt) {
    assert snapshots.isSealed();

    if (baseline == 0) {
      writeSpawn(out, world.objects().at(BunchKey.actorIndex(key)), cells, key, connection);
      return BunchKind.SPAWN;
    }
    boolean predicts =
        log.has(loggedAt) && BunchKey.unsettled(key) == 0 && baseline >= cells.predictableSince();
    int base = predicts ? log.indexOf(loggedAt) : Changelist.UNPREDICTED;
    writeChanges(out, cells, key, connection, baseline, base);
    return predicts ? BunchKind.PREDICTED : BunchKind.WHOLE;
  }

  private void writeSpawn(
      BitWriter out, ActorState actor, Cells cells, long key, Connection connection) {
    out.writeBits(
        cells.layout().declared().classId(), BitWriter.bitsFor(world.layouts().classCount()));
    out.writeVarUnsigned(actor.guid());
    Level level = actor.level();
    out.writeBit(level != null);
    if (level != null) {
      out.writeVarUnsigned(connection.loadId(level));
      out.writeVarUnsigned(actor.guid() - level.firstGuid());
    }
    writeChanges(out, cells, key, connection, 0, Changelist.UNPREDICTED);
    // Movement always comes with the spawn, whatever its condition.
    int conditions = BunchKey.conditions(key);
    int movement = seesMovement(cells, conditions) ? 0 : ALL_MOVEMENT;
    boolean hasInitial = changes.pickInitial(cells, conditions, conditions) || movement != 0;
    out.writeBit(hasInitial);
    if (hasInitial) {
      measure(cells, Changelist.UNPREDICTED, 0);
      writeMovement(out, cells, movement);
      changes.write(out, cells, Changelist.UNPREDICTED);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Only an actor that never had relations has NONE itself.
  private void writeChanges(
      BitWriter out, Cells cells, long key, Connection connection, long baseline, int base) {
    int conditions = BunchKey.conditions(key);
    int unsettled = BunchKey.unsettled(key);
    int movement = 0;
    boolean hasRate = false;
    if (seesMovement(cells, conditions)) {
      boolean isNew = Changelist.lacksBaseline(cells, StateLayout.LOCATION, unsettled, baseline);
      movement = isNew ? ALL_MOVEMENT : movementSince(cells, baseline);
      hasRate = baseline == 0 ? hasRate(cells) : isNew || cells.rateChangedAt() > baseline;
    }
    int view = View.bitsOf(cells, conditions);
    boolean hasView =
        baseline == 0
            ? view != 0
            : unsettled != 0 || cells.wasResetAfter(StateLayout.LOCATION, baseline);
    boolean hasRelations =
        baseline == 0
            ? cells.actorRow().relations() != Relations.NONE
            : cells.relationsChangedAt() > baseline;
    boolean hasFields = changes.pickChanged(cells, conditions, unsettled, baseline);
    boolean hasMore =
        components.start(key, connection, baseline) || hasFields || hasView || hasRelations;
    if (baseline > 0 && movement == 0 && !hasMore) {
      return; // The hidden rate alone is no reason for an update.
    }
    measure(cells, base, world.tick() - baseline);
    hasMore |= hasRate;
    if (base != Changelist.UNPREDICTED) {
      boolean asExpected = movement == 1 && !hasMore && (errors[0] | errors[1] | errors[2]) == 0;
      out.writeBit(!asExpected);
      if (asExpected) {
        world.costs().fieldEncoded(cells.layout(), StateLayout.LOCATION, 1);
        return;
      }
    }
    writeMovement(out, cells, movement);
    out.writeBit(hasMore);
    if (!hasMore) {
      return;
    }
    out.writeBit(hasFields);
    if (hasFields) {
      changes.write(out, cells, base);
    }
    if (hasRate) {
      int start = out.bitLength();
      Extra.RATE.write(out);
      Residuals.writeRate(
          out, cells.array()[RATE], cells.array()[RATE + 1], cells.array()[RATE + 2]);
      world.costs().fieldEncoded(cells.layout(), StateLayout.LOCATION, out.bitLength() - start);
    }
    if (hasView) {
      Extra.VIEW.write(out);
      out.writeBits(view, 3);
    }
    if (hasRelations) {
      Extra.RELATIONS.write(out);
      cells.actorRow().relations().write(out);
    }
    components.writeExtras(out, connection);
    out.writeBit(false);
    components.writeChanges(out, connection, base);
  }

  /** Works out the {@link #errors} of the movement. With no baseline they are its values. */
  private void measure(Cells cells, int base, long ticks) {
    long[] now = cells.array();
    if (base == Changelist.UNPREDICTED) {
      System.arraycopy(now, Cells.COLUMNS, errors, 0, errors.length);
      return;
    }
    long[] ring = log.ring();
    for (int word = 0; word < errors.length; word++) {
      errors[word] = now[Cells.COLUMNS + word] - ring[base + word];
    }
    long micros = snapshots.timeMicros() - log.microsAt(world.tick() - ticks);
    double scale = world.precision().velocityScale();
    for (int axis = 0; axis < AXES; axis++) {
      errors[axis] -= Motion.travel(ring, base, now, Cells.COLUMNS, axis, ticks, micros, scale);
    }
  }

  private void writeMovement(BitWriter out, Cells cells, int fields) {
    out.writeBits(fields == ALL_MOVEMENT ? 0 : fields << 1 | 1, fields == ALL_MOVEMENT ? 1 : 4);
    for (int left = fields; left != 0; left &= left - 1) {
      int field = Integer.numberOfTrailingZeros(left);
      int start = out.bitLength();
      Residuals.writeVector(
          out, errors[field * AXES], errors[field * AXES + 1], errors[field * AXES + 2]);
      world.costs().fieldEncoded(cells.layout(), field, out.bitLength() - start);
    }
  }

  /** Returns a bit for each field of movement that changed after a tick. */
  private static int movementSince(Cells cells, long tick) {
    return (cells.changedAt(StateLayout.LOCATION) > tick ? 1 : 0)
        | (cells.changedAt(StateLayout.ROTATION) > tick ? 2 : 0)
        | (cells.changedAt(StateLayout.VELOCITY) > tick ? 4 : 0);
  }

  private static boolean seesMovement(Cells cells, int conditions) {
    return cells.permits(conditions, StateLayout.LOCATION);
  }

  private static boolean hasRate(Cells cells) {
    return (cells.array()[RATE] | cells.array()[RATE + 1] | cells.array()[RATE + 2]) != 0;
  }
}
