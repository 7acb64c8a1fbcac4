package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionTest {
  private final LinkPair pair = new LinkPair(Long.getLong("seed", 1));
  private final LinkEnd server = pair.server;

  @ParameterizedTest
  @CsvSource({
    "30, 30, 50, 0, true",
    "30, 30, 50, 0, false",
    "30, 30, 0, 0, false",
    "60, 10, 20, 0, true",
    "1000, 60, 50, 0, true",
    "20, 60, 25, 0.1, true"
  })
  void thinLinkIsWellUsedWithLittleDelay(
      int serverHertz, int clientHertz, int latency, double loss, boolean stampedOnArrival) {
    server.hertz = serverHertz;
    pair.client.hertz = clientHertz;
    pair.stampedOnArrival = stampedOnArrival;
    pair.bothWays(path -> path.latencyMillis = latency);
    pair.bothWays(path -> path.loss = loss);
    pair.down.bottleneck.bytesPerSecond = 20_000;
    server.demandAll();
    pair.run(15);
    pair.down.carriedBytes = 0;
    pair.down.longestDelayNanos = 0;

    pair.run(60);

    assertThat(pair.down.longestDelayNanos).isLessThan(300 * Nanos.MILLISECOND);
    assertThat(pair.down.carriedBytes / 60).isGreaterThan(14_000);
  }

  @Test
  void rateReturnsToTheBudgetWhenTheLinkWidens() {
    pair.down.bottleneck.bytesPerSecond = 20_000;
    server.demandAll();
    pair.run(20);
    assertThat(server.link.currentBytesPerSecond()).isLessThan(30_000);

    pair.down.bottleneck.bytesPerSecond = 0;
    pair.run(6);

    assertThat(server.link.currentBytesPerSecond()).isEqualTo(100_000);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 0, 30, true",
    "0.3, 0, 30, true",
    "0, 100, 30, true",
    "0.3, 200, 30, false",
    "0, 0, 1, true",
    "0.1, 100, 2, false"
  })
  void lossJitterAndASlowClientAreNotCongestion(
      double loss, int jitter, int clientHertz, boolean stampedOnArrival) {
    pair.bothWays(path -> path.loss = loss);
    pair.bothWays(path -> path.jitterMillis = jitter);
    pair.client.hertz = clientHertz;
    pair.stampedOnArrival = stampedOnArrival;
    server.demandAll();

    assertThat(pair.serverRateOver(60)).isCloseTo(100_000, withinPercentage(5));
  }

  @ParameterizedTest
  @CsvSource({"20000, 5000, 0", "8000, 2400, 0", "50000, 100000, 0", "20000, 5000, 0.05"})
  void policerIsWellUsedWithLittleLoss(int rate, int burst, double randomLoss) {
    pair.down.bottleneck.policedBytesPerSecond = rate;
    pair.down.bottleneck.burstBytes = burst;
    pair.bothWays(path -> path.loss = randomLoss);
    server.demandAll();
    pair.run(20);
    pair.down.carriedBytes = 0;

    double sent = pair.serverRateOver(60);

    double passed = pair.down.carriedBytes / 60.0;
    assertThat(passed).isGreaterThan(0.8 * rate).isGreaterThan(0.85 * sent);
  }

  @ParameterizedTest
  @CsvSource({
    "false, 40000, 25, 25",
    "false, 40000, 10, 100",
    "false, 40000, 100, 10",
    "false, 150000, 25, 60",
    "true, 40000, 25, 25",
    "true, 100000, 25, 60"
  })
  void latecomerAndIncumbentEachGetAThirdOfTheirBottleneck(
      boolean policed, int rate, int incumbentMillis, int latecomerMillis) {
    LinkPair late = new LinkPair(pair.random.nextLong());
    pair.bothWays(path -> path.latencyMillis = incumbentMillis);
    late.bothWays(path -> path.latencyMillis = latecomerMillis);
    FakePath.Bottleneck shared = pair.down.bottleneck;
    late.down.bottleneck = shared;
    shared.bytesPerSecond = policed ? 0 : rate;
    shared.policedBytesPerSecond = policed ? rate : 0;
    shared.burstBytes = rate / 4;
    server.cutsPayloads = late.server.cutsPayloads = true;
    server.demandAll();
    runSideBySide(late, 20);
    late.server.demandAll();
    runSideBySide(late, 20);
    pair.down.carriedBytes = late.down.carriedBytes = 0;

    runSideBySide(late, 40);

    assertThat(pair.down.carriedBytes / 40).isGreaterThan(rate / 3);
    assertThat(late.down.carriedBytes / 40).isGreaterThan(rate / 3);
  }

  private void runSideBySide(LinkPair other, int seconds) {
    for (int frame = 0; frame < 30 * seconds; frame++) {
      (frame % 2 == 0 ? pair : other).run(1 / 30.0);
      (frame % 2 == 0 ? other : pair).run(1 / 30.0);
    }
  }

  @Test
  void rateIsBackRightAfterAnOutage() {
    server.demandAll();
    pair.run(3);
    pair.bothWays(path -> path.loss = 1);
    pair.run(10);
    pair.bothWays(path -> path.loss = 0);

    assertThat(pair.serverRateOver(2)).isCloseTo(100_000, withinPercentage(5));
  }

  @Test
  void pathThatBecameLongerGetsItsRateBack() {
    server.demandAll();
    pair.run(3);
    pair.bothWays(path -> path.latencyMillis = 400);
    pair.run(6);

    assertThat(pair.serverRateOver(10)).isCloseTo(100_000, withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 30, 1_000})
  void payloadsLanesAndAcksTogetherKeepToTheBudget(int hertz) {
    server.hertz = hertz;
    server.link.setMaxBytesPerSecond(10_000);
    server.demandAll();
    server.enqueue(Lane.BULK_SMALL, new byte[1 << 20]);
    pair.client.hertz = 1_000;
    pair.client.payloadsPerFlush = 1;

    assertThat(pair.serverRateOver(30)).isCloseTo(10_000, withinPercentage(5));
    assertThat(server.link.isSaturated()).isTrue();
    assertThat(server.sent.size() * 1_200L).as("payloads' share").isGreaterThan(60_000);
    assertThat(pair.client.link.heldBytes()).as("lanes' share").isGreaterThan(120_000);
  }

  @Test
  void lanesGetWhatPayloadsLeave() {
    server.payloadsPerFlush = 1;
    server.enqueue(Lane.BULK_SMALL, new byte[1 << 20]);

    assertThat(pair.serverRateOver(5)).isCloseTo(100_000, withinPercentage(5));
    assertThat(server.sent).hasSizeGreaterThanOrEqualTo(150);
  }

  @Test
  void idlingEarnsOnlyAModestBurst() {
    pair.run(10);

    assertThat(server.link.isSaturated()).isFalse();
    assertThat(server.link.startFlush(pair.nowNanos)).isEqualTo(10_000);
  }
}
