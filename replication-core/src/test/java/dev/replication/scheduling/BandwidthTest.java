package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetDormancy;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.scheduling.Scene.Ranked;
import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BandwidthTest {
  private static final LinkConditions INTERNET =
      LinkConditions.PERFECT.withLatency(Duration.ofMillis(40));

  private final Scene scene = new Scene();
  private final Random random = new Random(1);
  private final List<Prop> props = new ArrayList<>();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void fiveTimesTheBudgetInChangesFillsItAndWhatIsInViewStaysFreshest() {
    Scene.Player alice = scene.join();
    alice.connection().setMaxBytesPerSecond(1_000_000);
    Prop inView = spawn(100, 3_000, 0);
    Prop toTheSide = spawn(50, 0, 2_500);
    Prop behind = spawn(50, -5_000, 0);
    churn(alice, 1);
    int demand = bytesPerSecondWhileChurning(alice, 2);
    assertThat(alice.connection().isSaturated()).isFalse();

    int budget = demand / 5;
    alice.connection().setMaxBytesPerSecond(budget);
    churn(alice, 2);
    assertThat(bytesPerSecondWhileChurning(alice, 10))
        .isBetween(budget * 95 / 100, budget * 105 / 100);
    assertThat(alice.connection().isSaturated()).isTrue();

    int[] freshTicks = new int[4];
    for (int tick = 0; tick < 250; tick++) {
      churnOnce(alice);
      assertThat(scene.server.stats().connections().get(0).longestWait())
          .isBetween(Duration.ofMillis(20), Duration.ofSeconds(1));
      freshTicks[0] += alice.replicaOf(alice.pawn()).value == alice.pawn().value ? 1 : 0;
      freshTicks[1] += alice.replicaOf(inView).value == inView.value ? 1 : 0;
      freshTicks[2] += alice.replicaOf(toTheSide).value == toTheSide.value ? 1 : 0;
      freshTicks[3] += alice.replicaOf(behind).value == behind.value ? 1 : 0;
    }
    assertThat(IntStream.of(freshTicks).boxed().toList())
        .isSortedAccordingTo(Comparator.reverseOrder())
        .doesNotHaveDuplicates();
    assertThat(freshTicks[0]).isGreaterThan(240);
    assertThat(freshTicks[3]).isGreaterThanOrEqualTo(4);
  }

  @Test
  void actorThatRanksItselfLastIsStillSent() {
    Scene.Player alice = scene.join();
    alice.connection().setMaxBytesPerSecond(5_000);
    spawn(100, 100, 0);
    churn(alice, 2);

    Ranked humble = scene.spawnAt(new Ranked(), 0, 0);
    churn(alice, 2);
    assertThat(alice.has(humble)).isFalse();
    assertThat(scene.server.explain(humble, alice.connection()).isPending()).isTrue();

    churn(alice, 10);
    assertThat(alice.has(humble)).isTrue();
  }

  @Test
  void updateThatDidNotFitStaysPendingWhateverTheFrequency() {
    Scene.Player alice = scene.join();
    spawn(300, 100, 0);
    props.forEach(prop -> prop.setNetUpdateFrequency(0.0001));
    scene.run(1);
    alice.connection().setMaxBytesPerSecond(2_000);

    props.forEach(Prop::forceNetUpdate);
    churnOnce(alice);
    assertThat(props).anyMatch(prop -> alice.replicaOf(prop).value != prop.value);

    scene.run(5);
    assertThat(props).allMatch(prop -> alice.replicaOf(prop).value == prop.value);
  }

  @Test
  void narrowLinkUnderTheDefaultBudgetSettlesToShortDelayAndStaysUsed() {
    Scene.Player alice = scene.join(INTERNET.withBandwidth(20_000));
    spawn(200, 100, 0);
    churn(alice, 10);

    for (int second = 0; second < 10; second++) {
      assertThat(bytesPerSecondWhileChurning(alice, 1)).isBetween(14_000, 24_000);
      assertThat(alice.connection().roundTripTime()).isLessThan(Duration.ofMillis(300));
    }
  }

  @Test
  void randomLossOnAWideLinkDoesNotLowerTheRate() {
    Scene.Player alice = scene.join(INTERNET.withLoss(0.1));
    spawn(400, 100, 0);
    churn(alice, 5);

    assertThat(bytesPerSecondWhileChurning(alice, 5)).isBetween(95_000, 105_000);
  }

  @Test
  void playerWhoJoinsAmongThousandsGetsTheNearOnesFirstAndDelaysNoOne() {
    Scene.Player alice = scene.join();
    spawn(4_800, 12_000, 0);
    spawn(200, 400, 0);
    props.forEach(prop -> prop.setDormancy(NetDormancy.DORMANT_ALL));
    List<Prop> near = props.subList(4_800, 5_000);
    scene.run(2);

    Scene.Player bob = scene.join();
    for (int tick = 0; tick < 150; tick++) {
      alice.pawn().value++;
      scene.tick(1);
      assertThat(alice.replicaOf(alice.pawn()).value).isEqualTo(alice.pawn().value);
      if (!near.stream().allMatch(bob::has)) {
        assertThat(bob.client().actors(Prop.class)).allMatch(prop -> prop.location().x() < 1_000);
      }
    }
    assertThat(props).allMatch(bob::has);
  }

  @Test
  void connectionsBeyondTheCapForAFlushTakeTurns() {
    try (Scene capped = new Scene(server -> server.maxConnectionsPerFlush(2))) {
      List<Scene.Player> players = IntStream.range(0, 6).mapToObj(i -> capped.join()).toList();
      Prop prop = capped.spawnAt(new Prop(), 0, 0);
      capped.run(1);

      for (int tick = 1; tick <= 30; tick++) {
        prop.value = tick;
        capped.tick(1);
        List<Long> lags =
            players.stream().map(player -> prop.value - player.replicaOf(prop).value).toList();
        assertThat(lags).filteredOn(lag -> lag == 0).hasSize(2);
        assertThat(lags).allMatch(lag -> lag <= 2);
      }
    }
  }

  /** Spawns props in one place, and returns the last. */
  private Prop spawn(int count, double x, double y) {
    for (int i = 0; i < count; i++) {
      props.add(scene.spawnAt(new Prop(), x, y));
    }
    return props.get(props.size() - 1);
  }

  private int bytesPerSecondWhileChurning(Scene.Player player, int seconds) {
    long before = player.link().bytesToClient();
    churn(player, seconds);
    return (int) ((player.link().bytesToClient() - before) / seconds);
  }

  private void churn(Scene.Player player, int seconds) {
    for (int tick = 0; tick < seconds * Scene.TICKS_PER_SECOND; tick++) {
      churnOnce(player);
    }
  }

  /** Gives every actor a value that cannot be predicted or compressed. */
  private void churnOnce(Scene.Player player) {
    player.pawn().value = random.nextLong();
    props.forEach(prop -> prop.value = random.nextLong());
    scene.tick(1);
  }
}
