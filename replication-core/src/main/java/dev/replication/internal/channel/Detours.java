package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.ActorShadow;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.StateLayout;
import dev.replication.internal.state.Trails;
import dev.replication.internal.state.World;
import java.util.Arrays;
import java.util.Objects;

/**
 * Writes the bunches of movers that are not where a connection predicts them, with no visit to the
 * actor. Until a turn or another change is acknowledged, only the error of the location differs
 * from one bunch to the next, so the rest is kept from the last. On a line that error grows by the
 * same amount in each tick; otherwise it follows from the mover's trail.
 */
final class Detours {
  // A row: whom the bunch is for, which of their conditions matter, and which baselines give the
  // same prediction.
  private static final int KEY = 0;
  private static final int CONDITIONS_IN_USE = 1;
  private static final int OLDER = 2;
  private static final int BASELINE = 3;
  private static final int LAST_BASELINE = 4;

  // The bits before and after the correction, each below a 1 that marks their end.
  private static final int HEAD = 5;
  private static final int TAIL = 6;

  // Vectors, unused with a trail: the error that tick 0 would have had, what each tick adds, and
  // the predicted step.
  private static final int ERROR = 7;
  private static final int DRIFT = ERROR + StateLayout.AXES;
  private static final int STEP = DRIFT + StateLayout.AXES;
  private static final int ROW = STEP + StateLayout.AXES;

  /** In place of a tail: the location is as predicted, and the head is the whole bunch. */
  private static final long NO_CORRECTION = 0;

  private static final int MAX_PART_BITS = 55;

  private final World world;
  private final Trails trails;

  // The rows used in this flush, and in the one before. Any older one is forgotten.
  private long[] current = new long[64 * ROW];
  private long[] previous = new long[64 * ROW];
  private int currentEnd;
  private int previousEnd;

  private final ActorMemos memos;

  private final long[] error = new long[StateLayout.AXES];
  private final long[] delta = new long[StateLayout.AXES];

  Detours(World world, ActorMemos memos) {
    this.memos = memos;
    this.world = world;
    trails = world.courses().trails();
  }

  /** Forgets the rows that have not been used since the call before. */
  void turnOver() {
    long[] spare = previous;
    previous = current;
    previousEnd = currentEnd;
    current = spare;
    currentEnd = 0;
  }

  /** Reads an actor's trail or else its row from the flush before, for a {@link Preloader}. */
  long preload(int actorIndex, long baseline) {
    int trail = trails.of(actorIndex);
    if (trail != Trails.NONE) {
      return trails.quietSince(trail)
          + trails.at(trail, world.tick(), 1)
          + trails.at(trail, baseline, 1)
          + trails.at(trail, baseline - 1, 1);
    }
    int row = Math.max(0, Math.min(memos.detour(actorIndex), previous.length - ROW));
    return previous[row] + previous[row + ROW / 2] + previous[row + ROW - 1];
  }

  /** Writes the bunch that {@link BunchWriter} would, or returns false if it does not follow. */
  boolean write(BitWriter out, long key, long baseline, long older) {
    int actorIndex = BunchKey.actorIndex(key);
    int trail = trails.of(actorIndex);
    if (trail != Trails.NONE && trails.quietSince(trail) <= older) {
      steer(out, trail, baseline, older);
      return true;
    }
    if (trail != Trails.NONE
        && trails.quietSince(trail) == older + 1
        && world.courses().fieldsJustSettled(actorIndex)) {
      hold(out, trail, baseline, older);
      return true;
    }
    int row = world.courses().isPredictable(actorIndex) ? find(actorIndex) : -1;
    if (row < 0
        || (BunchKey.conditions(key ^ current[row + KEY]) & current[row + CONDITIONS_IN_USE]) != 0
        || older < current[row + OLDER]
        || (trail != Trails.NONE && older < trails.startTick(trail))
        || baseline < current[row + BASELINE]
        || baseline > current[row + LAST_BASELINE]) {
      return false;
    }
    boolean exact =
        trail == Trails.NONE ? measureLine(row, baseline) : measureTrail(trail, baseline, older);
    if (exact != (current[row + TAIL] == NO_CORRECTION)) {
      return false;
    }
    writePart(out, current[row + HEAD]);
    if (!exact) {
      Extrapolation.writeCorrection(out, error, delta);
      writePart(out, current[row + TAIL]);
    }
    return true;
  }

  /**
   * Keeps a predicted bunch that has just been written for an actor on course.
   *
   * @param lastBaseline the newest baseline that would have given the same bits but the correction
   * @param start where the bunch begins; it ends where {@code bits} does
   */
  void keep(
      ActorState actor,
      long key,
      Extrapolation line,
      long lastBaseline,
      BitWriter bits,
      int start) {
    boolean exact = line.correctionEnd() == 0;
    int headEnd = exact ? bits.bitLength() : line.correctionStart();
    int tailStart = exact ? bits.bitLength() : line.correctionEnd();
    if (Math.max(headEnd - start, bits.bitLength() - tailStart) > MAX_PART_BITS) {
      return;
    }
    ActorShadow shadow = Objects.requireNonNull(actor.shadow());
    int row = newRow(actor.index());
    current[row + KEY] = key;
    current[row + CONDITIONS_IN_USE] =
        actor.allComponents().isEmpty() ? shadow.conditionsInUse() : -1;
    current[row + OLDER] = line.olderTick();
    current[row + BASELINE] = line.newerTick();
    current[row + LAST_BASELINE] = lastBaseline;

    current[row + HEAD] = part(bits, start, headEnd);
    current[row + TAIL] = exact ? NO_CORRECTION : part(bits, tailStart, bits.bitLength());
    if (trails.of(actor.index()) != Trails.NONE) {
      return;
    }

    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      long step = line.step(axis);
      long drift = world.courses().step(actor, axis) - step;
      current[row + ERROR + axis] =
          shadow.words()[axis] - line.predict(axis) - drift * world.tick();
      current[row + DRIFT + axis] = drift;
      current[row + STEP + axis] = step;
    }
  }

  /** Writes the bunch of an actor with a trail whose holder lacks nothing but its location. */
  private void steer(BitWriter out, int trail, long baseline, long older) {
    if (measureTrail(trail, baseline, older)) {
      BunchKind.AS_PREDICTED.write(out);
    } else {
      BunchKind.STEERED.write(out);
      Extrapolation.writeCorrection(out, error, delta);
    }
  }

  /** The same, if its other fields changed between the two baselines. */
  private void hold(BitWriter out, int trail, long baseline, long older) {
    boolean exact = measureTrail(trail, baseline, older);
    BunchKind.HELD.write(out);
    out.writeBit(!exact);
    if (!exact) {
      Extrapolation.writeCorrection(out, error, delta);
    }
  }

  /** Works out {@link #error} and {@link #delta}, and returns whether there is no error. */
  private boolean measureLine(int row, long baseline) {
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      error[axis] = current[row + ERROR + axis] + current[row + DRIFT + axis] * world.tick();
      delta[axis] = error[axis] + current[row + STEP + axis] * (world.tick() - baseline);
    }
    return (error[0] | error[1] | error[2]) == 0;
  }

  private boolean measureTrail(int trail, long baseline, long older) {
    long tick = world.tick();
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      long now = trails.at(trail, tick, axis);
      long known = trails.at(trail, baseline, axis);
      error[axis] =
          now
              - Extrapolation.predict(
                  trails.at(trail, older, axis), known, baseline - older, tick - baseline);
      delta[axis] = now - known;
    }
    return (error[0] | error[1] | error[2]) == 0;
  }

  /** Returns the place of an actor's row among the current ones, or -1. */
  private int find(int actorIndex) {
    int known = memos.detour(actorIndex);
    if (known == ActorMemos.NONE) {
      return -1;
    }
    if (known < currentEnd && BunchKey.actorIndex(current[known + KEY]) == actorIndex) {
      return known;
    }
    if (known >= previousEnd || BunchKey.actorIndex(previous[known + KEY]) != actorIndex) {
      return -1;
    }
    int row = newRow(actorIndex);
    System.arraycopy(previous, known, current, row, ROW);
    return row;
  }

  private int newRow(int actorIndex) {
    if (currentEnd == current.length) {
      current = Arrays.copyOf(current, 2 * currentEnd);
    }
    memos.setDetour(actorIndex, currentEnd);
    currentEnd += ROW;
    return currentEnd - ROW;
  }

  private static long part(BitWriter bits, int from, int until) {
    long mark = 1L << (until - from);
    return mark | (BitReader.peek(bits.array(), from) & (mark - 1));
  }

  private static void writePart(BitWriter out, long part) {
    out.writeBits(part, 63 - Long.numberOfLeadingZeros(part));
  }
}
