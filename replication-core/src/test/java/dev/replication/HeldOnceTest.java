package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Large data goes to many players under a {@code maxServerBytes} that holds no copy for each. */
class HeldOnceTest extends Scenario {
  private static final int PLAYERS = 12;
  private static final int LARGE = 100_000;
  private static final int SERVER_BYTES = PLAYERS * LARGE / 2;

  static class Mural extends Actor {
    @Replicated byte[] paint = {};
    final List<Integer> heard = new ArrayList<>();

    @MulticastRpc
    void play(byte[] sound) {
      heard.add(Arrays.hashCode(sound));
    }

    @MulticastRpc
    void chime(int number) {
      heard.add(number);
    }
  }

  static class Canvas extends ActorComponent {
    @Replicated List<Long> strokes = new ArrayList<>();
  }

  private final Random random = new Random(Worlds.SEED);

  @Test
  void byDefaultAllConnectionsMayHoldAQuarterOfTheHeap() {
    assertThat(NetLimits.DEFAULT.maxServerBytes()).isEqualTo(Runtime.getRuntime().maxMemory() / 4);
  }

  @OnEachLink
  void largeSpawnAndItsReplacedValueReachEveryone(LinkConditions link) {
    seat(PLAYERS, link);
    Mural mural = spawnSettled(mural(LARGE));

    mural.paint = noise(LARGE);
    converge();

    assertEveryoneHas(mural);
  }

  @OnEachLink
  void largeListInALaterComponentReachesEveryone(LinkConditions link) {
    seat(PLAYERS, link);
    Mural mural = spawnSettled(new Mural());

    Canvas canvas = mural.addComponent(new Canvas());
    random.longs(LARGE / Long.BYTES).forEach(canvas.strokes::add);
    converge();

    assertThat(world.clients())
        .hasSize(PLAYERS)
        .allMatch(client -> client.replicaOf(canvas).strokes.equals(canvas.strokes));
  }

  @OnEachLink
  void largeCallRunsEverywhereBetweenItsNeighbours(LinkConditions link) {
    seat(PLAYERS, link);
    Mural mural = spawnSettled(new Mural());

    mural.rpc(mural::chime, 1);
    mural.rpc(mural::play, noise(LARGE));
    mural.rpc(mural::chime, 2);
    converge();

    assertThat(mural.heard).hasSize(3);
    assertEveryoneHas(mural);
  }

  @OnEachLink
  void playersWhoFallSilentOneAfterAnotherCatchUp(LinkConditions link) {
    seat(PLAYERS, link);
    Mural mural = spawnSettled(mural(LARGE));

    mural.rpc(mural::play, noise(LARGE));
    for (TestClient client : world.clients().subList(1, PLAYERS)) {
      client.link().setConditions(link.withLoss(1));
      for (int tick = 0; tick < 3; tick++) {
        mural.paint[random.nextInt(LARGE)]++;
        world.tick();
      }
    }
    world.run(Duration.ofSeconds(3));
    world.setConditions(link);
    converge();

    assertThat(mural.heard).hasSize(1);
    assertEveryoneHas(mural);
  }

  @OnEachLink
  void playersWhoJoinOneAfterAnotherGetAValueThatKeepsChanging(LinkConditions link) {
    seat(1, link);
    Mural mural = server.spawn(mural(LARGE));

    while (world.clients().size() < PLAYERS) {
      world.startJoining(client -> {});
      for (int tick = 0; tick < 2; tick++) {
        mural.paint[random.nextInt(LARGE)]++;
        world.tick();
      }
    }
    converge();

    assertEveryoneHas(mural);
  }

  @OnEachLink
  void newcomerToAWorldLargerThanTheLimitRunsTheCallsMadeWhileItLoads(LinkConditions link) {
    seat(1, link);
    List<Mural> murals = Stream.generate(() -> server.spawn(mural(5_000))).limit(150).toList();
    converge();
    TestClient newcomer = world.join();
    world.run(Duration.ofMillis(500));
    assertThat(newcomer.client().actors(Mural.class)).hasSizeLessThan(murals.size() / 2);

    for (int round = 0; round < 3; round++) {
      for (Mural mural : murals) {
        mural.rpc(mural::chime, round);
      }
      world.run(Duration.ofMillis(200));
    }
    converge();

    assertThat(murals)
        .allSatisfy(mural -> assertThat(newcomer.replicaOf(mural).heard).containsExactly(0, 1, 2));
  }

  private void seat(int players, LinkConditions link) {
    start(
        Worlds.builder(NetTypes.of(Mural.class, Canvas.class), LinkConditions.PERFECT)
            .server(end -> end.limits(NetLimits.DEFAULT.withMaxServerBytes(SERVER_BYTES))));
    IntStream.range(1, players).forEach(player -> world.join());
    world.setConditions(link);
  }

  private void assertEveryoneHas(Mural mural) {
    assertThat(server.connections()).hasSize(PLAYERS);
    for (TestClient client : world.clients()) {
      assertThat(Arrays.mismatch(client.replicaOf(mural).paint, mural.paint)).isEqualTo(-1);
      assertThat(client.replicaOf(mural).heard).isEqualTo(mural.heard);
    }
  }

  private Mural mural(int bytes) {
    Mural mural = new Mural();
    mural.paint = noise(bytes);
    return mural;
  }

  private byte[] noise(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
