package dev.replication.internal.interest;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Movement;
import dev.replication.internal.world.NetworkObjectList;
import java.util.Arrays;

/**
 * How far each restless actor may go before its anchor must move. This repeats the anchors in one
 * flat array, because every {@code setLocation} looks at it.
 */
final class Leashes {
  private static final int X = 0;
  private static final int Y = 1;
  private static final int Z = 2;
  private static final int SQUARED_LENGTH = 3;
  private static final int STRIDE = 4;

  private double[] rows = new double[0];

  /** Ties an actor to where it is now. */
  void tie(ActorState actor, double squaredLength) {
    int row = actor.index() * STRIDE;
    if (row >= rows.length) {
      rows = Arrays.copyOf(rows, NetworkObjectList.capacityFor(actor.index()) * STRIDE);
    }
    Movement place = actor.movement();
    rows[row + X] = place.x();
    rows[row + Y] = place.y();
    rows[row + Z] = place.z();
    rows[row + SQUARED_LENGTH] = squaredLength;
  }

  boolean hasStrayed(int index, Movement place) {
    return squaredDistance(index * STRIDE, place) > rows[index * STRIDE + SQUARED_LENGTH];
  }

  private double squaredDistance(int row, Movement place) {
    double dx = place.x() - rows[row + X];
    double dy = place.y() - rows[row + Y];
    double dz = place.z() - rows[row + Z];
    return dx * dx + dy * dy + dz * dz;
  }
}
