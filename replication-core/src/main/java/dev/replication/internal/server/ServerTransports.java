package dev.replication.internal.server;

import dev.replication.Transport;
import dev.replication.internal.driver.Transports;
import dev.replication.internal.session.SeededTransport;
import dev.replication.internal.session.ServerEndpoint;
import dev.replication.internal.session.ServerIdentity;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's transports, each with its endpoint, and its clock. */
final class ServerTransports {
  private record Port(Transport transport, ServerEndpoint endpoint) {}

  private final List<Port> ports = new ArrayList<>();
  private final ServerIdentity identity;
  private final World world;
  private final ClientConnections connections;
  private final @Nullable Transport first;
  private @Nullable LocalHub hub;

  ServerTransports(
      List<Transport> transports,
      ServerIdentity identity,
      World world,
      ClientConnections connections) {
    this.world = world;
    this.connections = connections;
    first = transports.isEmpty() ? null : transports.get(0);
    this.identity = identity;
    for (Transport transport : transports) {
      Transports.checkServerSide(transport);
      add(transport, false);
    }
  }

  /** Returns the first transport's time. A standalone server has only the JVM's. */
  long nowNanos() {
    return first == null ? System.nanoTime() : first.nowNanos();
  }

  boolean isStandalone() {
    return first == null;
  }

  String fingerprint() {
    return identity.fingerprint();
  }

  Transport newLocalClientSide() {
    if (hub == null) {
      hub = new LocalHub(this::nowNanos, first instanceof SeededTransport seeds ? seeds : null);
      add(hub.serverSide(), true);
    }
    return hub.newClientSide();
  }

  void receive(long nowNanos) {
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).endpoint().tick(nowNanos);
      ports.get(i).endpoint().receive(nowNanos);
    }
  }

  /** Lets packets wait until {@link #releaseSends}, or until there are enough to seal together. */
  void holdSends() {
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).endpoint().holdSends();
    }
  }

  void releaseSends() {
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).endpoint().releaseSends();
    }
  }

  void flush() {
    for (int i = 0; i < ports.size(); i++) {
      Transports.flush(ports.get(i).transport(), world.errors());
    }
  }

  void close() {
    ports.forEach(port -> Transports.flushAndClose(port.transport(), world.errors()));
  }

  private void add(Transport transport, boolean local) {
    ports.add(
        new Port(
            transport,
            new ServerEndpoint(
                transport,
                ports.size(),
                identity,
                world.counters(),
                world.errors(),
                connections.acceptor(local))));
  }
}
