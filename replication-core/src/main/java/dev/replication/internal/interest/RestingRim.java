package dev.replication.internal.interest;

/**
 * The actors on a viewer's rim that stand still. They are sifted twice: the <em>wide</em> list has
 * those near the edge of their range as seen from the viewer's anchor, and the <em>narrow</em> one
 * those much nearer to it as seen from where the viewer was a moment ago. A step measures only
 * these few. An actor counts as on the side that it is on from where the viewer was last seen.
 */
final class RestingRim {
  /** A narrower list is quicker to measure, and has to be sifted again sooner. */
  private static final double NARROWING = 8;

  private final Viewer viewer;
  private final double wideBand;
  private final double narrowBand;
  private final AnchorList wide = new AnchorList();
  private final AnchorList narrow = new AnchorList();
  private final Point anchor;
  private final Point narrowCenter = new Point();
  private final Point lastSeen = new Point();

  RestingRim(Viewer viewer, Point anchor, double margin) {
    this.anchor = anchor;
    this.viewer = viewer;
    wideBand = margin;
    narrowBand = margin / NARROWING;
  }

  /** Has each actor judged that has crossed the edge. The viewer must be within the margin. */
  void check() {
    if (lastSeen.isAt(viewer.eye)) {
      return;
    }
    if (narrowCenter.squaredDistanceTo(viewer.eye) <= narrowBand * narrowBand) {
      for (int row = 0; row < narrow.size(); row++) {
        askIfCrossed(narrow, row);
      }
    } else {
      siftAgain();
    }
    lastSeen.set(viewer.eye);
  }

  /** Empties the rim, which is about to be built anew around where the viewer is. */
  void beginRebuild() {
    wide.clear();
    narrow.clear();
    narrowCenter.set(viewer.eye);
  }

  /** Has an actor judged during a rebuild, if it has crossed the edge or the viewer is new. */
  void measure(AnchorList cell, int row, boolean wasAnchored) {
    if (wasAnchored) {
      askIfCrossed(cell, row);
    } else if (cell.isInRange(row, viewer.eye)) {
      viewer.ask(cell.index(row));
    }
  }

  void endRebuild() {
    lastSeen.set(viewer.eye);
  }

  /** Takes in an actor that is on the rim by its zone, if it is near enough to the edge. */
  void add(AnchorList cell, int row) {
    if (cell.isNearEdge(row, anchor, wideBand)) {
      wide.add(cell, row);
      if (cell.isNearEdge(row, narrowCenter, narrowBand)) {
        narrow.add(cell, row);
      }
    }
  }

  /** Takes out an actor, if it is here. */
  void remove(int index) {
    wide.removeActor(index);
    narrow.removeActor(index);
  }

  boolean countsAsInRange(Point place, double cullDistance) {
    return lastSeen.reaches(place.x, place.y, place.z, cullDistance);
  }

  long preload() {
    return (long) (narrowCenter.x + lastSeen.x) + narrow.size() + wide.size();
  }

  long preloadRows() {
    return narrow.preload();
  }

  private void siftAgain() {
    narrow.clear();
    narrowCenter.set(viewer.eye);
    double band = narrowBand + Math.sqrt(narrowCenter.squaredDistanceTo(lastSeen));
    for (int row = 0; row < wide.size(); row++) {
      if (wide.isNearEdge(row, narrowCenter, band)) {
        askIfCrossed(wide, row);
        if (wide.isNearEdge(row, narrowCenter, narrowBand)) {
          narrow.add(wide, row);
        }
      }
    }
  }

  private void askIfCrossed(AnchorList list, int row) {
    if (list.isCrossed(row, lastSeen, viewer.eye)) {
      viewer.ask(list.index(row));
    }
  }
}
