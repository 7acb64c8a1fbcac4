package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Movement;
import java.util.Arrays;

/**
 * One viewer in one {@link RangeTier}: its anchor, and its rim, which is the actors so near the
 * edge of their range that anchors cannot tell which side they are on.
 */
final class Sight {
  final Viewer viewer;
  final Point anchor = new Point();

  private int[] indexes = new int[0];
  private Movement[] places = new Movement[0];
  private double[] ranges = new double[0];
  private boolean[] inRange = new boolean[0];
  private int rimSize;

  Sight(Viewer viewer) {
    this.viewer = viewer;
  }

  void ask(int index) {
    viewer.watcher.toAsk.add(index);
  }

  /** Measures the rim, and has each actor judged that has crossed the edge. */
  void checkRim() {
    for (int i = 0; i < rimSize; i++) {
      if (viewer.reaches(places[i], ranges[i]) != inRange[i]) {
        inRange[i] = !inRange[i];
        ask(indexes[i]);
      }
    }
  }

  /** Puts an actor on the rim, and returns whether it is in range. */
  boolean addToRim(ActorState actor, double range) {
    if (rimSize == indexes.length) {
      int capacity = rimSize + rimSize / 2 + 8;
      indexes = Arrays.copyOf(indexes, capacity);
      places = Arrays.copyOf(places, capacity);
      ranges = Arrays.copyOf(ranges, capacity);
      inRange = Arrays.copyOf(inRange, capacity);
    }
    indexes[rimSize] = actor.index();
    places[rimSize] = actor.movement();
    ranges[rimSize] = range;
    inRange[rimSize] = viewer.reaches(actor.movement(), range);
    return inRange[rimSize++];
  }

  /** Takes an actor off the rim, and returns whether it was last found in range. */
  boolean removeFromRim(int index) {
    int i = 0;
    while (indexes[i] != index) {
      i++;
    }
    boolean wasInRange = inRange[i];
    rimSize--;
    indexes[i] = indexes[rimSize];
    places[i] = places[rimSize];
    ranges[i] = ranges[rimSize];
    inRange[i] = inRange[rimSize];
    return wasInRange;
  }

  void clearRim() {
    rimSize = 0;
  }
}
