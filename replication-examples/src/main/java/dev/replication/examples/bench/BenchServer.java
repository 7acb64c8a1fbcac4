package dev.replication.examples.bench;

import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import dev.replication.Transport;
import java.util.Arrays;

/** A scene on a server. Only the precision and the budget differ from the defaults. */
final class BenchServer implements GameMode {
  private static final String PLAYER_OPTION = "player";

  /** Out of the way, so that everything is sent, as Kryo sends it. */
  private static final int BYTES_PER_SECOND = 1_000_000;

  final NetServer server;
  final Unit[] units;
  private final Scene scene;

  BenchServer(Scene scene, Transport transport) {
    this.scene = scene;
    server =
        NetDriver.server(Unit.TYPES)
            .gameMode(this)
            .locationPrecision(scene.precision())
            .maxBytesPerSecond(BYTES_PER_SECOND)
            .listen(transport);
    units = new Unit[scene.workload.actors()];
    Arrays.setAll(units, id -> server.spawn(scene.newUnit(id)));
  }

  static NetClient connect(int player, Transport transport) {
    return NetDriver.client(Unit.TYPES)
        .option(PLAYER_OPTION, Integer.toString(player))
        .connect(transport);
  }

  @Override
  public PlayerController login(LoginRequest request) {
    PlayerController player = new PlayerController();
    player.possess(units[Integer.parseInt(request.options().getOrDefault(PLAYER_OPTION, ""))]);
    return player;
  }

  /** The server's whole tick. */
  void tick() {
    scene.copyInto(units);
    server.tickFlush();
  }

  /** Adds actors that no one is near: half are dormant, and half have push fields. */
  void addIdleActors(int count) {
    double beyond = scene.workload.side() + 50_000.0;
    for (int i = 0; i < count; i++) {
      Unit unit = i % 2 == 0 ? new Unit.Prop() : new Unit.Slider();
      unit.setLocation(beyond + i % 400 * 500, Math.floorDiv(i, 400) * 500, 0);
      server.spawn(unit);
    }
  }

  /** Throws unless a client has everything that is in its range, as it is now. */
  void checkConverged(int player, NetClient client) {
    for (int id = 0; id < units.length; id++) {
      double dx = (double) scene.wholeX[id] - scene.wholeX[player];
      double dy = (double) scene.wholeY[id] - scene.wholeY[player];
      // Less a margin for the fractions and the height, which these coordinates lack.
      if (Math.sqrt(dx * dx + dy * dy) < Workload.RADIUS - 3
          && !(client.find(units[id].netGuid()).orElse(null) instanceof Unit replica
              && matches(units[id], replica))) {
        throw new IllegalStateException(
            "%s: client %d lacks actor %d, or has it wrong.".formatted(scene.workload, player, id));
      }
    }
  }

  private boolean matches(Unit unit, Unit replica) {
    return unit.fields().equals(replica.fields())
        && unit.location().distanceTo(replica.location()) <= scene.precision()
        && unit.velocity().distanceTo(replica.velocity()) <= scene.precision()
        && Math.abs(unit.rotation().yaw() - replica.rotation().yaw()) <= 0.01
        && Math.abs(unit.rotation().pitch() - replica.rotation().pitch()) <= 0.01;
  }
}
