package dev.replication.internal.interest;

import dev.replication.internal.state.Movement;
import java.util.Arrays;

/** The actors on a viewer's rim that move, and so are measured in every flush. */
final class RestlessRim {
  private final Viewer viewer;
  private int[] indexes = new int[0];
  private Movement[] places = new Movement[0];
  private double[] cullDistances = new double[0];
  private boolean[] inRange = new boolean[0];
  private int size;

  RestlessRim(Viewer viewer) {
    this.viewer = viewer;
  }

  /** Has each actor judged that has crossed the edge. */
  void check() {
    for (int row = 0; row < size; row++) {
      if (inRange[row] != viewer.eye.reaches(places[row], cullDistances[row])) {
        inRange[row] = !inRange[row];
        viewer.ask(indexes[row]);
      }
    }
  }

  /** Takes in an actor, and returns whether it is in range. */
  boolean add(int index, Movement place, double cullDistance) {
    if (size == indexes.length) {
      indexes = Arrays.copyOf(indexes, size + size / 2 + 8);
      places = Arrays.copyOf(places, indexes.length);
      cullDistances = Arrays.copyOf(cullDistances, indexes.length);
      inRange = Arrays.copyOf(inRange, indexes.length);
    }
    indexes[size] = index;
    places[size] = place;
    cullDistances[size] = cullDistance;
    inRange[size] = viewer.eye.reaches(place, cullDistance);
    return inRange[size++];
  }

  /** Returns an actor's row, or -1. */
  int rowOf(int index) {
    int row = size - 1;
    while (row >= 0 && indexes[row] != index) {
      row--;
    }
    return row;
  }

  /** Takes out a row, and returns whether its actor was last found in range. */
  boolean remove(int row) {
    boolean wasInRange = inRange[row];
    size--;
    indexes[row] = indexes[size];
    places[row] = places[size];
    cullDistances[row] = cullDistances[size];
    inRange[row] = inRange[size];
    return wasInRange;
  }

  void clear() {
    size = 0;
  }

  long preload() {
    return size == 0
        ? 0
        : (long) (cullDistances[0] + cullDistances[size - 1]) + inRange.length + places.length;
  }

  long preloadPlaces() {
    return Movement.preload(places, 0, size);
  }
}
