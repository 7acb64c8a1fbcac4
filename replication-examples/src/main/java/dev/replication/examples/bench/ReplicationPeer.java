package dev.replication.examples.bench;

import dev.replication.NetClient;
import dev.replication.Transport;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This library as a {@link Peer}: real clients, with encryption, over a lossy simulated link. */
final class ReplicationPeer implements Peer {
  static final Duration FRAME = Duration.ofSeconds(1).dividedBy(BenchServer.TICKS_PER_SECOND);
  static final LinkConditions LINK =
      LinkConditions.PERFECT.withLatency(Duration.ofMillis(50)).withLoss(0.01);

  /** Enough for any loss to be repaired, and for what is out of range to leave. */
  private static final int TICKS_TO_REST = 90;

  private static final int MAX_TICKS_TO_JOIN = 900;

  final BenchServer game;
  private final Workload workload;
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final List<SimulatedLink> links = new ArrayList<>();
  private final List<NetClient> clients = new ArrayList<>();
  private long bytesSoFar;
  private final Supplier<Unit> newUnit;
  private final @Nullable Tape serverTape;
  private @Nullable Tape firstClientTape;
  private int setUpFrames;

  /** Makes the server and its actors, with no client yet. */
  ReplicationPeer(Workload workload, Supplier<Unit> newUnit, boolean taped) {
    this.workload = workload;
    this.newUnit = newUnit;
    serverTape = taped ? new Tape(network.serverTransport()) : null;
    game =
        new BenchServer(
            workload,
            newUnit,
            serverTape != null ? serverTape.recorder() : network.serverTransport());
  }

  static ReplicationPeer pushed(Workload workload) {
    return new ReplicationPeer(workload, Unit.Pushed::new, false).withClients();
  }

  /** Plays a whole run with real clients, and checks that they converge. */
  static Rehearsal rehearse(Scenario scenario, Supplier<Unit> newUnit) {
    Workload workload = new Workload(scenario);
    ReplicationPeer peer = new ReplicationPeer(workload, newUnit, true).withClients();
    new Runner(workload, peer).finish();
    return peer.rehearsal();
  }

  Rehearsal rehearsal() {
    return new Rehearsal(
        newUnit,
        Objects.requireNonNull(serverTape),
        Objects.requireNonNull(firstClientTape),
        setUpFrames);
  }

  /** Joins every client, and lets each receive the world. */
  ReplicationPeer withClients() {
    startClients();
    for (int tick = 0; !allConnected(); tick++) {
      if (tick == MAX_TICKS_TO_JOIN) {
        throw new IllegalStateException("Some clients could not join.");
      }
      encode();
      deliver();
    }
    rest();
    setUpFrames = serverTape == null ? 0 : serverTape.frameCount();
    return this;
  }

  void startClients() {
    for (int player = 0; player < workload.scenario.viewers(); player++) {
      SimulatedLink link = network.newLink();
      link.setConditions(LINK);
      links.add(link);
      Transport transport = link;
      if (player == 0 && serverTape != null) {
        firstClientTape = new Tape(link);
        transport = firstClientTape.recorder();
      }
      clients.add(BenchServer.connect(player, transport));
    }
  }

  boolean allConnected() {
    return clients.stream().allMatch(NetClient::isConnected);
  }

  /** Lets go of the clients without telling the server, so that only its heap is left. */
  void forgetClients() {
    clients.clear();
  }

  @Override
  public void setFields() {
    game.setFields();
  }

  @Override
  public void interest() {}

  @Override
  public long encode() {
    game.server.tickFlush();
    long before = bytesSoFar;
    bytesSoFar = 0;
    for (int i = 0; i < links.size(); i++) {
      bytesSoFar += links.get(i).bytesToClient();
    }
    return bytesSoFar - before;
  }

  @Override
  public void deliver() {
    clients.forEach(NetClient::tickFlush);
    network.advance(FRAME);
  }

  /** While the game runs the clients trail it by the latency, so only their presence is checked. */
  @Override
  public void verify() {
    if (!allConnected()) {
      throw new IllegalStateException("A client lost its connection.");
    }
  }

  @Override
  public void verifyAtRest() {
    rest();
    for (int viewer = 0; viewer < clients.size(); viewer++) {
      verifyClient(viewer);
    }
  }

  private void rest() {
    for (int tick = 0; tick < TICKS_TO_REST; tick++) {
      encode();
      deliver();
    }
  }

  private void verifyClient(int viewer) {
    NetClient client = clients.get(viewer);
    int seen = 0;
    for (int id = 0; id < game.units.length; id++) {
      double dx = workload.exactX[id] - workload.exactX[viewer];
      double dy = workload.exactY[id] - workload.exactY[viewer];
      if (dx * dx + dy * dy > (double) Workload.RADIUS * Workload.RADIUS) {
        continue;
      }
      seen++;
      if (!(client.find(game.units[id].netGuid()).orElse(null) instanceof Unit replica)
          || !replica.fields().equals(Unit.Fields.of(workload, id))
          || !movesAlike(replica, game.units[id])) {
        throw new IllegalStateException("Client " + viewer + " differs on actor " + id + ".");
      }
    }
    if (client.actors(Unit.class).size() != seen) {
      throw new IllegalStateException(
          "Client " + viewer + " holds actors that are out of its range.");
    }
  }

  private static boolean movesAlike(Unit replica, Unit original) {
    return replica.location().distanceTo(original.location()) <= 0.01
        && replica.velocity().distanceTo(original.velocity()) <= 0.01
        && Math.abs(replica.rotation().yaw() - original.rotation().yaw()) <= 0.01;
  }
}
