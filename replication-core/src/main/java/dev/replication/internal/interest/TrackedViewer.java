package dev.replication.internal.interest;

import dev.replication.internal.interest.RangeTier.Zone;
import java.util.ArrayList;
import java.util.List;

/** A viewer in the grid of one {@link RangeTier}, with the actors that are in its border zone. */
final class TrackedViewer extends SpatialHash.Entry {
  final Viewer viewer;

  // The actors of the border, by the result of their last distance test.
  private final List<TrackedActor> inRange = new ArrayList<>();
  private final List<TrackedActor> outOfRange = new ArrayList<>();

  TrackedViewer(Viewer viewer) {
    this.viewer = viewer;
  }

  /** Tests each actor of the border, and has those judged whose result has changed. */
  void testBorder() {
    moveCrossed(inRange, outOfRange, true);
    moveCrossed(outOfRange, inRange, false);
  }

  void clearBorder() {
    inRange.clear();
    outOfRange.clear();
  }

  /** Takes an actor out of its zone, and returns whether it counted as in range there. */
  boolean leave(TrackedActor actor, Zone zone) {
    return zone == Zone.BORDER
        ? !outOfRange.remove(actor) && inRange.remove(actor)
        : zone == Zone.INSIDE;
  }

  /** Puts an actor in a zone, and has it judged if that takes it into range or out of it. */
  void enter(TrackedActor actor, Zone zone, boolean wasInRange) {
    boolean isInRange = isInRange(actor, zone);
    if (zone == Zone.BORDER) {
      (isInRange ? inRange : outOfRange).add(actor);
    }
    if (isInRange != wasInRange) {
      viewer.view.ask(actor.index);
    }
  }

  boolean isInRange(TrackedActor actor, Zone zone) {
    return zone == Zone.BORDER ? actor.isInRangeOf(viewer.eye) : zone == Zone.INSIDE;
  }

  private void moveCrossed(List<TrackedActor> from, List<TrackedActor> to, boolean wasInRange) {
    for (int i = from.size() - 1; i >= 0; i--) {
      TrackedActor actor = from.get(i);
      if (actor.isInRangeOf(viewer.eye) != wasInRange) {
        from.set(i, from.get(from.size() - 1));
        from.remove(from.size() - 1);
        to.add(actor);
        viewer.view.ask(actor.index);
      }
    }
  }
}
