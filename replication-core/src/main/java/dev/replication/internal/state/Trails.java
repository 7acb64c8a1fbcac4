package dev.replication.internal.state;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The recent locations of the actors in {@link Courses} that keep to no line, in whole steps of the
 * precision. Each has a numbered <em>trail</em>, from which its updates are encoded and its shadow
 * catches up, so that a step needs no visit to the actor.
 */
public final class Trails {
  /** In place of a trail's number. */
  public static final int NONE = -1;

  /** After this many equal steps, a line is the cheaper guess again. */
  private static final int STRAIGHT_TICKS = 16;

  private static final int TICKS = StateHistory.WINDOW_TICKS;

  /** An array for each recent tick, so that a flush writes one and reads few. */
  private final long[][] locations = new long[TICKS][0];

  // By trail.
  private long[] startTicks = new long[0];
  private long[] quietSince = new long[0];
  private byte[] straightTicks = new byte[0];

  /** How far it may yet go without being reported, in the units of its locations. */
  private long[] leeways = new long[0];

  private final IntArrayList free = new IntArrayList();
  private final long[] row = new long[StateLayout.MAX_COLUMNS];
  private int count;
  private int[] trailOfActor = new int[0];

  /** The actors that have one. Unlike an array by actor, this stays in the cache. */
  private final SlotSet owners = new SlotSet();

  Trails() {}

  /** Returns an actor's trail, or {@link #NONE}. */
  public int of(int actorIndex) {
    return owners.contains(actorIndex) ? trailOfActor[actorIndex] : NONE;
  }

  /** Returns the tick at which a trail began. Only those that can be baselines are kept. */
  public long startTick(int trail) {
    return startTicks[trail];
  }

  /**
   * Returns the oldest baseline with which only the location needs sending, or a tick that never
   * comes.
   */
  public long quietSince(int trail) {
    return quietSince[trail];
  }

  /** Returns where a trail was along an axis. */
  public long at(int trail, long tick, int axis) {
    return locationsAt(tick)[trail * StateLayout.AXES + axis];
  }

  void start(int actorIndex, long[] location, long tick) {
    int trail = free.isEmpty() ? newTrail() : free.popInt();
    if (actorIndex >= trailOfActor.length) {
      trailOfActor = Arrays.copyOf(trailOfActor, NetworkObjectList.capacityFor(actorIndex));
    }
    trailOfActor[actorIndex] = trail;
    owners.add(actorIndex);
    startTicks[trail] = tick;
    straightTicks[trail] = 0;
    leeways[trail] = 0;
    System.arraycopy(location, 0, locationsAt(tick), trail * StateLayout.AXES, StateLayout.AXES);
  }

  /** Frees an actor's trail, if it has one. */
  void end(int actorIndex) {
    int trail = of(actorIndex);
    if (trail != NONE) {
      free.add(trail);
      owners.remove(actorIndex);
    }
  }

  void setQuietSince(int trail, long tick) {
    quietSince[trail] = tick;
  }

  void setLeeway(int trail, long distance) {
    leeways[trail] = distance;
  }

  boolean isOutOfLeeway(int trail) {
    return leeways[trail] < 0;
  }

  /** Adds a tick, or returns false if the actor has stopped, found a line or gone too far out. */
  boolean extend(int trail, long tick, Movement place, MovementPrecision precision) {
    long x = precision.quantize(place.x());
    long y = precision.quantize(place.y());
    long z = precision.quantize(place.z());
    int at = trail * StateLayout.AXES;
    long[] last = locationsAt(tick - 1);
    long[] before = locationsAt(tick - 2);
    long dx = x - last[at];
    long dy = y - last[at + 1];
    long dz = z - last[at + 2];
    long bend =
        (last[at] - before[at] - dx)
            | (last[at + 1] - before[at + 1] - dy)
            | (last[at + 2] - before[at + 2] - dz);
    straightTicks[trail] = (byte) (bend == 0 ? straightTicks[trail] + 1 : 0);
    if ((dx | dy | dz) == 0
        || straightTicks[trail] >= STRAIGHT_TICKS
        || !MovementPrecision.isExact(x, y, z)) {
      return false;
    }
    leeways[trail] -= Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
    long[] now = locationsAt(tick);
    now[at] = x;
    now[at + 1] = y;
    now[at + 2] = z;
    return true;
  }

  /** Returns whether a place is where a trail is at a tick. */
  boolean isAt(int trail, long tick, Movement place, MovementPrecision precision) {
    return precision.quantize(place.x()) == at(trail, tick, 0)
        && precision.quantize(place.y()) == at(trail, tick, 1)
        && precision.quantize(place.z()) == at(trail, tick, 2);
  }

  /** Gives a shadow those of its trail's steps up to a tick that may still be baselines. */
  void catchUp(int trail, ActorShadow shadow, long until) {
    StateHistory history = shadow.history;
    if (history != null) {
      shadow.copyColumns(row);
      for (long tick = Math.max(shadow.lastChangedAt, until - TICKS) + 1; tick <= until; tick++) {
        read(trail, tick, row);
        history.record(tick, row);
      }
    }
    read(trail, until, shadow.words);
    shadow.stamp(StateLayout.LOCATION, until);
    shadow.lastChangedAt = until;
  }

  private void read(int trail, long tick, long[] into) {
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      into[axis] = at(trail, tick, axis);
    }
  }

  private long[] locationsAt(long tick) {
    return locations[(int) tick & (TICKS - 1)];
  }

  private int newTrail() {
    if (count == startTicks.length) {
      int capacity = count + count / 4 + 16;
      startTicks = Arrays.copyOf(startTicks, capacity);
      quietSince = Arrays.copyOf(quietSince, capacity);
      straightTicks = Arrays.copyOf(straightTicks, capacity);
      leeways = Arrays.copyOf(leeways, capacity);
      Arrays.setAll(locations, tick -> Arrays.copyOf(locations[tick], capacity * StateLayout.AXES));
    }
    return count++;
  }
}
