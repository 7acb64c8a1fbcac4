package dev.replication.examples.bench;

import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.NetClient;
import dev.replication.NetDormancy;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import dev.replication.Rotator;
import dev.replication.Transport;
import dev.replication.Vec3;
import java.util.function.Supplier;

/** A workload played on the public API. Client i possesses actor i; the rest is default. */
final class BenchServer {
  static final String PLAYER_OPTION = "player";
  static final int TICKS_PER_SECOND = 30;

  final NetServer server;
  final Unit[] units;
  private final Workload workload;
  private int ticks;

  BenchServer(Workload workload, Supplier<Unit> newUnit, Transport transport) {
    this.workload = workload;
    units = new Unit[workload.scenario.actors()];
    NetServer.Builder builder = NetDriver.server(Unit.TYPES).gameMode(new Seating());
    if (!workload.scenario.uneven()) {
      builder.locationPrecision(1);
    }
    server = builder.listen(transport);
    for (int id = 0; id < units.length; id++) {
      units[id] = newUnit.get();
      units[id].set(Unit.Fields.of(workload, id));
      units[id].setLocation(workload.exactX[id], workload.exactY[id], workload.z[id]);
      server.spawn(units[id]);
    }
  }

  static NetClient connect(int player, Transport transport) {
    return NetDriver.client(Unit.TYPES)
        .option(PLAYER_OPTION, Integer.toString(player))
        .connect(transport);
  }

  /** Copies the workload's last tick into the actors. */
  void setFields() {
    if (workload.scenario.motion() == Scenario.Motion.SPINNING) {
      spin();
    }
    for (int id : workload.movers) {
      units[id].setLocation(workload.exactX[id], workload.exactY[id], workload.z[id]);
      if (workload.turned[id]) {
        units[id].setYaw(workload.yaw[id]);
      }
    }
    for (int id : workload.healthHits) {
      units[id].setHealth(workload.health[id]);
    }
  }

  /** Adds actors that no one is near: half dormant, half push-model and never marked. */
  void addBystanders(int count) {
    for (int i = 0; i < count; i++) {
      Unit unit = i % 2 == 0 ? new Unit.Polled() : new Unit.Pushed();
      unit.setDormancy(i % 2 == 0 ? NetDormancy.DORMANT_ALL : NetDormancy.AWAKE);
      unit.setLocation(
          workload.scenario.world() + 50_000.0 + i % 400 * 500, Math.floorDiv(i, 400) * 500, 0);
      server.spawn(unit);
    }
  }

  private void spin() {
    ticks++;
    for (int id : workload.movers) {
      double degreesPerTick = 0.37 * (1 + id % 7);
      units[id].setRotation(new Rotator((id + ticks * degreesPerTick) % 360, 0, 0));
      units[id].setVelocity(
          new Vec3(workload.vx[id] * TICKS_PER_SECOND, workload.vy[id] * TICKS_PER_SECOND, 0));
    }
  }

  private final class Seating implements GameMode {
    @Override
    public PlayerController login(LoginRequest request) {
      PlayerController player = new PlayerController();
      player.possess(units[Integer.parseInt(request.options().getOrDefault(PLAYER_OPTION, ""))]);
      return player;
    }
  }
}
