package dev.replication.internal.interest;

import it.unimi.dsi.fastutil.ints.IntArrayList;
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

  private static final int IN_RANGE = Integer.MIN_VALUE;

  private final Viewer viewer;
  private final double marginsPerUnit;
  private final AnchorList actors = new AnchorList();

  /**
   * The bits of the reading at which each row is due, which sort as the floats do, and its side.
   */
  private int[] marks = new int[0];

  private final Point lastSeen = new Point();
  private double odometer;

  RestingRim(Viewer viewer, double margin) {
    this.viewer = viewer;
    marginsPerUnit = 1 / margin;
  }

  /** Has each actor judged that has crossed the edge. */
  void check(IntArrayList dueRows) {

    if (lastSeen.x == viewer.x && lastSeen.y == viewer.y && lastSeen.z == viewer.z) {
      return;
    }
    odometer +=
        Math.sqrt(lastSeen.squaredDistanceTo(viewer.x, viewer.y, viewer.z)) * marginsPerUnit;
    lastSeen.set(viewer.x, viewer.y, viewer.z);
    int count = findDue(dueRows);
    for (int i = 0; i < count; i++) {
      int row = dueRows.elements()[i];
      if (isInRange(row) != measure(row)) {
        viewer.ask(actors.index(row));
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
    if (row == marks.length) {
      marks = Arrays.copyOf(marks, row + row / 2 + 8);
    }
    return measure(row);
  }

  /** Takes out an actor that is here, and returns whether it was last found in range. */
  boolean remove(int index) {
    int row = 0;
    while (actors.index(row) != index) {
      row++;
    }
    boolean wasInRange = isInRange(row);
    actors.remove(row);
    marks[row] = marks[actors.size()];
    return wasInRange;
  }

  void clear() {
    actors.clear();
    lastSeen.set(viewer.x, viewer.y, viewer.z);
    odometer = 0;
  }

  /** Lists the rows without a branch, so that the cache misses of measuring them overlap. */
  private int findDue(IntArrayList dueRows) {
    dueRows.size(Math.max(dueRows.size(), actors.size()));
    int[] rows = dueRows.elements();
    int reading = Float.floatToRawIntBits((float) odometer);
    int count = 0;
    for (int row = 0; row < actors.size(); row++) {
      rows[count] = row;
      count += ((marks[row] & ~IN_RANGE) - reading - 1) >>> 31;
    }
    return count;
  }

  private boolean isInRange(int row) {
    return (marks[row] & IN_RANGE) != 0;
  }

  private boolean measure(int row) {
    double x = actors.x(row);
    double y = actors.y(row);
    double z = actors.z(row);
    double cull = actors.cullDistance(row);
    double slack = Math.abs(Math.sqrt(viewer.squaredDistanceTo(x, y, z)) - cull);
    double dueAt = odometer + slack * marginsPerUnit - ROUNDING;
    int dueBits = dueAt > 0 && Double.isFinite(slack) ? Float.floatToRawIntBits((float) dueAt) : 0;
    boolean inRange = viewer.reaches(x, y, z, cull);
    marks[row] = dueBits | ((inRange ? 1 : 0) << 31);
    return inRange;
  }
}
