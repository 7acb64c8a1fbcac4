package dev.replication.testing;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server and its clients on a {@link SimulatedNetwork}, ticked together on virtual time.
 *
 * <pre>{@code
 * try (TestWorld world = TestWorld.builder(types).seed(7).build()) {
 *   TestClient alice = world.join();
 *   Chest chest = world.server().spawn(new Chest());
 *   world.settle();
 *   assertEquals(chest.gold, alice.replicaOf(chest).gold);
 * }
 * }</pre>
 *
 * <p>Failures are {@link AssertionError}s that give the seed. An exception in a callback fails the
 * tick, unless the test sets an {@code onError} handler of its own.
 */
public final class TestWorld implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Long enough for an actor that is out of range to leave, with the default timeout. */
  private static final Duration QUIET = Duration.ofMillis(1_200);

  private final NetTypes types;
  private final long seed;
  private final Duration frame;
  private final SimulatedNetwork network;
  private final NetServer server;
  private final Consumer<NetClient.Builder> clientSetup;
  private final List<TestClient> clients = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private LinkConditions conditions;

  private TestWorld(Builder builder) {
    types = builder.types;
    seed = builder.seed;
    frame = builder.frame;
    conditions = builder.conditions;
    clientSetup = builder.clientSetup;
    network = new SimulatedNetwork(seed);
    NetServer.Builder serverBuilder = NetDriver.server(types).onError(errors::add);
    builder.serverSetup.accept(serverBuilder);
    server = serverBuilder.listen(network.serverTransport());
  }

  /** Starts setting up a world. */
  public static Builder builder(NetTypes types) {
    return new Builder(types);
  }

  /** Returns the server. */
  public NetServer server() {
    return server;
  }

  /** Returns the network. */
  public SimulatedNetwork network() {
    return network;
  }

  /** Returns every client, disconnected ones too, except those passed to {@link #leave}. */
  public List<TestClient> clients() {
    return List.copyOf(clients);
  }

  /** Adds a client, and ticks until it is connected. */
  public TestClient join() {
    return join(builder -> {});
  }

  /** Adds a client with settings of its own, and ticks until it is connected. */
  public TestClient join(Consumer<NetClient.Builder> setup) {
    TestClient client = startJoining(setup);
    runUntil(() -> !client.isJoining());
    if (!client.client().isConnected()) {
      throw failure(
          "The client could not join: " + client.client().disconnectReason().orElseThrow(), null);
    }
    return client;
  }

  /** Adds a client without ticking, for tests of the join itself. */
  public TestClient startJoining(Consumer<NetClient.Builder> setup) {
    NetClient.Builder builder = NetDriver.client(types).onError(errors::add);
    clientSetup.andThen(setup).accept(builder);
    SimulatedLink link = network.newLink();
    link.setConditions(conditions);
    TestClient client = new TestClient(server, builder.connect(link), link);
    clients.add(client);
    return client;
  }

  /** Closes a client and forgets it, so that a long test does not pile up departed clients. */
  public void leave(TestClient client) {
    client.client().close();
    client.link().unplug();
    clients.remove(client);
  }

  /** Sets the conditions of every link, and of those made later. */
  public void setConditions(LinkConditions bothWays) {
    conditions = bothWays;
    clients.forEach(client -> client.link().setConditions(bothWays));
  }

  /** Runs one frame: time advances, the server ticks, then each client. */
  public void tick() {
    network.advance(frame);
    server.tickFlush();
    for (TestClient client : clients()) {
      client.client().tickFlush();
    }
    if (!errors.isEmpty()) {
      Throwable first = errors.get(0);
      errors.clear();
      throw failure(String.valueOf(first.getMessage()), first);
    }
  }

  /** Runs frames until at least this much virtual time has passed. */
  public void run(Duration time) {
    for (long left = time.toNanos(); left > 0; left -= frame.toNanos()) {
      tick();
    }
  }

  /** Runs frames until a condition holds, and fails after five virtual minutes. */
  public void runUntil(BooleanSupplier condition) {
    runUntil(condition, "The condition did not come true in %s virtual minutes.");
  }

  private void runUntil(BooleanSupplier condition, String otherwise) {
    for (long left = PATIENCE.dividedBy(frame); !condition.getAsBoolean(); left--) {
      if (left == 0) {
        throw failure(otherwise.formatted(PATIENCE.toMinutes()), null);
      }
      tick();
    }
  }

  /**
   * Runs frames until every client has joined or failed to, and nothing has been unacknowledged for
   * 1.2 virtual seconds. An actor with a slower update frequency may still be to come.
   */
  public void settle() {
    long quietFrames = Math.max(2, QUIET.dividedBy(frame));
    long[] quiet = {0};
    runUntil(
        () -> {
          quiet[0] = clients.stream().allMatch(TestClient::isSettled) ? quiet[0] + 1 : 0;
          return quiet[0] > quietFrames;
        },
        "The world did not settle in %s virtual minutes. Stop what keeps changing it, such as a whenIdle input that walks, or use run.");
  }

  /** Fails, naming each actor and field, if a connected client differs from what it may see. */
  public void assertConverged() {
    for (int i = 0; i < clients.size(); i++) {
      List<String> differences = clients.get(i).differences();
      if (!differences.isEmpty()) {
        throw failure(
            "Client "
                + i
                + " differs: "
                + String.join("; ", differences.subList(0, Math.min(10, differences.size())))
                + ". If changes are still under way, call settle() first.",
            null);
      }
    }
  }

  /** Closes the clients and the server. */
  @Override
  public void close() {
    clients.forEach(client -> client.client().close());
    server.close();
  }

  private AssertionError failure(String message, @Nullable Throwable cause) {
    return new AssertionError(message + " (seed " + seed + ")", cause);
  }

  /** Sets up a {@link TestWorld}. */
  public static final class Builder {
    private final NetTypes types;
    private long seed = 1;
    private Duration frame = Duration.ofSeconds(1).dividedBy(30);
    private LinkConditions conditions = LinkConditions.PERFECT;
    private Consumer<NetServer.Builder> serverSetup = builder -> {};
    private Consumer<NetClient.Builder> clientSetup = builder -> {};

    private Builder(NetTypes types) {
      this.types = Objects.requireNonNull(types, "types");
    }

    /** Sets the network's seed. Default 1. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Sets the virtual time between ticks. Default: a thirtieth of a second. */
    public Builder frame(Duration frame) {
      if (Objects.requireNonNull(frame, "frame").isNegative() || frame.isZero()) {
        throw new IllegalArgumentException("frame must be above zero, but is " + frame + ".");
      }
      this.frame = frame;
      return this;
    }

    /** Sets the conditions of each link. Default: perfect. */
    public Builder conditions(LinkConditions bothWays) {
      conditions = Objects.requireNonNull(bothWays, "conditions");
      return this;
    }

    /** Adds to the server's set-up. */
    public Builder server(Consumer<NetServer.Builder> setup) {
      serverSetup = serverSetup.andThen(Objects.requireNonNull(setup, "server"));
      return this;
    }

    /** Adds to every client's set-up. */
    public Builder clients(Consumer<NetClient.Builder> setup) {
      clientSetup = clientSetup.andThen(Objects.requireNonNull(setup, "clients"));
      return this;
    }

    /** Starts the server. */
    public TestWorld build() {
      return new TestWorld(this);
    }
  }
}
