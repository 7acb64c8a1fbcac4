package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Movement;
import java.util.Arrays;

/** Where each actor was when it was last put into the grid, and with which cull distance. */
final class Anchors {
  private static final int X = 0;
  private static final int Y = 1;
  private static final int Z = 2;
  private static final int CULL = 3;
  private static final int STRIDE = 4;

  private double[] rows = new double[0];
  private int[] placeInCell = new int[0];

  /** Anchors an actor where it is now. */
  void drop(ActorState actor, double cullDistance) {
    int index = actor.index();
    if (index >= placeInCell.length) {
      placeInCell = Arrays.copyOf(placeInCell, ActorTable.capacityFor(index));
      rows = Arrays.copyOf(rows, placeInCell.length * STRIDE);
    }
    Movement place = actor.movement();
    rows[index * STRIDE + X] = place.x();
    rows[index * STRIDE + Y] = place.y();
    rows[index * STRIDE + Z] = place.z();
    rows[index * STRIDE + CULL] = cullDistance;
  }

  void read(int index, Point into) {
    int row = index * STRIDE;
    into.set(rows[row + X], rows[row + Y], rows[row + Z]);
  }

  double cullDistance(int index) {
    return rows[index * STRIDE + CULL];
  }

  double squaredDistance(int index, Point from) {
    int row = index * STRIDE;
    return from.squaredDistanceTo(rows[row + X], rows[row + Y], rows[row + Z]);
  }

  /** Returns the square of how far an actor is from its anchor. */
  double squaredDrift(ActorState actor) {
    int row = actor.index() * STRIDE;
    Movement place = actor.movement();
    double dx = place.x() - rows[row + X];
    double dy = place.y() - rows[row + Y];
    double dz = place.z() - rows[row + Z];
    return dx * dx + dy * dy + dz * dz;
  }

  int placeInCell(int index) {
    return placeInCell[index];
  }

  void setPlaceInCell(int index, int place) {
    placeInCell[index] = place;
  }
}
