package dev.replication.internal.driver;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.internal.state.ActorState;
import java.util.List;

/** The few facts that {@code dev.replication.testing} needs and the public API does not give. */
public final class TestAccess {
  private TestAccess() {}

  /** Returns whether neither end is waiting for the other to acknowledge anything. */
  public static boolean isSettled(NetConnection connection, NetClient client) {
    return ((ClientLink) connection).channels.isSettled()
        && ((ClientCore) DriverAccess.get().coreOf(client)).isSettled();
  }

  /** Returns the objects of the levels that an end has loaded. */
  public static List<NetObject> levelObjects(NetDriver driver) {
    return DriverAccess.get().coreOf(driver).world.objects().snapshot().stream()
        .filter(state -> state.level() != null)
        .map(ActorState::object)
        .toList();
  }

  /** Returns location, rotation and velocity, three numbers each, in the server's steps. */
  public static long[] movementInSteps(NetServer server, Actor actor) {
    long[] steps = new long[9];
    ActorState.of(actor)
        .movement()
        .quantize(DriverAccess.get().coreOf(server).world.precision(), steps);
    return steps;
  }
}
