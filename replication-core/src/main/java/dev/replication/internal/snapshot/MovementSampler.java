package dev.replication.internal.snapshot;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.util.Objects;

/** Rounds an actor's movement into its row, and follows its {@link Pace}. */
final class MovementSampler {
  private static final int AXES = StateLayout.AXES;

  private final World world;
  private final long[] words = new long[StateLayout.MOVEMENT_WORDS];
  private final double[] step = new double[AXES];
  private final double[] velocity = new double[AXES];

  /** The actors that have a hidden rate. */
  private final IndexSet coasting = new IndexSet();

  /** Those of them that have moved in this frame. */
  private final IndexSet moved = new IndexSet();

  MovementSampler(World world) {
    this.world = world;
  }

  /** Returns whether the movement has changed by a step or more. */
  boolean sample(ActorState actor, ActorRow row, boolean first, long timeMicros) {
    actor.movement().quantize(world.precision(), words);
    for (int axis = 0; axis < AXES; axis++) {
      step[axis] = (double) words[axis] - row.movement(StateLayout.LOCATION, axis);
    }
    boolean changed = store(row, StateLayout.ROTATION, first);
    changed |= store(row, StateLayout.VELOCITY, first);
    if (!store(row, StateLayout.LOCATION, first)) {
      return changed;
    }
    if (!first) {
      followPace(actor, row, timeMicros);
    }
    return true;
  }

  void forgetStaleRates(Snapshots snapshots) {
    for (int index = coasting.next(0); index >= 0; index = coasting.next(index + 1)) {
      if (!moved.remove(index)) {
        Pace pace = Objects.requireNonNull(snapshots.at(index).pace);
        pace.stopIfOverdue(world.tick());
        coasting.set(index, pace.hasRate());
      }
    }
  }

  void forget(ActorState actor) {
    coasting.remove(actor.index());
    moved.remove(actor.index());
  }

  private void followPace(ActorState actor, ActorRow row, long timeMicros) {
    if (row.pace == null) {
      row.pace = new Pace(timeMicros, world.tick());
    }
    for (int axis = 0; axis < AXES; axis++) {
      velocity[axis] =
          words[StateLayout.VELOCITY * AXES + axis] * world.precision().velocityScale();
    }
    row.pace.moved(step, velocity, timeMicros, world.tick());
    if (row.pace.hasRate()) {
      coasting.add(actor.index());
      moved.add(actor.index());
    }
  }

  private boolean store(ActorRow row, int field, boolean first) {
    long[] kept = row.table.movement;
    int at = row.index * StateLayout.MOVEMENT_WORDS + field * AXES;
    long x = words[field * AXES];
    long y = words[field * AXES + 1];
    long z = words[field * AXES + 2];
    if (((kept[at] ^ x) | (kept[at + 1] ^ y) | (kept[at + 2] ^ z)) == 0) {
      return false;
    }
    if (!first) {
      row.setStamp(Row.FIRST_FIELD + field, world.tick());
      if (!Motion.isPredictable(x, y, z)
          || !Motion.isPredictable(kept[at], kept[at + 1], kept[at + 2])) {
        row.setStamp(Row.UNPREDICTABLE, world.tick());
      }
    }
    kept[at] = x;
    kept[at + 1] = y;
    kept[at + 2] = z;
    return true;
  }
}
