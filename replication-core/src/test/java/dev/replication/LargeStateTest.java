package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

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

  static final NetTypes TYPES = NetTypes.of(Terrain.class, Ticker.class);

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
