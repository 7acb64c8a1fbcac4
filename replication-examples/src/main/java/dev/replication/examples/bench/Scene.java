package dev.replication.examples.bench;

import java.util.stream.IntStream;

/**
 * A game's own simulation, which is the same in every run and is never timed. Each array has one
 * entry for each actor.
 */
abstract sealed class Scene permits Characters, Sliders {
  private static final int TOP_STEP = 20;

  final Workload workload;
  final double hertz;

  /** The ids of the actors that move, ascending. */
  final int[] movers;

  /** The actors that the last tick may have given a new health. An id may repeat. */
  final int[] hits;

  /** The position in whole units. */
  final int[] wholeX, wholeY;

  /** A heading in 256ths of a turn, a health up to 100 and a team below 4. */
  final int[] heading, health, team;

  /** A slider's step in each tick. Characters draw one too, so that both start from one world. */
  final int[] stepX, stepY;

  /** The length of the last frame. */
  double seconds;

  /** The state of {@link #next}. */
  int xorshift = 1;

  Scene(Workload workload, double hertz) {
    this.workload = workload;
    this.hertz = hertz;
    int actors = workload.actors();
    movers = IntStream.range(0, actors).filter(workload::moves).toArray();
    hits = new int[workload.hits()];
    wholeX = new int[actors];
    wholeY = new int[actors];
    heading = new int[actors];
    health = new int[actors];
    team = new int[actors];
    stepX = new int[actors];
    stepY = new int[actors];
    seconds = 1 / hertz;
    for (int id = 0; id < actors; id++) {
      wholeX[id] = next(workload.side());
      wholeY[id] = next(workload.side());
      heading[id] = next(256);
      health[id] = next(101);
      team[id] = next(4);
      if (workload.moves(id)) {
        drawStep(id);
      }
    }
  }

  static String name(int id) {
    return "actor-" + id;
  }

  /** Plays one frame. */
  abstract void tick();

  /** Returns the step in which locations and velocities travel. */
  abstract double precision();

  /** Makes an actor as it is now. */
  abstract Unit newUnit(int id);

  /** Sets the fields that the last frame changed, as a game would. This is timed. */
  abstract void copyInto(Unit[] units);

  final void drawStep(int id) {
    stepX[id] = next(2 * TOP_STEP + 1) - TOP_STEP;
    stepY[id] = next(2 * TOP_STEP + 1) - TOP_STEP;
  }

  /** A generator that is easy to repeat in another language, to measure another library. */
  final int next(int bound) {
    xorshift ^= xorshift << 13;
    xorshift ^= xorshift >>> 17;
    xorshift ^= xorshift << 5;
    return Integer.remainderUnsigned(xorshift, bound);
  }
}
