package dev.replication.internal.interest;

import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.World;
import java.util.Arrays;

/** The actors on a viewer's rim that move, and so are measured in every flush. */
final class RestlessRim {
  private final Viewer viewer;
  private final NetworkObjectList actors;

  /** An actor's index, or its complement if it was last found out of range. */
  private int[] entries = new int[0];

  private double[] cullDistances = new double[0];
  private int size;

  RestlessRim(Viewer viewer, World world) {
    this.viewer = viewer;
    actors = world.objects();
  }

  /** Has each actor judged that has crossed the edge. */
  void check() {
    for (int row = 0; row < size; row++) {
      boolean wasInRange = entries[row] >= 0;
      if (wasInRange != isInRange(index(row), cullDistances[row])) {
        entries[row] = ~entries[row];
        viewer.ask(index(row));
      }
    }
  }

  /** Takes in an actor, and returns whether it is in range. */
  boolean add(int index, double cullDistance) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, size + size / 2 + 8);
      cullDistances = Arrays.copyOf(cullDistances, entries.length);
    }
    boolean inRange = isInRange(index, cullDistance);
    entries[size] = inRange ? index : ~index;
    cullDistances[size++] = cullDistance;
    return inRange;
  }

  /** Takes out an actor that is here, and returns whether it was last found in range. */
  boolean remove(int index) {
    int row = size - 1;
    while (index(row) != index) {
      row--;
    }
    boolean wasInRange = entries[row] >= 0;
    size--;
    entries[row] = entries[size];
    cullDistances[row] = cullDistances[size];
    return wasInRange;
  }

  void clear() {
    size = 0;
  }

  private int index(int row) {
    return entries[row] ^ (entries[row] >> 31);
  }

  private boolean isInRange(int index, double cullDistance) {
    return viewer.eye.reaches(actors.at(index).movement(), cullDistance);
  }
}
