package dev.replication.testing;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.internal.client.ClientCore;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.send.SendConnection;
import dev.replication.internal.world.ActorState;
import java.util.List;

/** The few facts that this package needs and the public API does not give. */
final class TestAccess {
  private TestAccess() {}

  /** Returns whether neither end is waiting for the other to acknowledge anything. */
  static boolean isSettled(NetConnection connection, NetClient client) {
    return ((SendConnection) connection).isSettled()
        && ((ClientCore) DriverCore.of(client)).isSettled();
  }

  /** Returns the objects of the levels that an end has loaded. */
  static List<NetObject> levelObjects(NetDriver driver) {
    return DriverCore.of(driver).world.objects().snapshot().stream()
        .filter(state -> state.level() != null)
        .map(ActorState::object)
        .toList();
  }

  /** Returns location, rotation and velocity, three numbers each, in the server's steps. */
  static long[] movementInSteps(NetServer server, Actor actor) {
    long[] steps = new long[9];
    ActorState.of(actor).movement().quantize(DriverCore.of(server).world.precision(), steps);
    return steps;
  }
}
