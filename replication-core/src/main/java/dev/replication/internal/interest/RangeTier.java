package dev.replication.internal.interest;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.List;

/**
 * Notices when an actor comes into or goes out of a viewer's range, for the actors whose cull
 * distances round up to one power of two.
 *
 * <p>Actors and viewers each have an anchor, which is moved only when they stray further than a
 * margin from it. The distance between two anchors puts a pair in a zone: surely in range, surely
 * out of it, or on the rim. Only pairs on the rim are ever measured, and zones are worked out only
 * when an anchor moves. Whenever the side that a pair is taken to be on changes, the pair is queued
 * for {@link RelevancyRule}. No game code runs in here.
 */
final class RangeTier {
  private enum Zone {
    IN,
    RIM,
    OUT
  }

  /** Which grid has an actor's anchor. */
  private enum Stance {
    ABSENT,
    RESTING,
    RESTLESS
  }

  private static final int SMALLEST_EXPONENT = -10;

  /** Past this, squares overflow, so all larger distances share one tier of a single cell. */
  private static final int BOUNDLESS_EXPONENT = 500;

  /** A wider margin moves anchors less often, but puts more pairs on the rim. */
  static final int MARGINS_PER_RANGE = 16;

  private final World world;
  private final Anchors anchors;

  private final boolean boundless;
  private final double range;
  private final double margin;
  private final double rimHalfWidth;
  private final CellGrid<AnchorList> restingGrid;
  private final CellGrid<AnchorList> restlessGrid;
  private final CellGrid<List<Sight>> sightGrid;
  private final List<Sight> sights = new ArrayList<>();
  private double reach;
  private int actorCount;

  private final Point from = new Point();
  private final Point to = new Point();
  private final List<AnchorList> nearActors = new ArrayList<>();
  private final List<List<Sight>> nearSights = new ArrayList<>();

  RangeTier(int number, World world, Anchors anchors) {
    this.world = world;
    this.anchors = anchors;

    int exponent = number + SMALLEST_EXPONENT;
    boundless = exponent == BOUNDLESS_EXPONENT;
    range = Math.scalb(1.0, exponent);
    margin = range / MARGINS_PER_RANGE;
    rimHalfWidth = 2.001 * margin; // Both ends may stray, and rounding must not matter.
    double cellSize = boundless ? Double.POSITIVE_INFINITY : range / 2;
    restingGrid = new CellGrid<>(cellSize, AnchorList::new);
    restlessGrid = new CellGrid<>(cellSize * 2, AnchorList::new);
    sightGrid = new CellGrid<>(cellSize * 4, ArrayList::new);
  }

  /** Returns the number, from zero, of the tier for a cull distance. */
  static int numberFor(double cullDistance) {
    int exponent = Math.getExponent(cullDistance) + 1;
    return Math.max(SMALLEST_EXPONENT, Math.min(BOUNDLESS_EXPONENT, exponent)) - SMALLEST_EXPONENT;
  }

  double squaredMargin() {
    return margin * margin;
  }

  /** Takes in an actor, and has it judged for every viewer in range. */
  void add(ActorState actor) {
    double cull = actor.cullDistance();
    reach = boundless ? 0 : Math.max(reach, cull + rimHalfWidth);
    actorCount++;
    to.set(actor.movement());
    enterCell(actor.index(), cull);
    rezoneViewers(actor.index(), cull, Stance.ABSENT, stanceOf(actor.index()));
  }

  void remove(int index) {
    actorCount--;
    anchors.read(index, from);
    rezoneViewers(index, anchors.cullDistance(index), stanceOf(index), Stance.ABSENT);
    leaveCell(index);
  }

  /** Moves an actor's anchor to where it is now. */
  void reanchor(ActorState actor) {
    int index = actor.index();
    double cull = anchors.cullDistance(index);
    anchors.read(index, from);
    to.set(actor.movement());
    Stance before = stanceOf(index);
    if (before == Stance.RESTLESS
        && anchors.restless.contains(index)
        && restlessGrid.keyAt(to.x, to.y) == restlessGrid.keyAt(from.x, from.y)) {
      anchors.moveWithinCell(index, to);
    } else {
      leaveCell(index);
      enterCell(index, cull);
    }
    rezoneViewers(index, cull, before, stanceOf(index));
  }

  /** Takes in a viewer, and has all judged that is in its range. */
  void addViewer(Viewer viewer) {
    Sight sight = new Sight(viewer, world, range);
    sights.add(sight);
    anchor(sight, false);
  }

  void removeViewers(ConnectionView view) {
    for (int i = sights.size() - 1; i >= 0; i--) {
      if (sights.get(i).viewer.view == view) {
        leaveCell(sights.remove(i));
      }
    }
  }

  /** Follows the viewers and measures their rims, after the actors' anchors have been moved. */
  void update() {
    for (int i = 0; actorCount > 0 && i < sights.size(); i++) {
      Sight sight = sights.get(i);
      sight.restless.check();
      if (sight.anchor.squaredDistanceTo(sight.viewer.eye) <= squaredMargin()) {
        sight.resting.check();
      } else {
        leaveCell(sight);
        anchor(sight, true);
      }
    }
  }

  /** Updates the viewers near an actor whose anchor was at {@code from} or is at {@code to}. */
  private void rezoneViewers(int index, double cull, Stance was, Stance is) {
    boolean wasAnchored = was != Stance.ABSENT;
    boolean isAnchored = is != Stance.ABSENT;
    sightGrid.findNear(wasAnchored ? from : to, isAnchored ? to : from, reach, nearSights);
    for (int c = 0; c < nearSights.size(); c++) {
      List<Sight> cell = nearSights.get(c);
      for (int i = 0; i < cell.size(); i++) {
        Sight sight = cell.get(i);
        boolean wasInRange =
            was == Stance.RESTLESS
                ? takeRestless(sight, index, cull)
                : wasAnchored && takeResting(sight, index, cull);
        boolean inRange =
            is == Stance.RESTLESS
                ? putRestless(sight, index, cull, sight.anchor.squaredDistanceTo(to))
                : isAnchored && putResting(sight, index, cull);
        if (inRange != wasInRange && isAnchored) {
          sight.viewer.ask(index);
        }
      }
    }
  }

  // These four take an actor off a viewer's rim or put it there, if that is where it belongs, and
  // return whether it counts as in range.

  private boolean takeRestless(Sight sight, int index, double cull) {
    Zone zone = zone(sight.anchor.squaredDistanceTo(from), cull);
    return zone == Zone.RIM ? sight.restless.remove(index) : zone == Zone.IN;
  }

  private boolean putRestless(Sight sight, int index, double cull, double squaredDistance) {
    Zone zone = zone(squaredDistance, cull);
    return zone == Zone.RIM ? sight.restless.add(index, cull) : zone == Zone.IN;
  }

  private boolean takeResting(Sight sight, int index, double cull) {
    sight.resting.remove(index, from, cull);
    return sight.resting.countsAsInRange(from, cull);
  }

  private boolean putResting(Sight sight, int index, double cull) {
    sight.resting.add(anchors.cellOf(index), anchors.rowOf(index));
    return sight.resting.countsAsInRange(to, cull);
  }

  /** Anchors a viewer where it is now, and builds its rim anew. The restless were just measured. */
  private void anchor(Sight sight, boolean wasAnchored) {
    Point anchor = sight.anchor;
    from.set(anchor);
    anchor.set(sight.viewer.eye);
    sightGrid.cell(sightGrid.keyAt(anchor.x, anchor.y)).add(sight);
    restingGrid.findNear(
        anchor, wasAnchored ? from : anchor, Math.max(0, reach - margin), nearActors);
    sight.resting.rebuild(nearActors, !wasAnchored);
    sight.restless.clear();
    restlessGrid.findNear(anchor, wasAnchored ? from : anchor, reach, nearActors);
    for (int i = 0; i < nearActors.size(); i++) {
      AnchorList cell = nearActors.get(i);
      for (int row = 0; row < cell.size(); row++) {
        rezoneRestless(sight, wasAnchored, cell, row);
      }
    }
  }

  /** Updates one restless actor for a viewer whose anchor was at {@code from}. */
  private void rezoneRestless(Sight sight, boolean wasAnchored, AnchorList cell, int row) {
    int index = cell.index(row);
    double cull = cell.cullDistance(row);
    Zone before = wasAnchored ? zone(cell.squaredDistance(row, from), cull) : Zone.OUT;
    boolean inRange = putRestless(sight, index, cull, cell.squaredDistance(row, sight.anchor));
    if (before != Zone.RIM && inRange != (before == Zone.IN)) {
      sight.viewer.ask(index);
    }
  }

  private Zone zone(double squaredDistance, double cull) {
    double outer = cull + rimHalfWidth;
    if (squaredDistance > outer * outer) {
      return Zone.OUT;
    }
    double inner = cull - rimHalfWidth;
    return inner > 0 && squaredDistance < inner * inner ? Zone.IN : Zone.RIM;
  }

  private Stance stanceOf(int index) {
    return anchors.anchoredRestless.contains(index) ? Stance.RESTLESS : Stance.RESTING;
  }

  /** Anchors an actor at {@code to}. */
  private void enterCell(int index, double cull) {
    anchors.anchoredRestless.set(index, anchors.restless.contains(index));
    CellGrid<AnchorList> grid = gridOf(index);
    anchors.add(index, grid.cell(grid.keyAt(to.x, to.y)), to, cull);
  }

  /** Takes out an actor that is anchored at {@code from}. */
  private void leaveCell(int index) {
    CellGrid<AnchorList> grid = gridOf(index);
    if (anchors.remove(index)) {
      grid.release(grid.keyAt(from.x, from.y));
    }
  }

  private CellGrid<AnchorList> gridOf(int index) {
    return stanceOf(index) == Stance.RESTLESS ? restlessGrid : restingGrid;
  }

  private void leaveCell(Sight sight) {
    long key = sightGrid.keyAt(sight.anchor.x, sight.anchor.y);
    List<Sight> cell = sightGrid.cell(key);
    cell.remove(sight);
    if (cell.isEmpty()) {
      sightGrid.release(key);
    }
  }
}
