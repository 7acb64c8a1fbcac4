package dev.replication.internal.interest;

import java.util.Arrays;

/**
 * The actors on a viewer's rim that stand still. One can only cross the edge once the viewer has
 * gone as far as it is from that edge, so each is measured again only when the viewer's odometer
 * has run that far. The odometer counts in margins, which keeps it within a float.
 */
final class RestingRim {
  /** Up to here, a float is precise to far less than {@link #ROUNDING}. */
  private static final double MAX_ODOMETER = 1_024;

  private static final double ROUNDING = 0.001;

  private final Viewer viewer;
  private final double marginsPerUnit;
  private final AnchorList actors = new AnchorList();
  private float[] dueAt = new float[0];
  private boolean[] inRange = new boolean[0];
  private final Point lastSeen = new Point();
  private double odometer;

  RestingRim(Viewer viewer, double margin) {
    this.viewer = viewer;
    marginsPerUnit = 1 / margin;
  }

  /** Has each actor judged that has crossed the edge. */
  void check() {
    double squaredStep = lastSeen.squaredDistanceTo(viewer.x, viewer.y, viewer.z);
    if (lastSeen.x == viewer.x && lastSeen.y == viewer.y && lastSeen.z == viewer.z) {
      return;
    }
    lastSeen.set(viewer.x, viewer.y, viewer.z);
    odometer += Math.sqrt(squaredStep) * marginsPerUnit;
    float reading = (float) odometer;
    for (int row = nextDue(0, reading); row < actors.size(); row = nextDue(row + 1, reading)) {
      if (inRange[row] != measure(row)) {
        inRange[row] = !inRange[row];
        viewer.watcher.toAsk.add(actors.index(row));
      }
    }
  }

  /** Returns whether the odometer has run so far that the rim must be built anew. */
  boolean isWornOut() {
    return odometer > MAX_ODOMETER;
  }

  /** Takes in an actor, and returns whether it is in range. */
  boolean add(int index, Point place, double cullDistance) {
    int row = actors.add(index, place, cullDistance);
    if (row == dueAt.length) {
      dueAt = Arrays.copyOf(dueAt, row + row / 2 + 8);
      inRange = Arrays.copyOf(inRange, dueAt.length);
    }
    inRange[row] = measure(row);
    return inRange[row];
  }

  /** Takes out an actor that is here, and returns whether it was last found in range. */
  boolean remove(int index) {
    int row = 0;
    while (actors.index(row) != index) {
      row++;
    }
    boolean wasInRange = inRange[row];
    actors.remove(row);
    dueAt[row] = dueAt[actors.size()];
    inRange[row] = inRange[actors.size()];
    return wasInRange;
  }

  void clear() {
    actors.clear();
    lastSeen.set(viewer.x, viewer.y, viewer.z);
    odometer = 0;
  }

  private int nextDue(int from, float reading) {
    float[] due = dueAt;
    int size = actors.size();
    for (int row = from; row < size; row++) {
      if (due[row] <= reading) {
        return row;
      }
    }
    return size;
  }

  private boolean measure(int row) {
    double x = actors.x(row);
    double y = actors.y(row);
    double z = actors.z(row);
    double cull = actors.cullDistance(row);
    double slack = Math.abs(Math.sqrt(viewer.squaredDistanceTo(x, y, z)) - cull);
    dueAt[row] =
        Double.isFinite(slack) ? (float) (odometer + slack * marginsPerUnit - ROUNDING) : 0;
    return viewer.reaches(x, y, z, cull);
  }
}
