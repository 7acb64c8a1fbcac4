package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** A test that starts with a server and one client, Alice. */
abstract class Scenario {
  static final Vec3 FAR_AWAY = new Vec3(100_000, 0, 0);

  TestWorld world;
  NetServer server;
  TestClient alice;

  /** What either end reported, if the test began with {@link #startCollectingErrors}. */
  final List<String> errors = new ArrayList<>();

  void start(NetTypes types, LinkConditions link) {
    start(Worlds.builder(types, link));
  }

  void startCollectingErrors(NetTypes types, LinkConditions link) {
    start(collectingErrors(types, link));
  }

  TestWorld.Builder collectingErrors(NetTypes types, LinkConditions link) {
    Consumer<Throwable> collect = error -> errors.add(error.getMessage());
    return Worlds.builder(types, link)
        .server(end -> end.onError(collect))
        .clients(end -> end.onError(collect));
  }

  void start(TestWorld.Builder builder) {
    world = builder.build();
    server = world.server();
    alice = world.join();
  }

  /** Spawns an actor, and waits until the clients have it. */
  <A extends Actor> A spawnSettled(A actor) {
    server.spawn(actor);
    converge();
    return actor;
  }

  TestClient joinSettled() {
    TestClient client = world.join();
    converge();
    return client;
  }

  /** Waits until nothing is under way, and checks that no one differs or was dropped. */
  void converge() {
    world.settle();
    world.assertConverged();
    for (TestClient client : world.clients()) {
      assertThat(
              client
                  .client()
                  .disconnectReason()
                  .filter(why -> why.cause() != Disconnect.Cause.CLOSED))
          .isEmpty();
    }
  }

  /** Runs one frame in which everything sent to Alice is lost, and then heals her link. */
  void loseOneTick() {
    alice.link().setConditions(LinkConditions.PERFECT, LinkConditions.PERFECT.withLoss(1));
    world.tick();
    alice.link().setConditions(LinkConditions.PERFECT);
  }

  /** Returns how many bytes Alice is sent in the next frame. */
  long bytesOfNextTick() {
    long before = alice.link().bytesToClient();
    world.tick();
    return alice.link().bytesToClient() - before;
  }

  long bytesDuring(Duration time) {
    long before = alice.link().bytesToClient();
    world.run(time);
    return alice.link().bytesToClient() - before;
  }

  @AfterEach
  void closeWorld() {
    if (world != null) {
      world.close();
    }
  }
}
