package dev.replication.internal.interest;

import dev.replication.internal.state.Movement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One viewer in one {@link RangeTier}: its anchor, and its rim, which is the actors so near the
 * edge of their range that anchors cannot tell which side they are on.
 */
final class Sight {
  final Viewer viewer;
  final Point anchor = new Point();

  private final AnchorList rim = new AnchorList();
  private boolean[] inRange = new boolean[0];

  /** Where each restless actor really is; null for one that stands on its anchor. */
  private @Nullable Movement[] places = new Movement[0];

  Sight(Viewer viewer) {
    this.viewer = viewer;
  }

  void ask(int index) {
    viewer.watcher.toAsk.add(index);
  }

  /** Measures the rim, and has each actor judged that has crossed the edge. */
  void checkRim() {
    for (int row = 0; row < rim.size(); row++) {
      if (measure(row) != inRange[row]) {
        inRange[row] = !inRange[row];
        ask(rim.index(row));
      }
    }
  }

  /** Puts an actor on the rim, and returns whether it is in range. */
  boolean addToRim(int index, Point actorAnchor, double cullDistance, @Nullable Movement place) {
    int row = rim.add(index, actorAnchor, cullDistance);
    if (row == places.length) {
      places = Arrays.copyOf(places, row + row / 2 + 8);
      inRange = Arrays.copyOf(inRange, places.length);
    }
    places[row] = place;
    inRange[row] = measure(row);
    return inRange[row];
  }

  /** Takes an actor off the rim, and returns whether it was last found in range. */
  boolean removeFromRim(int index) {
    int row = 0;
    while (rim.index(row) != index) {
      row++;
    }
    boolean wasInRange = inRange[row];
    rim.remove(row);
    places[row] = places[rim.size()];
    inRange[row] = inRange[rim.size()];
    return wasInRange;
  }

  void clearRim() {
    rim.clear();
  }

  private boolean measure(int row) {
    Movement place = places[row];
    return place == null
        ? viewer.reaches(rim.x(row), rim.y(row), rim.z(row), rim.cullDistance(row))
        : viewer.reaches(place, rim.cullDistance(row));
  }
}
