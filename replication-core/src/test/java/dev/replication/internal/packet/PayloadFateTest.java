package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.replication.NetCounter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadFateTest {
  private final LinkPair pair = new LinkPair(Long.getLong("seed", 2));
  private final LinkEnd server = pair.server;
  private final LinkEnd client = pair.client;

  @ParameterizedTest
  @CsvSource({"0, 0", "0.25, 0", "0.25, 200", "0.9, 50", "1, 0"})
  void everyPayloadGetsOneVerdictAndDeliveredIsNeverWrong(double loss, int jitter) {
    pair.bothWays(path -> path.loss = loss);
    pair.bothWays(path -> path.jitterMillis = jitter);
    pair.bothWays(path -> path.duplication = 0.25);
    client.keeps = payload -> pair.random.nextInt(10) > 0;
    server.payloadsPerFlush = 3;
    pair.run(20);
    server.payloadsPerFlush = 0;
    pair.run(5);

    List<Long> verdicts = new ArrayList<>(server.delivered);
    verdicts.addAll(server.lost);
    verdicts.sort(null);
    assertThat(verdicts).isEqualTo(server.sent);
    assertThat(new HashSet<>(client.kept).containsAll(server.delivered)).isTrue();
    assertThat(server.counters.get(NetCounter.PACKETS_LOST))
        .as("lost payloads, and any lost probes")
        .isBetween((long) server.lost.size(), server.session.nextNumber - server.delivered.size());
  }

  @Test
  void steadyPayloadsCostOneByteEachAndAreDeliveredInOrder() {
    server.payloadsPerFlush = 1;
    pair.run(30);

    long bare = server.sent.size() * (server.payloadBytes + 1L + FakeSession.OVERHEAD_BYTES);
    assertThat(server.session.nextNumber).isEqualTo(server.sent.size());
    assertThat(server.link.bytesSent() - bare).as("one small ack a second").isBetween(0L, 30L * 6);
    assertThat(server.delivered).isSorted().hasSizeGreaterThan(890);
    assertThat(server.lost).isEmpty();
  }

  @Test
  void lostAcksRarelyCauseFalseLosses() {
    pair.up.loss = 0.3;
    server.payloadsPerFlush = 2;
    pair.run(60);

    assertThat(server.lost).hasSizeLessThan(server.sent.size() / 200);
  }

  @Test
  void oneAckCoversABurstOfHundredsToASlowClient() {
    client.hertz = 1;
    pair.down.loss = 0.2;
    pair.run(3);
    server.payloadsPerFlush = 25;
    pair.run(10);
    server.payloadsPerFlush = 0;
    pair.run(5);

    assertThat(server.delivered).hasSizeGreaterThan(5_000).isEqualTo(client.kept);
  }

  @Test
  void reorderingSoonStopsLookingLikeLoss() {
    pair.down.jitterMillis = 100;
    server.payloadsPerFlush = 5;
    pair.run(3);
    server.lost.clear();
    pair.run(30);

    assertThat(server.lost).hasSizeLessThan(server.sent.size() / 200);
  }

  @Test
  void lastPayloadBeforeASilenceIsFoundLost() {
    pair.run(5);
    pair.down.loss = 1;
    server.payloadsPerFlush = 1;
    pair.runUntil(1, () -> !server.sent.isEmpty());
    server.payloadsPerFlush = 0;
    pair.down.loss = 0;
    pair.run(0.5);

    assertThat(server.lost).hasSize(1).isEqualTo(server.sent);
  }

  @Test
  void roundTripLeavesOutThePeersDelayOnBothEnds() {
    client.hertz = 2;
    server.payloadsPerFlush = 1;
    pair.run(10);

    for (LinkEnd end : List.of(server, client)) {
      assertThat(end.link.roundTripNanos() / 1e6).isCloseTo(100, within(1.0));
      assertThat(end.leastRoundTripNanos / 1e6).isCloseTo(100, within(1.0));
    }
  }

  @Test
  void lossRatioFollowsTheLink() {
    pair.down.loss = 0.3;
    server.payloadsPerFlush = 5;
    pair.run(10);

    assertThat(server.link.lossRatio()).isBetween(0.15, 0.45);
  }

  @Test
  void idleLinkSendsOneKeepAliveAndOneAnswerASecond() {
    pair.run(30);

    assertThat(server.session.nextNumber).isBetween(28L, 61L);
    assertThat(client.longestSilenceNanos).isLessThan(1_200 * Nanos.MILLISECOND);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 15})
  void idleLinkIsHeardWithinTheTimeoutAtNinetyPercentLoss(int timeoutSeconds) {
    long timeoutNanos = timeoutSeconds * Nanos.SECOND;
    LinkPair idle = new LinkPair(3, new PacketLink.Settings(100_000, 100, 100, timeoutNanos));
    idle.server.hertz = 120;
    idle.client.hertz = 120;
    idle.bothWays(path -> path.loss = 0.9);
    idle.run(300);

    assertThat(idle.server.longestSilenceNanos).isLessThan(timeoutNanos);
    assertThat(idle.client.longestSilenceNanos).isLessThan(timeoutNanos);
  }

  @Test
  void peerThatNeverAcknowledgesLeavesFewPacketsUndecided() {
    pair.up.loss = 1;
    server.link.setMaxBytesPerSecond(Integer.MAX_VALUE);
    server.payloadsPerFlush = 500;
    pair.run(10);

    assertThat(server.sent.size() - server.lost.size())
        .isLessThanOrEqualTo(2 * LossDetector.MAX_IN_FLIGHT);
    assertThat(server.lost).hasSizeGreaterThan(2 * LossDetector.MAX_IN_FLIGHT);
  }
}
