package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Notices when an actor comes into or goes out of a viewer's range, for the actors whose cull
 * distances round up to one power of two.
 *
 * <p>Actors and viewers each have an anchor, which is moved only when they stray further than a
 * margin from it. The distance between two anchors puts a pair in a zone: surely in range, surely
 * out of it, or on the rim. Only pairs on the rim are measured in each flush, and zones are worked
 * out only when an anchor moves. Whenever the side that a pair is taken to be on changes, the pair
 * is queued for {@link RelevancyRule}. No game code runs in here.
 */
final class RangeTier {
  private enum Zone {
    IN,
    RIM,
    OUT
  }

  private static final int SMALLEST_EXPONENT = -10;

  /** Past this, squares overflow, so all larger distances share one tier of a single cell. */
  private static final int BOUNDLESS_EXPONENT = 500;

  /** A wider margin moves anchors less often, but puts more pairs on the rim. */
  private static final double MARGINS_PER_RANGE = 64;

  private final ActorTable actors;
  private final Anchors anchors;
  private final boolean boundless;
  private final double squaredMargin;
  private final double rimHalfWidth;
  private final CellGrid<IntArrayList> actorGrid;
  private final CellGrid<List<Sight>> sightGrid;
  private final List<Sight> sights = new ArrayList<>();
  private double reach;
  private int actorCount;

  private final Point from = new Point();
  private final Point to = new Point();
  private final List<IntArrayList> nearActors = new ArrayList<>();
  private final List<List<Sight>> nearSights = new ArrayList<>();

  RangeTier(int number, ActorTable actors, Anchors anchors) {
    this.actors = actors;
    this.anchors = anchors;
    int exponent = number + SMALLEST_EXPONENT;
    boundless = exponent == BOUNDLESS_EXPONENT;
    double range = Math.scalb(1.0, exponent);
    double margin = range / MARGINS_PER_RANGE;
    squaredMargin = margin * margin;
    rimHalfWidth = 2.001 * margin; // Both ends may stray, and rounding must not matter.
    double cellSize = boundless ? Double.POSITIVE_INFINITY : range / 2;
    actorGrid = new CellGrid<>(cellSize, () -> new IntArrayList(2));
    sightGrid = new CellGrid<>(cellSize * 4, ArrayList::new);
  }

  /** Returns the number, from zero, of the tier for a cull distance. */
  static int numberFor(double cullDistance) {
    int exponent = Math.getExponent(cullDistance) + 1;
    return Math.max(SMALLEST_EXPONENT, Math.min(BOUNDLESS_EXPONENT, exponent)) - SMALLEST_EXPONENT;
  }

  boolean hasStrayed(ActorState actor) {
    return anchors.squaredDrift(actor) > squaredMargin;
  }

  /** Takes in an actor, and has it judged for every viewer in range. */
  void add(ActorState actor) {
    double cull = actor.cullDistance();
    reach = boundless ? 0 : Math.max(reach, cull + rimHalfWidth);
    actorCount++;
    anchors.drop(actor, cull);
    anchors.read(actor.index(), to);
    enterCell(actor.index(), to);
    rezone(actor, false, true);
  }

  void remove(ActorState actor) {
    actorCount--;
    anchors.read(actor.index(), from);
    leaveCell(actor.index(), from);
    rezone(actor, true, false);
  }

  /** Moves an actor's anchor to where it is now. */
  void reanchor(ActorState actor) {
    int index = actor.index();
    anchors.read(index, from);
    anchors.drop(actor, anchors.cullDistance(index));
    anchors.read(index, to);
    if (actorGrid.keyAt(from.x, from.y) != actorGrid.keyAt(to.x, to.y)) {
      leaveCell(index, from);
      enterCell(index, to);
    }
    rezone(actor, true, true);
  }

  /** Takes in a viewer, and has all judged that is in its range. */
  void addViewer(Viewer viewer) {
    Sight sight = new Sight(viewer);
    sights.add(sight);
    anchor(sight, false);
  }

  void removeViewers(Watcher watcher) {
    for (int i = sights.size() - 1; i >= 0; i--) {
      if (sights.get(i).viewer.watcher == watcher) {
        leaveCell(sights.remove(i));
      }
    }
  }

  /** Follows the viewers and measures their rims, after the actors' anchors have been moved. */
  void update() {
    for (int i = 0; actorCount > 0 && i < sights.size(); i++) {
      Sight sight = sights.get(i);
      Viewer viewer = sight.viewer;
      sight.checkRim();
      if (sight.anchor.squaredDistanceTo(viewer.x, viewer.y, viewer.z) > squaredMargin) {
        leaveCell(sight);
        anchor(sight, true);
      }
    }
  }

  /** Updates the viewers near an actor whose anchor was at {@code from} or is at {@code to}. */
  private void rezone(ActorState actor, boolean wasAnchored, boolean isAnchored) {
    int index = actor.index();
    double cull = anchors.cullDistance(index);
    sightGrid.findNear(wasAnchored ? from : to, isAnchored ? to : from, reach, nearSights);
    for (int c = 0; c < nearSights.size(); c++) {
      List<Sight> cell = nearSights.get(c);
      for (int i = 0; i < cell.size(); i++) {
        Sight sight = cell.get(i);
        Zone before = wasAnchored ? zone(sight.anchor.squaredDistanceTo(from), cull) : Zone.OUT;
        Zone after = isAnchored ? zone(sight.anchor.squaredDistanceTo(to), cull) : Zone.OUT;
        if (before != after) {
          boolean wasInRange = before == Zone.RIM ? sight.removeFromRim(index) : before == Zone.IN;
          boolean inRange = after == Zone.RIM ? sight.addToRim(actor, cull) : after == Zone.IN;
          if (inRange != wasInRange && isAnchored) {
            sight.ask(index);
          }
        }
      }
    }
  }

  /** Anchors a viewer where it is now, and builds its rim anew. The old rim was just measured. */
  private void anchor(Sight sight, boolean wasAnchored) {
    Point anchor = sight.anchor;
    from.set(anchor.x, anchor.y, anchor.z);
    anchor.set(sight.viewer.x, sight.viewer.y, sight.viewer.z);
    sightGrid.cell(sightGrid.keyAt(anchor.x, anchor.y)).add(sight);
    sight.clearRim();
    actorGrid.findNear(anchor, wasAnchored ? from : anchor, reach, nearActors);
    for (int c = 0; c < nearActors.size(); c++) {
      IntArrayList cell = nearActors.get(c);
      int[] indexes = cell.elements();
      for (int i = cell.size() - 1; i >= 0; i--) {
        int index = indexes[i];
        double cull = anchors.cullDistance(index);
        Zone before = wasAnchored ? zone(anchors.squaredDistance(index, from), cull) : Zone.OUT;
        Zone after = zone(anchors.squaredDistance(index, anchor), cull);
        boolean inRange =
            after == Zone.RIM ? sight.addToRim(actors.get(index), cull) : after == Zone.IN;
        if (before != Zone.RIM && inRange != (before == Zone.IN)) {
          sight.ask(index);
        }
      }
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

  private void enterCell(int index, Point anchor) {
    IntArrayList cell = actorGrid.cell(actorGrid.keyAt(anchor.x, anchor.y));
    anchors.setPlaceInCell(index, cell.size());
    cell.add(index);
  }

  private void leaveCell(int index, Point anchor) {
    long key = actorGrid.keyAt(anchor.x, anchor.y);
    IntArrayList cell = actorGrid.cell(key);
    int last = cell.popInt();
    if (last != index) {
      cell.set(anchors.placeInCell(index), last);
      anchors.setPlaceInCell(last, anchors.placeInCell(index));
    } else if (cell.isEmpty()) {
      actorGrid.release(key);
    }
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
