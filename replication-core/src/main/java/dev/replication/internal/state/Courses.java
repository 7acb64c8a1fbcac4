package dev.replication.internal.state;

import dev.replication.RepCondition;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;

/**
 * The actors that move in every tick, each on one of the {@link Lines}, or with one of the {@link
 * Trails} if it keeps to none.
 *
 * <p>One loop over flat arrays checks them all. An actor that is where its line says, or has a
 * trail, needs no compare, and nothing is written for it: its shadow catches up when it is next
 * read, and its holders take it as pending for as long as it is listed here.
 */
public final class Courses {
  /** A listed actor is reported as moved at least this often. */
  public static final int MAX_UNREPORTED_TICKS = 64;

  private static final long NEVER = Long.MAX_VALUE;

  /** In place of a tick: the last check found the actor off course, and it has not caught up. */
  private static final long STRAYED = NEVER - 1;

  private final World world;

  private ActorState[] actors = new ActorState[0];
  private int[] indexes = new int[0];
  private byte[] ticksToReport = new byte[0];
  private int count;
  private final Places places = new Places();
  private final Movement cursor = new Movement(places);
  private final Lines lines = new Lines();
  private final Trails trails = new Trails();

  /** By actor index: a tick for one on a line that all may predict, or else NEVER or STRAYED. */
  private long[] steadySince = new long[0];

  /** The actors for which {@link #fieldsJustSettled} is true. */
  private final SlotSet justSettled = new SlotSet();

  /** The rows to report in this check; one that is off course as its complement. */
  private final IntArrayList toReport = new IntArrayList();

  private final DoubleArrayList leeways = new DoubleArrayList();
  private long checkedTick;

  Courses(World world) {
    this.world = world;
  }

  /** Reports those that left their line or trail, and those out of leeway as moved. */
  public void check() {
    long tick = world.tick();
    MovementPrecision precision = world.precision();
    places.checkIsToCome = false;
    toReport.clear();
    for (int row = 0; row < count; row++) {
      int trail = trails.of(indexes[row]);
      boolean onCourse =
          trail == Trails.NONE
              ? lines.isAt(row, tick, places, precision)
              : trails.extend(trail, tick, placeAt(row), precision);
      if (!onCourse) {
        toReport.add(~row);
      } else if (--ticksToReport[row] < 0
          || (trail != Trails.NONE && trails.isOutOfLeeway(trail))) {
        toReport.add(row);
      }
    }
    checkedTick = tick;
    report(world.listener());
  }

  /** Notes that the flush is over, so that the next check will see whatever moves from now on. */
  public void awaitNextCheck() {
    places.checkIsToCome = true;
  }

  /**
   * Returns the oldest tick from which an actor is sure to be as predicted, given that state and
   * any later one; or a tick that never comes.
   */
  public long steadySince(int actorIndex) {
    return actorIndex < steadySince.length ? steadySince[actorIndex] : NEVER;
  }

  /**
   * Returns whether the location can be predicted from one tick earlier than the other fields, of
   * which some changed in that tick and none since.
   */
  public boolean fieldsJustSettled(int actorIndex) {
    return justSettled.contains(actorIndex);
  }

  /** Returns the locations of the listed actors. */
  public Places places() {
    return places;
  }

  /**
   * Returns whether an actor has a line or a trail, a history, and a location that all holders get.
   */
  public boolean isPredictable(int actorIndex) {
    int trail = trails.of(actorIndex);
    return (trail == Trails.NONE ? steadySince(actorIndex) : trails.quietSince(trail)) < STRAYED;
  }

  /** Returns the trails of the listed actors that keep to no line. */
  public Trails trails() {
    return trails;
  }

  /** Returns how far an actor on a line goes along an axis in each tick. */
  public long step(ActorState actor, int axis) {
    return lines.step(actor.courseRow(), axis);
  }

  /** Returns whether an actor has a move that the next check will find. */
  public boolean hasUncheckedMove(ActorState actor) {
    if (!actor.isListed() || !places.checkIsToCome) {
      return false;
    }
    int trail = trails.of(actor.index());
    return trail == Trails.NONE
        ? !lines.isAt(actor.courseRow(), checkedTick, places, world.precision())
        : !trails.isAt(trail, checkedTick, actor.movement(), world.precision());
  }

  /** Has an actor reported in the next check, if it is listed. */
  public void revokeLeeway(ActorState actor) {
    if (actor.isListed()) {
      ticksToReport[actor.courseRow()] = 0;
    }
  }

  /**
   * Expects an actor to repeat the step that it has just taken, from where it was at a tick; or
   * gives it a trail, if that keeps failing and nothing else makes it due.
   */
  void plot(ActorState actor, ActorShadow shadow, long fromTick, long dx, long dy, long dz) {
    if (!actor.isListed()) {
      add(actor);
    }
    int row = actor.courseRow();
    long[] location = shadow.words;
    ticksToReport[row] = 0;
    actor.onCourse = true;
    trails.end(actor.index());
    if (shadow.unsteadyAt < world.tick()
        && MovementPrecision.isExact(location[0], location[1], location[2])
        && lines.countNewLine(row, world.tick())) {
      trails.start(actor.index(), location, world.tick());
      steadySince[actor.index()] = NEVER;
    } else {
      lines.draw(row, location, world.tick(), dx, dy, dz);
      steadySince[actor.index()] = fromTick;
    }
    restartSteadiness(actor, shadow);
  }

  /** Notes that something changed in an actor that is on course. */
  void restartSteadiness(ActorState actor, ActorShadow shadow) {
    StateHistory history = shadow.history;
    boolean shownToAll = shadow.condition(StateLayout.LOCATION) == RepCondition.NONE;
    int index = actor.index();
    int trail = trails.of(index);
    long since = NEVER;
    if (history != null && shownToAll) {
      long onCourseSince =
          trail == Trails.NONE
              ? Math.min(steadySince[index], history.runStart())
              : trails.startTick(trail);
      since = Math.max(onCourseSince, shadow.oldestQuietBaseline());
      justSettled.set(index, shadow.publicColumnChangedAt(since + 1));
      since = Math.max(since, shadow.otherColumnsChangedAt());
    }
    if (trail == Trails.NONE) {
      steadySince[index] = since;
    } else {
      trails.setQuietSince(trail, since);
    }
  }

  /** Gives the shadow of an actor on course the steps that it has taken meanwhile. */
  void catchUp(ActorState actor, ActorShadow shadow) {
    boolean strayed = steadySince[actor.index()] == STRAYED;
    long until = strayed ? checkedTick - 1 : checkedTick;
    int trail = trails.of(actor.index());
    if (shadow.lastChangedAt < until) {
      if (trail == Trails.NONE) {
        shadow.repeatStep(until, step(actor, 0), step(actor, 1), step(actor, 2));
      } else {
        trails.catchUp(trail, shadow, until);
      }
    }
    if (strayed) {
      actor.onCourse = false;
      actor.locationTouched = true;
      trails.end(actor.index());
      steadySince[actor.index()] = NEVER;
    }
  }

  /** Takes a listed actor off the list, and passes on what the list has kept quiet. */
  void remove(ActorState actor) {
    int row = actor.courseRow();
    boolean movedSinceFlush = hasUncheckedMove(actor);
    if (actor.onCourse) {
      catchUp(actor, Objects.requireNonNull(actor.shadow));
    }
    boolean movedInThisFlush = actor.onCourse && !places.checkIsToCome;
    actor.onCourse = false;
    steadySince[actor.index()] = NEVER;
    trails.end(actor.index());
    places.lodge(actor, Places.NONE);
    if (row < --count) {
      actors[row] = actors[count];
      indexes[row] = indexes[count];
      ticksToReport[row] = ticksToReport[count];
      lines.copy(count, row);
      places.lodge(actors[row], row);
    }
    Arrays.fill(actors, count, count + 1, null);
    actor.holders().markMoving(false);
    if (movedInThisFlush) {
      actor.holders().markPending();
    } else if (movedSinceFlush) {
      actor.reportMove();
      actor.dueNow(); // It moved before it was given a frequency, if that is why it leaves.
    } else if (places.checkIsToCome) {
      world.listener().moved(actor.index(), actor.movement());
    }
  }

  long preload(ActorState actor) {
    return !actor.isListed()
        ? 0
        : step(actor, 0) + steadySince[actor.index()] + (long) places.x(actor.courseRow());
  }

  /** In short loops of their own, so that the listener's cache misses overlap. */
  private void report(WorldListener listener) {
    int[] rows = toReport.elements();
    leeways.clear();
    for (int i = 0; i < toReport.size(); i++) {
      int row = Math.max(rows[i], ~rows[i]);
      leeways.add(listener.leeway(indexes[row], placeAt(row)));
    }
    for (int i = 0; i < toReport.size(); i++) {
      int row = Math.max(rows[i], ~rows[i]);
      listener.moved(indexes[row], placeAt(row));
    }
    for (int i = 0; i < toReport.size(); i++) {
      int row = Math.max(rows[i], ~rows[i]);
      if (rows[i] < 0) {
        steadySince[indexes[row]] = STRAYED;
        listener.strayed(indexes[row]);
      } else {
        grantLeeway(row, leeways.getDouble(i));
      }
    }
  }

  /** Returns a row's location, valid until the next call. */
  private Movement placeAt(int row) {
    cursor.row = row;
    return cursor;
  }

  /** Lets an actor go unreported for as long as it is sure to stay within a distance. */
  private void grantLeeway(int row, double distance) {
    // Rounding hides up to half a step on each axis, both now and then.
    double steps = 0.999 * distance / world.precision().step() - 3;
    double ticks = MAX_UNREPORTED_TICKS - 1;
    int trail = trails.of(indexes[row]);
    if (trail == Trails.NONE) {
      ticks = Math.min(ticks, steps / lines.stepLength(row));
    } else {
      trails.setLeeway(trail, (long) steps);
    }
    ticksToReport[row] = (byte) Math.max(0, ticks);
  }

  private void add(ActorState actor) {
    if (count == actors.length) {
      int capacity = count + count / 4 + 16;
      actors = Arrays.copyOf(actors, capacity);
      indexes = Arrays.copyOf(indexes, capacity);
      ticksToReport = Arrays.copyOf(ticksToReport, capacity);
    }
    int known = steadySince.length;
    if (actor.index() >= known) {
      steadySince = Arrays.copyOf(steadySince, NetworkObjectList.capacityFor(actor.index()));
      Arrays.fill(steadySince, known, steadySince.length, NEVER);
    }
    lines.open(count);
    actors[count] = actor;
    indexes[count] = actor.index();
    places.lodge(actor, count++);
    actor.holders().markMoving(true);
  }
}
