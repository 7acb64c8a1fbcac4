package dev.replication.internal.state;

import dev.replication.RepCondition;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;

/**
 * The actors that move in every tick, each with the line on which it is expected to go on.
 *
 * <p>One loop over flat arrays checks them all. An actor that is where its line says needs no
 * compare, and nothing is written for it: its shadow catches up when it is next read, and its
 * holders take it as pending for as long as it is listed here.
 */
public final class Courses {
  /** A listed actor is reported as moved at least this often. */
  public static final int MAX_UNREPORTED_TICKS = 64;

  private static final long NEVER = Long.MAX_VALUE;

  /**
   * In place of a tick: the last check found the actor off its line, and {@link #catchUp} is due.
   */
  private static final long STRAYED = NEVER - 1;

  // A line, in whole steps of the precision: where it is at tick 0, and how far it goes in a tick.
  private static final int ORIGIN = 0;
  private static final int STEP = StateLayout.AXES;
  private static final int STRIDE = 2 * StateLayout.AXES;

  private static final int PLACES_PRELOADED = 256;

  private final World world;
  private final Preloader preloader;
  private ActorState[] actors = new ActorState[0];
  private Movement[] places = new Movement[0];
  private int[] indexes = new int[0];
  private long[] lines = new long[0];
  private byte[] ticksToReport = new byte[0];
  private int count;

  /**
   * By actor index: see {@link #steadySince(int)}. It is NEVER or STRAYED for one that is not
   * steady.
   */
  private long[] steadySince = new long[0];

  /** The rows to report in this check; one that has left its line as its complement. */
  private final IntArrayList toReport = new IntArrayList();

  private long checkedTick;
  private boolean checkIsToCome;

  Courses(World world) {
    this.world = world;
    preloader = new Preloader(world.objects());
  }

  /** Reports those that left their line, and those out of leeway as moved. */
  public void check() {
    long tick = world.tick();
    MovementPrecision precision = world.precision();
    checkIsToCome = false;

    toReport.clear();
    for (int row = 0; row < count; row++) {
      if (row % PLACES_PRELOADED == 0) {
        preloadPlaces(row, Math.min(count, row + PLACES_PRELOADED));
      }
      if (!isOnLine(row, precision, tick)) {
        toReport.add(~row);
      } else if (--ticksToReport[row] < 0) {
        toReport.add(row);
      }
    }
    checkedTick = tick;
    report(world.listener());
  }

  /** Notes that the flush is over, so that the next check will see whatever moves from now on. */
  public void awaitNextCheck() {
    checkIsToCome = true;
  }

  /**
   * Returns the oldest tick from which an actor is sure to be as predicted, given that state and
   * any later one; or a tick that never comes.
   */
  public long steadySince(int actorIndex) {
    return actorIndex < steadySince.length ? steadySince[actorIndex] : NEVER;
  }

  /** Returns whether an actor keeps to a line, and all of its holders get its location. */
  public boolean isPredictable(int actorIndex) {
    return steadySince(actorIndex) < STRAYED;
  }

  /** Returns how far a listed actor goes along an axis in each tick. */
  public long step(ActorState actor, int axis) {
    return lines[actor.courseRow * STRIDE + STEP + axis];
  }

  /** Returns whether an actor has a move that the next check will find. */
  public boolean hasUncheckedMove(ActorState actor) {
    return actor.courseRow >= 0
        && checkIsToCome
        && !isOnLine(actor.courseRow, world.precision(), checkedTick);
  }

  /** Has an actor reported in the next check, if it is listed. */
  public void revokeLeeway(ActorState actor) {
    if (actor.courseRow >= 0) {
      ticksToReport[actor.courseRow] = 0;
    }
  }

  /** Returns whether a listed actor may move without telling anyone. */
  boolean isCheckToCome() {
    return checkIsToCome;
  }

  /** Expects an actor to repeat the step that it has just taken, from where it was at a tick. */
  void plot(ActorState actor, ActorShadow shadow, long fromTick, long dx, long dy, long dz) {
    if (actor.courseRow < 0) {
      add(actor);
    }
    int line = actor.courseRow * STRIDE;
    lines[line + STEP] = dx;
    lines[line + STEP + 1] = dy;
    lines[line + STEP + 2] = dz;
    for (int axis = 0; axis < StateLayout.AXES; axis++) {
      lines[line + ORIGIN + axis] = shadow.words[axis] - lines[line + STEP + axis] * world.tick();
    }
    ticksToReport[actor.courseRow] = 0;
    actor.onCourse = true;
    steadySince[actor.index()] = fromTick;
    restartSteadiness(actor, shadow);
  }

  /** Notes that something changed in an actor that is on course. */
  void restartSteadiness(ActorState actor, ActorShadow shadow) {
    StateHistory history = shadow.history;
    boolean shownToAll = shadow.condition(StateLayout.LOCATION) == RepCondition.NONE;
    if (history == null || !shownToAll) {
      steadySince[actor.index()] = NEVER;
      return;
    }
    long onLineSince = Math.min(steadySince[actor.index()], history.runStart());
    steadySince[actor.index()] = Math.max(onLineSince, shadow.oldestSteadyBaseline());
  }

  /** Gives the shadow of an actor on course the steps that it has taken meanwhile. */
  void catchUp(ActorState actor, ActorShadow shadow) {
    boolean strayed = steadySince[actor.index()] == STRAYED;
    long until = strayed ? checkedTick - 1 : checkedTick;
    if (shadow.lastChangedAt < until) {
      int step = actor.courseRow * STRIDE + STEP;
      shadow.repeatStep(until, lines[step], lines[step + 1], lines[step + 2]);
    }
    if (strayed) {
      actor.onCourse = false;
      actor.locationTouched = true;
      steadySince[actor.index()] = NEVER;
    }
  }

  /** Takes a listed actor off the list, and passes on what the list has kept quiet. */
  void remove(ActorState actor) {
    int row = actor.courseRow;
    boolean movedSinceFlush = hasUncheckedMove(actor);
    if (actor.onCourse) {
      catchUp(actor, Objects.requireNonNull(actor.shadow));
    }
    boolean movedInThisFlush = actor.onCourse && !checkIsToCome;
    actor.onCourse = false;
    steadySince[actor.index()] = NEVER;
    count--;
    actors[row] = actors[count];
    places[row] = places[count];
    indexes[row] = indexes[count];
    ticksToReport[row] = ticksToReport[count];
    System.arraycopy(lines, count * STRIDE, lines, row * STRIDE, STRIDE);
    actors[row].courseRow = row;
    Arrays.fill(actors, count, count + 1, null);
    actor.courseRow = -1;
    actor.movement().courses = null;
    actor.holders().markMoving(false);
    if (movedInThisFlush) {
      actor.holders().markPending();
    } else if (movedSinceFlush) {
      actor.reportMove();
      actor.dueNow(); // It moved before it was given a frequency, if that is why it leaves.
    } else if (checkIsToCome) {
      world.listener().moved(actor.index(), actor.movement());
    }
  }

  long preload(ActorState actor) {
    return actor.courseRow < 0 ? 0 : step(actor, 0) + steadySince[actor.index()];
  }

  /** In short loops of their own, so that the listener's cache misses overlap. */
  private void report(WorldListener listener) {
    int[] rows = toReport.elements();
    for (int i = 0; i < toReport.size(); i++) {
      int row = Math.max(rows[i], ~rows[i]);
      listener.moved(indexes[row], places[row]);
    }
    for (int i = 0; i < toReport.size(); i++) {
      int row = Math.max(rows[i], ~rows[i]);
      if (rows[i] < 0) {
        steadySince[indexes[row]] = STRAYED;
        listener.strayed(indexes[row]);
      } else {
        ticksToReport[row] = ticksWithin(listener.leeway(indexes[row], places[row]), row);
      }
    }
  }

  private void preloadPlaces(int from, int until) {
    long sum = 0;
    for (int row = from; row < until; row++) {
      sum += places[row].preload();
    }
    preloader.keep(sum);
  }

  private boolean isOnLine(int row, MovementPrecision precision, long tick) {
    Movement place = places[row];
    int line = row * STRIDE;
    return precision.roundsTo(place.x, at(line, tick))
        && precision.roundsTo(place.y, at(line + 1, tick))
        && precision.roundsTo(place.z, at(line + 2, tick));
  }

  /** Returns for how many ticks an actor that keeps to its line stays within a distance. */
  private byte ticksWithin(double distance, int row) {
    double squaredStep = 0;
    for (int axis = row * STRIDE; axis < row * STRIDE + StateLayout.AXES; axis++) {

      squaredStep += (double) lines[axis + STEP] * lines[axis + STEP];
    }
    // Rounding hides up to half a step on each axis, both now and then.
    double steps = 0.999 * distance / world.precision().step() - 3;
    return (byte) Math.max(0, Math.min(MAX_UNREPORTED_TICKS - 1, steps / Math.sqrt(squaredStep)));
  }

  private long at(int axisOfLine, long tick) {
    return lines[axisOfLine + ORIGIN] + lines[axisOfLine + STEP] * tick;
  }

  private void add(ActorState actor) {
    if (count == actors.length) {
      int capacity = count + count / 4 + 16;
      actors = Arrays.copyOf(actors, capacity);
      places = Arrays.copyOf(places, capacity);
      indexes = Arrays.copyOf(indexes, capacity);
      ticksToReport = Arrays.copyOf(ticksToReport, capacity);
      lines = Arrays.copyOf(lines, capacity * STRIDE);
    }
    int known = steadySince.length;
    if (actor.index() >= known) {
      steadySince = Arrays.copyOf(steadySince, NetworkObjectList.capacityFor(actor.index()));
      Arrays.fill(steadySince, known, steadySince.length, NEVER);
    }
    actors[count] = actor;
    places[count] = actor.movement();
    indexes[count] = actor.index();
    actor.courseRow = count++;
    actor.movement().courses = this;
    actor.holders().markMoving(true);
  }
}
