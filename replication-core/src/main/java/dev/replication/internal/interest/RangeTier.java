package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.Preloader;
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

  private static final int SMALLEST_EXPONENT = -10;

  /** Past this, squares overflow, so all larger distances share one tier of a single cell. */
  private static final int BOUNDLESS_EXPONENT = 500;

  /** A wider margin moves anchors less often, but puts more pairs on the rim. */
  private static final double MARGINS_PER_RANGE = 16;

  private static final int SIGHTS_PRELOADED = 16;

  private final NetworkObjectList actors;
  private final Anchors anchors;
  private final Preloader preloader;
  private final boolean boundless;
  private final double margin;
  private final double rimHalfWidth;
  private final CellGrid<AnchorList> actorGrid;
  private final CellGrid<List<Sight>> sightGrid;
  private final List<Sight> sights = new ArrayList<>();
  private double reach;
  private int actorCount;

  private final Point from = new Point();
  private final Point to = new Point();
  private final List<AnchorList> nearActors = new ArrayList<>();
  private final List<List<Sight>> nearSights = new ArrayList<>();

  RangeTier(int number, NetworkObjectList actors, Anchors anchors) {
    this.actors = actors;
    this.anchors = anchors;
    preloader = new Preloader(actors);
    int exponent = number + SMALLEST_EXPONENT;
    boundless = exponent == BOUNDLESS_EXPONENT;
    double range = Math.scalb(1.0, exponent);
    margin = range / MARGINS_PER_RANGE;
    rimHalfWidth = 2.001 * margin; // Both ends may stray, and rounding must not matter.
    double cellSize = boundless ? Double.POSITIVE_INFINITY : range / 2;
    actorGrid = new CellGrid<>(cellSize, AnchorList::new);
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
    anchors.add(actor.index(), actorGrid.cell(actorGrid.keyAt(to.x, to.y)), to, cull);
    rezoneViewers(actor.index(), cull, false, true);
  }

  void remove(int index) {
    actorCount--;
    anchors.read(index, from);
    rezoneViewers(index, anchors.cullDistance(index), true, false);
    leaveCell(index, from);
  }

  /** Moves an actor's anchor to where it is now. */
  void reanchor(ActorState actor) {
    int index = actor.index();
    double cull = anchors.cullDistance(index);
    anchors.read(index, from);
    to.set(actor.movement());
    long key = actorGrid.keyAt(to.x, to.y);
    if (key == actorGrid.keyAt(from.x, from.y)) {
      anchors.moveWithinCell(index, to);
    } else {
      leaveCell(index, from);
      anchors.add(index, actorGrid.cell(key), to, cull);
    }
    rezoneViewers(index, cull, true, true);
  }

  /** Takes in a viewer, and has all judged that is in its range. */
  void addViewer(Viewer viewer) {
    Sight sight = new Sight(viewer, margin);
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
      if (i % SIGHTS_PRELOADED == 0) {
        preload(i, Math.min(sights.size(), i + SIGHTS_PRELOADED));
      }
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

  private void preload(int from, int until) {
    for (int i = from; i < until; i++) {
      preloader.keep(sights.get(i).preload());
    }
    for (int i = from; i < until; i++) {
      preloader.keep(sights.get(i).preloadRims());
    }
  }

  /** Updates the viewers near an actor whose anchor was at {@code from} or is at {@code to}. */
  private void rezoneViewers(int index, double cull, boolean wasAnchored, boolean isAnchored) {
    sightGrid.findNear(wasAnchored ? from : to, isAnchored ? to : from, reach, nearSights);
    for (int c = 0; c < nearSights.size(); c++) {
      List<Sight> cell = nearSights.get(c);
      for (int i = 0; i < cell.size(); i++) {
        Sight sight = cell.get(i);
        Zone before = wasAnchored ? zone(sight.anchor.squaredDistanceTo(from), cull) : Zone.OUT;
        Zone after = isAnchored ? zone(sight.anchor.squaredDistanceTo(to), cull) : Zone.OUT;
        boolean wasInRange =
            before == Zone.RIM ? sight.removeFromRim(index, from, cull) : before == Zone.IN;
        boolean inRange = after == Zone.RIM ? addToRim(sight, index, cull) : after == Zone.IN;
        if (inRange != wasInRange && isAnchored) {
          sight.viewer.ask(index);
        }
      }
    }
  }

  /** Puts an actor whose anchor is at {@code to} on a rim, and returns whether it is in range. */
  private boolean addToRim(Sight sight, int index, double cull) {
    if (anchors.restless.contains(index)) {
      return sight.restless.add(index, actors.at(index).movement(), cull);
    }
    sight.resting.add(anchors.cellOf(index), anchors.rowOf(index));
    return sight.resting.countsAsInRange(to, cull);
  }

  /** Anchors a viewer where it is now, and builds its rim anew. The restless were just measured. */
  private void anchor(Sight sight, boolean wasAnchored) {
    Point anchor = sight.anchor;
    from.set(anchor);
    anchor.set(sight.viewer.eye);
    sightGrid.cell(sightGrid.keyAt(anchor.x, anchor.y)).add(sight);
    sight.restless.clear();
    sight.resting.beginRebuild();
    actorGrid.findNear(anchor, wasAnchored ? from : anchor, reach, nearActors);
    // An actor further than this from the edge is off the rim, and on the side that it was on.
    double band =
        wasAnchored
            ? rimHalfWidth + Math.sqrt(anchor.squaredDistanceTo(from))
            : Double.POSITIVE_INFINITY;
    for (int c = 0; c < nearActors.size(); c++) {
      AnchorList cell = nearActors.get(c);
      for (int row = 0; row < cell.size(); row++) {
        if (!cell.isNearEdge(row, anchor, band)) {
          continue;
        }
        if (anchors.restless.contains(cell.index(row))) {
          rezoneRestless(sight, wasAnchored, cell, row);
        } else {
          rezoneResting(sight, wasAnchored, cell, row);
        }
      }
    }
    sight.resting.endRebuild();
  }

  private void rezoneResting(Sight sight, boolean wasAnchored, AnchorList cell, int row) {
    sight.resting.measure(cell, row, wasAnchored);
    if (zone(cell.squaredDistance(row, sight.anchor), cell.cullDistance(row)) == Zone.RIM) {
      sight.resting.add(cell, row);
    }
  }

  /** Updates one restless actor for a viewer whose anchor was at {@code from}. */
  private void rezoneRestless(Sight sight, boolean wasAnchored, AnchorList cell, int row) {
    int index = cell.index(row);
    double cull = cell.cullDistance(row);
    Zone before = wasAnchored ? zone(cell.squaredDistance(row, from), cull) : Zone.OUT;
    Zone after = zone(cell.squaredDistance(row, sight.anchor), cull);
    boolean inRange = after == Zone.RIM ? addToRim(sight, index, cull) : after == Zone.IN;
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

  private void leaveCell(int index, Point anchor) {
    if (anchors.remove(index)) {
      actorGrid.release(actorGrid.keyAt(anchor.x, anchor.y));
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
