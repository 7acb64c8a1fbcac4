package dev.replication.internal.interest;

import java.util.ArrayList;
import java.util.List;

/**
 * Notices when an actor comes into or goes out of a viewer's range, for the actors whose cull
 * distances round up to one power of two. No game code runs in here.
 *
 * <p>Testing every nearby pair in every flush would mostly repeat the last answer. So this keeps
 * Verlet lists, as particle simulations do. Each actor and viewer has a <em>grid position</em>,
 * which is brought up to date only when it is off by more than a margin. The distance between two
 * grid positions is thus right to within two margins, and puts the pair in a {@link Zone}:
 *
 * <pre>
 * viewer         INSIDE         |       BORDER       |   OUTSIDE
 *   o---------------------------|---------+----------|-------------
 *                        - 2 margins    cull    + 2 margins
 * </pre>
 *
 * <p>Only the pairs of the border are tested in each flush. Zones are worked out again when a grid
 * position changes, which takes one search of the other grid. An actor far from all viewers costs
 * nothing while it rests. Whenever a pair changes sides, it is queued for {@link RelevancyRule}.
 */
final class RangeTier {
  /** What two grid positions say about whether an actor is in a viewer's range. */
  enum Zone {
    INSIDE,
    BORDER,
    OUTSIDE
  }

  /** A wider margin updates grid positions less often, but puts more pairs on the border. */
  static final double MARGIN_SHARE = 1.0 / 32;

  private static final int SMALLEST_EXPONENT = -10;

  /** Past this a search could overflow, so the grids have a single cell. */
  private static final int LARGEST_GRID_EXPONENT = 500;

  final int exponent;
  private final double margin;
  private final double borderHalfWidth;
  private final SpatialHash<TrackedActor> actorGrid;
  private final SpatialHash<TrackedViewer> viewerGrid;
  private final List<TrackedViewer> viewers = new ArrayList<>();
  private double searchRadius;
  private int actorCount;

  RangeTier(int exponent) {
    this.exponent = exponent;
    margin = Math.scalb(MARGIN_SHARE, exponent);
    borderHalfWidth = 2.001 * margin; // A little more, so that rounding does not matter.
    double range =
        exponent > LARGEST_GRID_EXPONENT ? Double.POSITIVE_INFINITY : Math.scalb(1.0, exponent);
    actorGrid = new SpatialHash<>(range / 2);
    viewerGrid = new SpatialHash<>(range * 2); // Viewers are few, so small cells would be empty.
  }

  /** Returns the exponent of the power of two that is above a cull distance. */
  static int exponentFor(double cullDistance) {
    return Math.max(SMALLEST_EXPONENT, Math.getExponent(cullDistance) + 1);
  }

  /** Takes in an actor, and has it judged for every viewer in range. */
  void add(TrackedActor actor, Point position) {
    actorCount++;
    searchRadius = Math.max(searchRadius, actor.cullDistance + borderHalfWidth);
    actorGrid.add(actor, position);
    List<TrackedViewer> near = viewerGrid.near(actor, actor, searchRadius);
    for (int i = 0; i < near.size(); i++) {
      near.get(i).enter(actor, zone(actor, near.get(i)), false);
    }
  }

  void remove(TrackedActor actor) {
    actorCount--;
    actorGrid.remove(actor);
    List<TrackedViewer> near = viewerGrid.near(actor, actor, searchRadius);
    for (int i = 0; i < near.size(); i++) {
      near.get(i).leave(actor, zone(actor, near.get(i)));
    }
  }

  /** Gives an actor a new grid position. */
  void move(TrackedActor actor, Point position) {
    List<TrackedViewer> near = viewerGrid.near(actor, position, searchRadius);
    for (int i = 0; i < near.size(); i++) {
      TrackedViewer viewer = near.get(i);
      Zone before = zone(actor, viewer);
      Zone after = zone(position.distanceTo(viewer), actor.cullDistance);
      if (before != after) {
        viewer.enter(actor, after, viewer.leave(actor, before));
      }
    }
    actorGrid.move(actor, position);
  }

  /** Takes in a viewer, and has all judged that is in its range. */
  void addViewer(Viewer added) {
    TrackedViewer viewer = new TrackedViewer(added);
    viewers.add(viewer);
    viewerGrid.add(viewer, added.eye);
    for (TrackedActor actor : actorGrid.near(viewer, viewer, searchRadius)) {
      viewer.enter(actor, zone(actor, viewer), false);
    }
  }

  void removeViewers(ConnectionView view) {
    for (int i = viewers.size() - 1; i >= 0; i--) {
      if (viewers.get(i).viewer.view == view) {
        viewerGrid.remove(viewers.remove(i));
      }
    }
  }

  /** Tests the borders and follows the viewers, once the actors' grid positions are good. */
  void update() {
    for (int i = 0; actorCount > 0 && i < viewers.size(); i++) {
      TrackedViewer viewer = viewers.get(i);
      viewer.testBorder();
      if (viewer.distanceTo(viewer.viewer.eye) > margin) {
        moveViewer(viewer, viewer.viewer.eye);
      }
    }
  }

  /** Gives a viewer a new grid position. Its border has just been tested, and is built anew. */
  private void moveViewer(TrackedViewer viewer, Point position) {
    viewer.clearBorder();
    List<TrackedActor> near = actorGrid.near(viewer, position, searchRadius);
    for (int i = 0; i < near.size(); i++) {
      TrackedActor actor = near.get(i);
      viewer.enter(actor, zone(actor, position), viewer.isInRange(actor, zone(actor, viewer)));
    }
    viewerGrid.move(viewer, position);
  }

  private Zone zone(TrackedActor actor, Point viewer) {
    return zone(actor.distanceTo(viewer), actor.cullDistance);
  }

  private Zone zone(double distance, double cullDistance) {
    double beyond = distance - cullDistance;
    if (beyond > borderHalfWidth) {
      return Zone.OUTSIDE;
    }
    return beyond < -borderHalfWidth ? Zone.INSIDE : Zone.BORDER;
  }
}
