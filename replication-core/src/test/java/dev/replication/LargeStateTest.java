package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeStateTest extends Scenario {
  static class Terrain extends Actor {
    @Replicated byte[] heights = {};
    @Replicated int version;
    @Replicated int checksum = Arrays.hashCode(heights);

    void reshape(Random random, int bytes) {
      heights = new byte[bytes];
      random.nextBytes(heights);
      seal();
    }

    void seal() {
      version++;
      checksum = Arrays.hashCode(heights);
    }
  }

  static class Ticker extends Actor {
    @Replicated int tick;
  }

  static class Scout extends Pawn {
    @Replicated int tick;
    @Replicated byte[] sketch = {};
    int calls;

    @MulticastRpc(reliable = true)
    void report() {
      calls++;
    }
  }

  static final NetTypes TYPES = NetTypes.of(Terrain.class, Ticker.class, Scout.class);

  private final Random random = new Random(Worlds.SEED);

  @Test
  void mebibyteThatKeepsChangingArrivesOverLossWhileSmallActorsKeepUpdating() {
    start(TYPES, LinkConditions.PERFECT.withLoss(0.1).withLatency(Duration.ofMillis(50)));
    Ticker ticker = spawnSettled(new Ticker());
    Terrain terrain = server.spawn(new Terrain());
    terrain.reshape(random, 1 << 20);
    int worstLag = 0;
    while (ticker.tick < 900
        && !(alice.has(terrain) && alice.replicaOf(terrain).version > terrain.version - 15)) {
      ticker.tick++;
      terrain.heights[random.nextInt(1 << 20)]++;
      terrain.version++;
      world.tick();
      worstLag = Math.max(worstLag, ticker.tick - alice.replicaOf(ticker).tick);
    }

    assertThat(ticker.tick).as("ticks until it caught up").isLessThan(900);
    assertThat(worstLag).isLessThan(15);
    assertThat(alice.link().largestDatagram()).isLessThanOrEqualTo(1_200);
    converge();
  }

  @ParameterizedTest
  @CsvSource({
    // own, its bytes, with calls, the others, their bytes
    "true, 2000, false, 1, 1048576",
    "true, 20000, false, 1, 1048576",
    "true, 0, true, 1, 2097152",
    "true, 2000, true, 3, 700000",
    "true, 2000, false, 500, 3000",
    "false, 2000, false, 1, 1048576",
    "false, 2000, true, 10, 200000"
  })
  void pawnKeepsUpdatingWhileOthersSendMuchMore(
      boolean own, int sketchBytes, boolean calls, int others, int otherBytes) {
    start(TYPES, LinkConditions.PERFECT.withLoss(0.02).withLatency(Duration.ofMillis(25)));
    Scout scout = spawnSettled(new Scout());
    if (own) {
      alice.controllerOnServer().possess(scout);
    }
    List<Terrain> terrains = new ArrayList<>();
    while (terrains.size() < others) {
      terrains.add(server.spawn(new Terrain()));
      terrains.get(terrains.size() - 1).reshape(random, otherBytes);
    }

    while (!terrains.stream().allMatch(alice::has)) {
      if (++scout.tick % (6 + sketchBytes / 500) == 0) {
        scout.sketch = new byte[sketchBytes];
        random.nextBytes(scout.sketch);
        if (calls) {
          scout.rpc(scout::report);
        }
      }
      world.tick();
      assertThat(scout.tick - alice.replicaOf(scout).tick).isLessThan(30);
      assertThat(scout.calls - alice.replicaOf(scout).calls).isLessThan(5);
      assertThat(scout.tick).as("ticks until the others arrived").isLessThan(1_200);
    }

    assertThat(scout.tick).isGreaterThan(300);
    converge();
  }

  @OnEachLink
  void stateThatGrowsShrinksLeavesAndReturnsIsAlwaysWhole(LinkConditions link) {
    start(TYPES, link);
    Terrain terrain = server.spawn(new Terrain());
    int newest = 0;
    for (int tick = 0; tick < 1_500; tick++) {
      switch (random.nextInt(20)) {
        case 0 -> terrain.reshape(random, random.nextInt(12_000));
        case 1 -> terrain.reshape(random, 1_050 + random.nextInt(150));
        case 2 -> terrain.reshape(random, 10);
        case 3 -> terrain.setNetHidden(random.nextInt(3) == 0);
        default -> terrain.seal();
      }
      world.tick();
      for (Terrain replica : alice.client().actors(Terrain.class)) {
        assertThat(replica.checksum).isEqualTo(Arrays.hashCode(replica.heights));
        assertThat(replica.version).isGreaterThanOrEqualTo(newest);
        newest = replica.version;
      }
    }
    terrain.setNetHidden(false);
    converge();

    assertThat(newest).isGreaterThan(1_000);
  }

  @OnEachLink
  void actorDestroyedWhileItsStateIsUnderWayLeavesNothingBehind(LinkConditions link) {
    start(TYPES, link);
    for (int i = 0; i < 20; i++) {
      Terrain terrain = server.spawn(new Terrain());
      terrain.reshape(random, 20_000);
      world.run(Duration.ofMillis(20L * i));
      terrain.destroy();
      server.spawn(new Ticker());
    }
    converge();

    assertThat(alice.client().actors(Terrain.class)).isEmpty();
    assertThat(alice.client().actors(Ticker.class)).hasSize(20);
  }

  /** No datagram is above 1,200 bytes, so a path that drops those above 1,280 drops none. */
  @OnEachLink
  void largeWorldLoadsInDatagramsThatFitANarrowPath(LinkConditions link) {
    start(TYPES, link);
    for (int i = 0; i < 2_000; i++) {
      server.spawn(new Terrain()).reshape(random, i % 10 == 0 ? 1_000 + i / 8 : 8);
    }
    converge();

    assertThat(alice.client().actors(Terrain.class)).hasSize(2_000);
    assertThat(alice.link().largestDatagram()).isLessThanOrEqualTo(1_200);
  }

  @Test
  void manyLargeActorsLoadWithoutPassingTheConnectionsLimit() {
    NetLimits limits = NetLimits.DEFAULT.withMaxStateBytes(50_000).withMaxConnectionBytes(300_000);
    start(Worlds.builder(TYPES, LinkConditions.PERFECT).server(end -> end.limits(limits)));
    for (int i = 0; i < 30; i++) {
      server.spawn(new Terrain()).reshape(random, 40_000);
    }
    converge();

    assertThat(alice.client().actors(Terrain.class)).hasSize(30);
  }

  @Test
  void stateJustUnderTheDefaultLimitArrives() {
    start(
        Worlds.builder(TYPES, LinkConditions.PERFECT)
            .server(end -> end.maxBytesPerSecond(5_000_000))
            .clients(end -> end.maxBytesPerSecond(5_000_000)));
    Terrain terrain = server.spawn(new Terrain());
    terrain.reshape(random, NetLimits.DEFAULT.maxStateBytes() - 1_000);
    world.runUntil(() -> alice.has(terrain));

    assertThat(Arrays.hashCode(alice.replicaOf(terrain).heights)).isEqualTo(terrain.checksum);
  }

  @OnEachLink
  void statePastTheLimitIsReportedOnceWhileOthersCarryOn(LinkConditions link) {
    start(
        collectingErrors(TYPES, link)
            .server(end -> end.limits(NetLimits.DEFAULT.withMaxStateBytes(10_000))));
    Terrain terrain = server.spawn(new Terrain());
    terrain.reshape(random, 20_000);
    Ticker ticker = server.spawn(new Ticker());
    ticker.tick = 7;
    world.settle();
    assertThat(errors).singleElement().asString().contains("Terrain.heights", "maxStateBytes");
    assertThat(alice.replicaOf(ticker).tick).isEqualTo(7);

    terrain.reshape(random, 5_000);
    converge();

    assertThat(alice.replicaOf(terrain).heights).isEqualTo(terrain.heights);
  }
}
