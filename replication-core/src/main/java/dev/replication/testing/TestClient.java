package dev.replication.testing;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import dev.replication.internal.client.ClientCore;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.send.SendConnection;
import java.util.List;
import java.util.Optional;

/** One client of a {@link TestWorld}, with shortcuts between its objects and the server's. */
public final class TestClient {
  private final NetServer server;
  private final NetClient client;
  private final SimulatedLink link;

  TestClient(NetServer server, NetClient client, SimulatedLink link) {
    this.server = server;
    this.client = client;
    this.link = link;
  }

  /** Returns the client. */
  public NetClient client() {
    return client;
  }

  /** Returns its link. */
  public SimulatedLink link() {
    return link;
  }

  /** Returns the server's copy of this client's controller, or fails if it has none. */
  public PlayerController controllerOnServer() {
    return findController()
        .orElseThrow(() -> new AssertionError("The client has no controller on the server."));
  }

  /** Returns the server's connection to this client, or fails if it has none. */
  public NetConnection connection() {
    return findConnection()
        .orElseThrow(() -> new AssertionError("The client has no connection on the server."));
  }

  /** Returns whether this client has its own copy of one of the server's objects. */
  public boolean has(NetObject original) {
    return client.find(original.netGuid()).isPresent();
  }

  /** Returns this client's copy of one of the server's objects, or fails if it has none. */
  @SuppressWarnings("unchecked") // Wrong only if the ends use different subclasses.
  public <T extends NetObject> T replicaOf(T original) {
    return (T)
        client.find(original.netGuid()).orElseThrow(() -> new AssertionError(absence(original)));
  }

  boolean isJoining() {
    return !client.isConnected() && client.disconnectReason().isEmpty();
  }

  /** Returns whether neither end is waiting for the other to acknowledge anything. */
  boolean isSettled() {
    return client.disconnectReason().isPresent()
        || (findConnection().orElse(null) instanceof SendConnection connection
            && connection.isSettled()
            && ((ClientCore) DriverCore.of(client)).isSettled());
  }

  List<String> differences() {
    if (!client.isConnected()) {
      return List.of();
    }
    return findConnection()
        .map(connection -> new Convergence(server, connection, client).differences())
        .orElse(List.of("the server has dropped it"));
  }

  private String absence(NetObject original) {
    String missing =
        "The client has no replica of "
            + original.getClass().getSimpleName()
            + "#"
            + original.netGuid()
            + ". ";
    return missing
        + findConnection()
            .map(
                connection ->
                    original instanceof Actor actor
                        ? server.explain(actor, connection).toString()
                        : "")
            .orElse("It is not connected.");
  }

  private Optional<PlayerController> findController() {
    return Optional.ofNullable(client.controller())
        .flatMap(controller -> server.find(controller.netGuid()))
        .map(PlayerController.class::cast);
  }

  private Optional<NetConnection> findConnection() {
    return findController().flatMap(Actor::owningConnection).filter(NetConnection::isOpen);
  }
}
