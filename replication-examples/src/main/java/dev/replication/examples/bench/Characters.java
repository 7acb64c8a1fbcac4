package dev.replication.examples.bench;

import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.Arrays;
import java.util.Random;

/**
 * Actors that move as they do in games: they turn smoothly, speed up, stop, jump and look around,
 * in frames of uneven length. Their stamina drains while they sprint.
 */
final class Characters extends Scene {
  static final double PRECISION = 0.1;

  private static final double GRAVITY = 980;
  private static final double JUMP_SPEED = 420;
  private static final double RUN = 300;
  private static final double[] SPEEDS = {0, RUN, RUN, 2 * RUN, 2 * RUN};

  final double[] x, y, z, vx, vy, vz, yaw, pitch, stamina;
  private final double[] wantedYaw, wantedPitch, wantedSpeed;
  private final Random random;

  Characters(Workload workload, double hertz, long seed) {
    super(workload, hertz);
    random = new Random(seed);
    int actors = workload.actors();
    x = Arrays.stream(wholeX).asDoubleStream().toArray();
    y = Arrays.stream(wholeY).asDoubleStream().toArray();
    z = new double[actors];
    vx = new double[actors];
    vy = new double[actors];
    vz = new double[actors];
    yaw = Arrays.stream(heading).mapToDouble(turn -> turn * 360.0 / 256).toArray();
    pitch = new double[actors];
    stamina = new double[actors];
    Arrays.fill(stamina, 100);
    wantedYaw = yaw.clone();
    wantedPitch = new double[actors];
    wantedSpeed = new double[actors];
  }

  @Override
  void tick() {
    seconds = (0.9 + 0.2 * random.nextDouble()) / hertz;
    for (int id : movers) {
      move(id);
    }
    for (int i = 0; i < hits.length; i++) {
      hits[i] = random.nextInt(workload.actors());
      if (random.nextDouble() < 30 * seconds) {
        health[hits[i]] = random.nextInt(101);
      }
    }
  }

  @Override
  double precision() {
    return PRECISION;
  }

  @Override
  Unit newUnit(int id) {
    Unit.Soldier unit = new Unit.Soldier();
    unit.name = name(id);
    unit.team = (byte) team[id];
    unit.vitals.health = (byte) health[id];
    place(unit, id);
    return unit;
  }

  @Override
  void copyInto(Unit[] units) {
    for (int id : movers) {
      place((Unit.Soldier) units[id], id);
    }
    for (int id : hits) {
      ((Unit.Soldier) units[id]).vitals.health = (byte) health[id];
    }
  }

  private void place(Unit.Soldier unit, int id) {
    unit.setLocation(x[id], y[id], z[id]);
    unit.setVelocity(new Vec3(vx[id], vy[id], vz[id]));
    unit.setRotation(new Rotator(yaw[id], pitch[id], 0));
    unit.vitals.stamina = (byte) stamina[id];
  }

  private void move(int id) {
    if (random.nextDouble() < seconds) {
      wantedYaw[id] += random.nextDouble() * 240 - 120;
      wantedPitch[id] = random.nextDouble() * 60 - 30;
      wantedSpeed[id] = SPEEDS[random.nextInt(SPEEDS.length)];
    }
    yaw[id] += (wantedYaw[id] - yaw[id]) * 4 * seconds;
    pitch[id] += (wantedPitch[id] - pitch[id]) * 4 * seconds;
    // StrictMath, so that the bytes are the same on every machine.
    double radians = StrictMath.toRadians(yaw[id]);
    vx[id] += (wantedSpeed[id] * StrictMath.cos(radians) - vx[id]) * 8 * seconds;
    vy[id] += (wantedSpeed[id] * StrictMath.sin(radians) - vy[id]) * 8 * seconds;
    if (z[id] > 0) {
      vz[id] -= GRAVITY * seconds;
    } else {
      vz[id] = random.nextDouble() < seconds / 5 ? JUMP_SPEED : 0;
    }
    x[id] = clamp(x[id] + vx[id] * seconds, workload.side() - 1);
    y[id] = clamp(y[id] + vy[id] * seconds, workload.side() - 1);
    z[id] = Math.max(0, z[id] + vz[id] * seconds);
    stamina[id] = clamp(stamina[id] + (wantedSpeed[id] > RUN ? -15 : 10) * seconds, 100);
    wholeX[id] = (int) x[id];
    wholeY[id] = (int) y[id];
  }

  private static double clamp(double value, double most) {
    return Math.max(0, Math.min(most, value));
  }
}
