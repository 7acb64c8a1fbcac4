package dev.replication.internal.snapshot;

import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rounds an actor's movement into its {@link Cells}, and follows its {@link Pace}. */
final class MovementSampler {
  private static final int AXES = StateLayout.AXES;
  private static final int RATE = Cells.COLUMNS + StateLayout.RATE_COLUMN;

  private final World world;
  private final FrameLog log;
  private final long[] words = new long[StateLayout.MOVEMENT_WORDS];
  private final double[] step = new double[AXES];
  private final double[] velocity = new double[AXES];

  /** By actor index. An actor keeps its pace, but uses it only while it is among the coasting. */
  private @Nullable Pace[] paces = new Pace[0];

  /** The actors that move in a way that their velocity does not explain. */
  private final IndexSet coasting = new IndexSet();

  /** Those of them that have moved in this frame. */
  private final IndexSet moved = new IndexSet();

  MovementSampler(World world, FrameLog log) {
    this.world = world;
    this.log = log;
  }

  /** Fills new cells. */
  void start(ActorState actor, long[] cells) {
    actor.quantizeMovement(world.precision(), words);
    System.arraycopy(words, 0, cells, Cells.COLUMNS, words.length);
  }

  /** Returns whether the movement has changed by a step or more. */
  boolean sample(ActorState actor, long[] cells) {
    actor.quantizeMovement(world.precision(), words);
    for (int axis = 0; axis < AXES; axis++) {
      step[axis] = (double) words[axis] - cells[Cells.COLUMNS + axis];
    }
    long movedAt = Cells.changedAt(cells, Cells.actorAt(cells), StateLayout.LOCATION);
    boolean changed = store(cells, StateLayout.ROTATION);
    changed |= store(cells, StateLayout.VELOCITY);
    if (!store(cells, StateLayout.LOCATION)) {
      return changed;
    }
    if (movedAt < world.tick()) {
      followPace(actor.index(), cells, movedAt);
    }
    return true;
  }

  /**
   * Drops the rates of actors that have stopped, so that no newcomer learns where they came from.
   */
  void forgetStaleRates(Snapshots snapshots) {
    for (int index = coasting.next(0); index >= 0; index = coasting.next(index + 1)) {
      if (!moved.remove(index) && Objects.requireNonNull(paces[index]).isOverdue(world.tick())) {
        stopCoasting(index, snapshots.cellsAt(index));
      }
    }
  }

  void forget(int index) {
    coasting.remove(index);
    moved.remove(index);
    if (index < paces.length) {
      paces[index] = null;
    }
  }

  private void followPace(int index, long[] cells, long movedAt) {
    long tick = world.tick();
    double scale = world.precision().velocityScale();
    for (int axis = 0; axis < AXES; axis++) {
      velocity[axis] = words[StateLayout.VELOCITY * AXES + axis] * scale;
    }
    if (!log.knows(movedAt)
        || Pace.fits(step, velocity, (log.microsAt(tick) - log.microsAt(movedAt)) * 1e-6)) {
      stopCoasting(index, cells);
      return;
    }
    if (index >= paces.length) {
      paces = Arrays.copyOf(paces, NetworkObjectList.capacityFor(index));
    }
    Pace pace = paces[index];
    if (pace == null) {
      pace = new Pace();
      paces[index] = pace;
    }
    coasting.add(index);
    moved.add(index);
    pace.moved(step, velocity, tick - movedAt, tick);
    storeRate(cells, pace);
  }

  private void stopCoasting(int index, long[] cells) {
    if (coasting.remove(index)) {
      Pace pace = Objects.requireNonNull(paces[index]);
      pace.stop();
      storeRate(cells, pace);
    }
  }

  private void storeRate(long[] cells, Pace pace) {
    for (int axis = 0; axis < AXES; axis++) {
      if (cells[RATE + axis] != pace.rate(axis)) {
        cells[RATE + axis] = pace.rate(axis);
        cells[Cells.RATE] = world.tick();
      }
    }
  }

  private boolean store(long[] cells, int field) {
    int at = Cells.COLUMNS + field * AXES;
    long x = words[field * AXES];
    long y = words[field * AXES + 1];
    long z = words[field * AXES + 2];
    if (((cells[at] ^ x) | (cells[at + 1] ^ y) | (cells[at + 2] ^ z)) == 0) {
      return false;
    }
    Cells.stamp(cells, Cells.actorAt(cells), field, world.tick());
    if (!Motion.isPredictable(x, y, z)
        || !Motion.isPredictable(cells[at], cells[at + 1], cells[at + 2])) {
      cells[Cells.UNPREDICTABLE] = world.tick();
    }
    cells[at] = x;
    cells[at + 1] = y;
    cells[at + 2] = z;
    return true;
  }
}
