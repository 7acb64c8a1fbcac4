package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertyTest extends Scenario {
  static class Gauge extends Actor {
    @Replicated int a;
    @Replicated int b;
    @Replicated String label = "";
    @Replicated final List<Integer> log = new ArrayList<>();
  }

  static class Readings extends Actor {
    @RepNotify float level;
    @Replicated double exact;

    @Replicated
    @Quantize(min = -3.3, max = 7.1, step = 0.07)
    double tilt = 1;

    @Replicated String text;
    @Replicated String trailer;
    final List<Object> seen = new ArrayList<>();

    void onRepLevel() {
      seen.add(level);
    }

    @MulticastRpc
    void report(String words, float small, double large) {
      seen.addAll(List.of(words, small, large));
    }
  }

  static final NetTypes TYPES = NetTypes.of(Gauge.class, Readings.class);

  @Test
  void lostWriteArrivesAlthoughALaterOneWasAcknowledgedAndThenTrafficStops() {
    start(TYPES, LinkConditions.PERFECT);
    Gauge gauge = spawnSettled(new Gauge());
    long idle = bytesDuring(Duration.ofSeconds(30));
    gauge.a = 2;
    loseOneTick();
    gauge.b = 1;
    converge();

    assertThat(alice.replicaOf(gauge).a).isEqualTo(2);
    assertThat(bytesDuring(Duration.ofSeconds(30))).isCloseTo(idle, within(100L));
  }

  @Test
  void idleWorldCostsTheSameWhateverItsSize() {
    start(TYPES, LinkConditions.PERFECT);
    world.settle();
    long empty = bytesDuring(Duration.ofSeconds(30));
    IntStream.range(0, 200).forEach(i -> server.spawn(new Gauge()).log.add(i));
    converge();

    assertThat(bytesDuring(Duration.ofSeconds(30)))
        .isCloseTo(empty, within(100L))
        .isLessThan(30 * 200);
  }

  @Test
  void valueThatReturnsToTheAcknowledgedOneIsStillSent() {
    start(TYPES, LinkConditions.PERFECT);
    Gauge gauge = spawnSettled(new Gauge());
    alice.link().setConditions(LinkConditions.PERFECT.withLoss(1), LinkConditions.PERFECT);
    gauge.a = 1;
    gauge.log.add(1);
    world.tick();
    gauge.a = 0;
    gauge.log.clear();
    world.tick();

    assertThat(alice.replicaOf(gauge).a).isZero();
    assertThat(alice.replicaOf(gauge).log).isEmpty();
  }

  @OnEachLink
  void clientsWriteNeverTravelsAndDoesNotSpoilTheNextDelta(LinkConditions link) {
    start(TYPES, link);
    Gauge gauge = server.spawn(new Gauge());
    gauge.log.addAll(List.of(1, 2, 3));
    converge();
    Gauge replica = alice.replicaOf(gauge);
    replica.a = 99;
    replica.log.clear();
    world.settle();
    assertThat(gauge.a).isZero();

    gauge.a = 1;
    gauge.log.add(4);
    converge();

    assertThat(replica.log).containsExactly(1, 2, 3, 4);
  }

  @OnEachLink
  void clientSeesOnlyStatesThatTheServerHadAndNeverAnOlderOneThroughOutages(LinkConditions link) {
    start(TYPES, link);
    Gauge gauge = spawnSettled(new Gauge());
    Gauge replica = alice.replicaOf(gauge);
    Random random = new Random(Worlds.SEED);
    List<String> states = new ArrayList<>(List.of(describe(gauge)));
    int newest = 0;
    for (int tick = 1; tick <= 3_000; tick++) {
      if (tick % 150 == 0) {
        alice
            .link()
            .setConditions(
                random.nextBoolean() ? link : link.withLoss(1),
                random.nextBoolean() ? link : link.withLoss(1));
      } else if (tick % 150 == 120) {
        alice.link().setConditions(link);
      }
      gauge.a = tick;
      switch (random.nextInt(8)) {
        case 0 -> gauge.b = random.nextInt(3);
        case 1 -> gauge.label = "label " + random.nextInt(3);
        case 2 -> gauge.log.add(random.nextInt(gauge.log.size() + 1), tick);
        case 3 -> gauge.log.removeIf(entry -> random.nextInt(10) == 0);
        default -> gauge.setLocation(tick % 500, random.nextInt(2), 0);
      }
      states.add(describe(gauge));
      world.tick();

      assertThat(replica.a).isGreaterThanOrEqualTo(newest);
      newest = replica.a;
      assertThat(describe(replica)).isEqualTo(states.get(newest));
    }
    world.setConditions(link);
    converge();
  }

  private static String describe(Gauge gauge) {
    return gauge.b
        + gauge.label
        + gauge.log
        + Math.round(gauge.location().x())
        + Math.round(gauge.location().y());
  }

  @OnEachLink
  void quantizedZeroAndBothEndsAreExactAndTheRestWithinHalfAStep(LinkConditions link) {
    start(TYPES, link);
    Readings readings = spawnSettled(new Readings());
    for (double exact : new double[] {0, -3.3, 7.1}) {
      readings.tilt = exact;
      converge();
      assertThat(alice.replicaOf(readings).tilt).isEqualTo(exact);
    }
    readings.tilt = 2.34;
    converge();
    assertThat(alice.replicaOf(readings).tilt).isCloseTo(2.34, within(0.035));

    readings.tilt = 1e9;
    converge();
    assertThat(alice.replicaOf(readings).tilt).isEqualTo(7.1);
    assertThat(server.stats().count(NetCounter.VALUES_CLAMPED)).isPositive();
  }

  @OnEachLink
  void heldNanIsOneUpdate(LinkConditions link) {
    start(TYPES, link);
    Readings readings = spawnSettled(new Readings());
    readings.level = Float.NaN;
    converge();
    readings.level = 1;
    converge();

    assertThat(alice.replicaOf(readings).seen).containsExactly(Float.NaN, 1f);
  }

  @OnEachLink
  void negativeZeroAndInfinitiesKeepTheirBits(LinkConditions link) {
    start(TYPES, link);
    Readings readings = spawnSettled(new Readings());
    Readings replica = alice.replicaOf(readings);
    for (double value : new double[] {-0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
      replica.seen.clear();
      readings.level = (float) value;
      readings.exact = value;
      readings.rpc(readings::report, "", (float) value, value);
      converge();

      assertThat(replica.seen).containsExactly((float) value, "", (float) value, value);
      assertThat(Double.doubleToRawLongBits(replica.exact))
          .isEqualTo(Double.doubleToRawLongBits(value));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {127, 128, 255, 256})
  void multiByteTextLeavesWhatFollowsIntact(int bytes) {
    start(TYPES, Worlds.LOSSY);
    String text = "😀é".repeat(bytes / 6) + "x".repeat(bytes % 6);
    Readings readings = server.spawn(new Readings());
    readings.text = text;
    readings.trailer = "end";
    readings.rpc(readings::report, text, 1f, 2.0);
    converge();

    assertThat(alice.replicaOf(readings).seen).containsExactly(text, 1f, 2.0);
    assertThat(alice.replicaOf(readings).text + alice.replicaOf(readings).trailer)
        .isEqualTo(text + "end");
  }

  @Test
  void actorIdleForMoreTicksThanAnyCounterHoldsUpdatesPromptly() {
    start(Worlds.builder(TYPES, LinkConditions.PERFECT).frame(Duration.ofMillis(5)));
    Gauge busy = server.spawn(new Gauge());
    Gauge idle = spawnSettled(new Gauge());
    for (int tick = 0; tick < 70_000; tick++) {
      busy.a++;
      world.tick();
    }
    idle.a = 1;
    idle.log.add(1);
    world.tick();

    assertThat(alice.replicaOf(idle).log).containsExactly(1);
    world.assertConverged();
  }
}
