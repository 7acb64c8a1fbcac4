package dev.replication.examples.bench;

import java.util.Random;
import java.util.stream.IntStream;

/**
 * A deterministic game for a {@link Peer} to replicate. Each array has one entry per actor, and
 * only {@link #tick()} writes to them.
 *
 * <pre>{@code
 * next(n):  s ^= s << 13; s ^= s >>> 17; s ^= s << 5; return unsigned(s) % n     (s starts at 1)
 * start:    for each actor: x = next(W); y = next(W); yaw = next(256); health = next(101);
 *             team = next(4); if it moves: vx = next(41) - 20; vy = next(41) - 20
 * tick:     for each mover: if next(30) == 0: draw vx, vy and yaw again
 *             per axis: if p + v is outside [0, W): v = -v; then p += v
 *           healthPerTick times: i = next(N); health[i] = next(101)
 * }</pre>
 */
public final class Workload {
  /** How far a viewer sees. */
  public static final int RADIUS = 15_000;

  /** Ticks that run before measuring starts. */
  public static final int WARMUP_TICKS = 300;

  /** Ticks that are measured. */
  public static final int MEASURED_TICKS = 600;

  private static final int TOP_SPEED = 20;
  private static final int TICKS_PER_TURN = 30;

  /** The sizes of this workload. */
  public final Scenario scenario;

  /** The position, which has a fraction only in an uneven scenario. */
  public final double[] exactX, exactY;

  /** The position in whole units. */
  public final int[] x, y, z;

  /** The other replicated fields: yaw below 256, health up to 100 and team below 4. */
  public final int[] yaw, health, team;

  /** The step per tick. */
  public final int[] vx, vy;

  /** The ids of the actors that move, ascending. */
  public final int[] movers;

  /**
   * The actors given a health in the last tick. An id may repeat, and a health may be unchanged.
   */
  public final int[] healthHits;

  /** Whether the actor drew a new velocity and yaw in the last tick. */
  public final boolean[] turned;

  /** Apart from the main generator, so that an uneven game has the same turns and hits. */
  private final Random frameTimes = new Random(1);

  private int randomState = 1;

  /** Creates the game as it is before its first tick. */
  public Workload(Scenario scenario) {
    this.scenario = scenario;
    int actors = scenario.actors();
    exactX = new double[actors];
    exactY = new double[actors];
    x = new int[actors];
    y = new int[actors];
    z = new int[actors];
    yaw = new int[actors];
    health = new int[actors];
    team = new int[actors];
    vx = new int[actors];
    vy = new int[actors];
    turned = new boolean[actors];
    healthHits = new int[scenario.healthPerTick()];
    movers = IntStream.range(0, actors).filter(this::isMover).toArray();
    for (int id = 0; id < actors; id++) {
      place(id);
    }
  }

  /** Returns the name of an actor. */
  public static String name(int id) {
    return "actor-" + id;
  }

  /** Returns whether the actor is among the {@link #movers}. */
  public boolean isMover(int id) {
    return id < scenario.viewers() || id % scenario.moverStride() == 0;
  }

  /** Plays one tick. */
  public void tick() {
    double scale = scenario.uneven() ? 0.95 + 0.1 * frameTimes.nextDouble() : 1;
    for (int id : movers) {
      turned[id] = next(TICKS_PER_TURN) == 0;
      if (turned[id]) {
        drawVelocity(id);
        yaw[id] = next(256);
      }
      x[id] = step(exactX, vx, id, scale);
      y[id] = step(exactY, vy, id, scale);
    }
    for (int hit = 0; hit < healthHits.length; hit++) {
      int id = next(scenario.actors());
      health[id] = next(101);
      healthHits[hit] = id;
    }
  }

  /** Returns whether the actor is in range, by whole units: the reference for interest. */
  public boolean sees(int viewer, int actor) {
    long dx = (long) x[actor] - x[viewer];
    long dy = (long) y[actor] - y[viewer];
    return dx * dx + dy * dy <= (long) RADIUS * RADIUS;
  }

  /** Returns an FNV-1a hash of the game, word by word, to show that two runs played the same. */
  public String checksum() {
    int prime = 0x01000193;
    int hash = 0x811c9dc5;
    int[][] columns = {x, y, z, yaw, health, team, vx, vy};
    for (int id = 0; id < scenario.actors(); id++) {
      for (int[] column : columns) {
        hash = (hash ^ column[id]) * prime;
      }
    }
    return "%08x".formatted((hash ^ randomState) * prime);
  }

  private void place(int id) {
    x[id] = next(scenario.world());
    y[id] = next(scenario.world());
    exactX[id] = x[id];
    exactY[id] = y[id];
    yaw[id] = next(256);
    health[id] = next(101);
    team[id] = next(4);
    if (isMover(id)) {
      drawVelocity(id);
    }
  }

  private void drawVelocity(int id) {
    vx[id] = next(2 * TOP_SPEED + 1) - TOP_SPEED;
    vy[id] = next(2 * TOP_SPEED + 1) - TOP_SPEED;
  }

  /** Moves along one axis, bouncing off the walls, and returns the position in whole units. */
  private int step(double[] position, int[] velocity, int id, double scale) {
    double ahead = position[id] + velocity[id] * scale;
    if (ahead < 0 || ahead >= scenario.world()) {
      velocity[id] = -velocity[id];
    }
    position[id] += velocity[id] * scale;
    return (int) position[id];
  }

  private int next(int bound) {
    randomState ^= randomState << 13;
    randomState ^= randomState >>> 17;
    randomState ^= randomState << 5;
    return Integer.remainderUnsigned(randomState, bound);
  }
}
