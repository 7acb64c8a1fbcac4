package dev.replication.examples.bench;

import dev.replication.NetClient;
import dev.replication.Transport;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A server and real clients on the simulated network, with encryption and 1% loss each way. This is
 * the one method by which every time and byte count is taken.
 *
 * <p>The clients tick on the server's thread, between its ticks. They push its data out of the
 * caches, as a game's own frame would.
 */
final class Match implements AutoCloseable {
  private static final double LOSS = 0.01;
  private static final int JOINS_AT_ONCE = 100;
  private static final int SECONDS_TO_JOIN = 60;
  private static final int SECONDS_TO_CONVERGE = 3;

  final Scene scene;
  final BenchServer game;
  final List<NetClient> clients = new ArrayList<>();
  final List<SimulatedLink> links = new ArrayList<>();
  private final SimulatedNetwork network;

  /** Starts the server, on what {@code transport} makes of the network's end. */
  Match(Scene scene, long seed, UnaryOperator<Transport> transport) {
    this.scene = scene;
    network = new SimulatedNetwork(seed);
    game = new BenchServer(scene, transport.apply(network.serverTransport()));
  }

  /** Starts a match that every client has joined, with the workload's own round trips. */
  static Match of(Workload workload, double hertz, long seed) {
    return new Match(workload.newScene(hertz, seed), seed, UnaryOperator.identity())
        .join(workload::roundTripMillis);
  }

  /** Connects every client, while the scene stands still. */
  Match join(IntUnaryOperator roundTripMillis) {
    int count = scene.workload.clients();
    for (int ticks = 0, joined = 0; joined < count; ticks++) {
      if (ticks > SECONDS_TO_JOIN * scene.hertz) {
        throw new IllegalStateException("Only " + joined + " of " + count + " clients could join.");
      }
      while (clients.size() < Math.min(count, joined + JOINS_AT_ONCE)) {
        Duration roundTrip = Duration.ofMillis(roundTripMillis.applyAsInt(clients.size()));
        SimulatedLink link = network.newLink();
        link.setConditions(
            LinkConditions.PERFECT.withLatency(roundTrip.dividedBy(2)).withLoss(LOSS));
        links.add(link);
        clients.add(BenchServer.connect(clients.size(), link));
      }
      rest();
      joined = (int) clients.stream().filter(NetClient::isConnected).count();
    }
    return this;
  }

  /** Plays one frame on every end, and returns how many nanoseconds the server's tick took. */
  long tick() {
    advance();
    long start = System.nanoTime();
    game.tick();
    long nanos = System.nanoTime() - start;
    clients.forEach(NetClient::tickFlush);
    return nanos;
  }

  /** Plays the scene's frame, and lets its time pass. */
  void advance() {
    scene.tick();
    passTime();
  }

  /** Returns the UDP payload that the server has sent so far, lost datagrams included. */
  long bytesSent() {
    return links.stream().mapToLong(SimulatedLink::bytesToClient).sum();
  }

  /** Stops the scene, and throws unless every client then has what the server has. */
  void checkConverged() {
    for (int i = 0; i < SECONDS_TO_CONVERGE * scene.hertz; i++) {
      rest();
    }
    for (int player = 0; player < clients.size(); player++) {
      game.checkConverged(player, clients.get(player));
    }
  }

  @Override
  public void close() {
    game.server.close();
    clients.forEach(NetClient::close);
  }

  private void rest() {
    passTime();
    game.server.tickFlush();
    clients.forEach(NetClient::tickFlush);
  }

  private void passTime() {
    network.advance(Duration.ofNanos((long) (scene.seconds * 1e9)));
  }
}
