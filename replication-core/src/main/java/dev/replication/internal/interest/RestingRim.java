package dev.replication.internal.interest;

import java.util.List;

/**
 * The actors on a viewer's rim that stand still. They are sifted twice: the <em>wide</em> list has
 * those near the edge of their range as seen from the viewer's anchor, and the <em>narrow</em> one
 * those much nearer to it as seen from where the viewer was a moment ago. A step measures only
 * these few. An actor counts as on the side that it is on from where the viewer was last seen.
 */
final class RestingRim {
  /** A narrower list is quicker to measure, and has to be sifted again sooner. */
  private static final float NARROW_BAND = 1f / RangeTier.MARGINS_PER_RANGE / 8;

  private final Viewer viewer;
  private final double margin;

  /** Turns a length into units of the tier's range. */
  private final double scale;

  private final EdgeList wide = new EdgeList();
  private final EdgeList narrow = new EdgeList();
  private final Point anchor;
  private final Point narrowCenter = new Point();
  private final Point lastSeen = new Point();
  private final EdgeList.Offset from = new EdgeList.Offset();
  private final EdgeList.Offset to = new EdgeList.Offset();

  RestingRim(Viewer viewer, Point anchor, double range) {
    this.anchor = anchor;
    this.viewer = viewer;
    margin = range / RangeTier.MARGINS_PER_RANGE;
    scale = 1 / range;
  }

  /** Has each actor judged that has crossed the edge. The viewer must be within the margin. */
  void check() {
    if (lastSeen.isAt(viewer.eye)) {
      return;
    }
    from.set(lastSeen, anchor, scale);
    to.set(viewer.eye, anchor, scale);
    if (!isNarrowEnough()) {
      // Whatever has crossed the edge is within a step of it.
      double step = Math.sqrt(lastSeen.squaredDistanceTo(viewer.eye)) * scale;
      narrow.sift(wide, to, Math.max(NARROW_BAND, (float) step));
      narrowCenter.set(viewer.eye);
    }
    narrow.askCrossed(from, to, viewer);
    lastSeen.set(viewer.eye);
  }

  /**
   * Builds the rim anew from the cells around the anchor, which is where the viewer is. Has each
   * actor judged that has crossed the edge, or each in range if the viewer is new.
   */
  void rebuild(List<AnchorList> cells, boolean isNew) {
    wide.clear();
    narrow.clear();
    narrowCenter.set(anchor);
    double band =
        isNew
            ? Double.POSITIVE_INFINITY
            : Math.max(margin, Math.sqrt(anchor.squaredDistanceTo(lastSeen)));
    for (int i = 0; i < cells.size(); i++) {
      AnchorList cell = cells.get(i);
      for (int row = 0; row < cell.size(); row++) {
        if (cell.isNearEdge(row, anchor, band)) {
          if (isNew ? cell.isInRange(row, anchor) : cell.isCrossed(row, lastSeen, anchor)) {
            viewer.ask(cell.index(row));
          }
          add(cell, row);
        }
      }
    }
    lastSeen.set(anchor);
  }

  /** Takes in an actor, if it is near enough to the edge. */
  void add(AnchorList cell, int row) {
    if (cell.isNearEdge(row, anchor, margin)) {
      int added = wide.add(cell, row, anchor, scale);
      to.set(narrowCenter, anchor, scale);
      if (wide.isNearEdge(added, to, NARROW_BAND)) {
        narrow.add(wide, added);
      }
    }
  }

  /** Takes out an actor, if it is here. */
  void remove(int index, Point place, double cullDistance) {
    if (AnchorList.isNearEdge(anchor.squaredDistanceTo(place), cullDistance, margin)) {
      wide.removeActor(index);
      narrow.removeActor(index);
    }
  }

  boolean countsAsInRange(Point place, double cullDistance) {
    return lastSeen.reaches(place.x, place.y, place.z, cullDistance);
  }

  private boolean isNarrowEnough() {
    return narrowCenter.squaredDistanceTo(viewer.eye) * scale * scale <= NARROW_BAND * NARROW_BAND;
  }
}
