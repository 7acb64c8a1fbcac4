package dev.replication.examples.bench;

import java.util.List;

/**
 * The shape of a {@link Workload}.
 *
 * @param viewers the number of clients; client i sees from actor i, which always moves
 * @param world the side of the square world
 * @param moverStride beside the viewers, every actor whose id is a multiple of this moves
 * @param healthPerTick how many actors are given a new health each tick
 * @param motion how the movers move
 */
public record Scenario(
    String name,
    int viewers,
    int actors,
    int world,
    int moverStride,
    int healthPerTick,
    Motion motion) {

  /** How movers move. */
  public enum Motion {
    /** By the same step in each tick, until they turn. */
    EVEN,
    /** With each tick's step scaled by a random 0.95 to 1.05, as by a real frame time. */
    UNEVEN,
    /**
     * Unevenly, with the built-in velocity set, and the built-in rotation changed in every tick.
     */
    SPINNING
  }

  /** A large world in which each client sees about 165 of 10,000 actors. */
  public static final Scenario ARENA =
      new Scenario("arena", 100, 10_000, 200_000, 5, 100, Motion.EVEN);

  /** A small world in which everyone sees everything. */
  public static final Scenario CROWD =
      new Scenario("crowd", 100, 1_000, 10_000, 5, 10, Motion.EVEN);

  /** A large world full of things that seldom change. */
  public static final Scenario ROYALE =
      new Scenario("royale", 100, 50_000, 200_000, 50, 50, Motion.EVEN);

  /** The arena with steps that cannot be predicted exactly. */
  public static final Scenario UNEVEN =
      new Scenario("uneven", 100, 10_000, 200_000, 5, 100, Motion.UNEVEN);

  /** The uneven arena with movers that have to be compared in every tick. */
  public static final Scenario SPINNING =
      new Scenario("spinning", 100, 10_000, 200_000, 5, 100, Motion.SPINNING);

  /** The standard scenarios. */
  public static final List<Scenario> ALL = List.of(ARENA, CROWD, ROYALE, UNEVEN, SPINNING);

  private static final int SMALLEST_WORLD = 100;

  /** Checks that the figures make a workload. */
  public Scenario {
    if (viewers < 1 || actors < viewers) {
      throw new IllegalArgumentException(
          "A scenario needs a viewer, and an actor for each, but has %d viewers and %d actors."
              .formatted(viewers, actors));
    }
    if (world < SMALLEST_WORLD || moverStride < 1 || healthPerTick < 0) {
      throw new IllegalArgumentException(
          "A scenario needs world >= %d, moverStride >= 1 and healthPerTick >= 0, not %d, %d and %d."
              .formatted(SMALLEST_WORLD, world, moverStride, healthPerTick));
    }
  }

  /** Returns the standard scenario of this name. */
  public static Scenario named(String name) {
    for (Scenario scenario : ALL) {
      if (scenario.name.equals(name)) {
        return scenario;
      }
    }
    throw new IllegalArgumentException(
        "There is no scenario \"%s\". Choose from %s."
            .formatted(name, ALL.stream().map(Scenario::name).toList()));
  }

  /** Returns whether steps vary, so that locations have fractions. */
  public boolean uneven() {
    return motion != Motion.EVEN;
  }

  /** Returns this scenario at another size, with the same share of actors hit each tick. */
  public Scenario withSize(int viewers, int actors, int world) {
    int hits = (int) ((long) healthPerTick * actors / this.actors);
    return new Scenario(name, viewers, actors, world, moverStride, hits, motion);
  }

  /** Returns this scenario at another size, in a world that keeps its density of actors. */
  public Scenario atSameDensity(int viewers, int actors) {
    return withSize(
        viewers, actors, (int) Math.round(world * Math.sqrt((double) actors / this.actors)));
  }
}
