package dev.replication.examples.bench;

/**
 * The shape of a game to measure.
 *
 * @param characters whether its actors are {@link Characters}, or else {@link Sliders}
 * @param clients client i possesses actor i, which always moves
 * @param side the side of the square world
 * @param moverStride every actor whose id is a multiple of this moves too
 * @param hits how many actors may get a new health in each tick
 */
record Workload(
    String name, boolean characters, int clients, int actors, int side, int moverStride, int hits) {
  /** How far a client sees, which is the library's default. */
  static final int RADIUS = 15_000;

  static final Workload ACTION = new Workload("action", true, 100, 10_000, 200_000, 5, 100);
  static final Workload BRAWL = new Workload("brawl", true, 100, 1_000, 10_000, 5, 10);
  static final Workload LINES = new Workload("lines", false, 100, 10_000, 200_000, 5, 100);
  static final Workload CROWD = new Workload("crowd", false, 100, 1_000, 10_000, 5, 10);
  static final Workload ROYALE = new Workload("royale", false, 100, 50_000, 200_000, 50, 50);

  /** Returns this workload with so many clients, and as many actors and as much area for each. */
  Workload scaledTo(int count) {
    double factor = (double) count / clients;
    return new Workload(
        name,
        characters,
        count,
        (int) (actors * factor),
        (int) Math.round(side * Math.sqrt(factor)),
        moverStride,
        (int) (hits * factor));
  }

  /** Returns this workload with other numbers in the same world. */
  Workload with(int clients, int actors) {
    return new Workload(name, characters, clients, actors, side, moverStride, hits);
  }

  Scene newScene(double hertz, long seed) {
    return characters ? new Characters(this, hertz, seed) : new Sliders(this, hertz);
  }

  /** Among characters, round trips are spread evenly from 20 to 240 ms. */
  int roundTripMillis(int client) {
    return characters ? 20 + client * 37 % 100 * 220 / 99 : 100;
  }

  boolean moves(int id) {
    return id < clients || id % moverStride == 0;
  }

  @Override
  public String toString() {
    return name;
  }
}
