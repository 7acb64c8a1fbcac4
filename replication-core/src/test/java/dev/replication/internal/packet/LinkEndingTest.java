package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.NetCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkEndingTest {
  private static final Disconnect KICK = new Disconnect(Cause.KICKED, "Bye.");

  private final LinkPair pair =
      new LinkPair(5, new PacketLink.Settings(100_000, 1_000, 100_000, 15 * Nanos.SECOND));
  private final LinkEnd server = pair.server;

  @ParameterizedTest
  @CsvSource({
    "'', ends too soon",
    "00 00, goes on after",
    "04 00, is empty",
    "05 00 10 01, ends too soon",
    "10 00 00 00 01 07, too far ahead",
    "04 00 80 80 80 80 80, more than five bytes",
    "02 42 08 03, never sent",
    "02 42 08 07, negative packet number"
  })
  void nonsenseEndsTheLinkOnce(String hex, String reason) {
    server.receive(0, hex);
    server.receive(1, hex);
    server.flush(0);

    assertEnded(Cause.PROTOCOL_ERROR, reason);
    assertThat(server.counters.get(NetCounter.PROTOCOL_ERRORS)).isOne();
  }

  @Test
  void payloadThatTheListenerCannotReadIsAProtocolError() {
    server.keeps = payload -> payload.readBits(9) == 0;
    server.receive(0, "01 00");

    assertEnded(Cause.PROTOCOL_ERROR, "ends too soon");
  }

  @Test
  void oversizedMessageIsRefusedAtItsLength() {
    server.receive(0, "04 00 e9 07");

    assertEnded(Cause.LIMIT_EXCEEDED, "1001 bytes");
  }

  @Test
  void claimedLengthAndOffsetCostOnlyWhatArrived() {
    LinkEnd end = new LinkEnd(LinkEnd.DEFAULTS);
    end.receive(0, "04 00 80 80 80 02 07");
    end.receive(1, "60 00 00 3f 07");

    assertThat(end.link.heldBytes()).isBetween(2L, 100L);
    assertThat(end.endings).isEmpty();
  }

  @Test
  void tinyPiecesBehindAGapCountTowardsTheLimit() {
    for (int i = 1; i < 2_000; i++) {
      server.receive(i, "08 %02x %02x 07".formatted(i & 0xff, i >> 8));
    }

    assertEnded(Cause.LIMIT_EXCEEDED, "100000 bytes");
  }

  @Test
  void backlogPastTheLimitEndsTheLinkInTheFlush() {
    for (int i = 0; i < 200; i++) {
      server.enqueue(Lane.ORDERED, new byte[1_000]);
    }
    assertThat(server.endings).isEmpty();
    pair.run(1);

    assertEnded(Cause.LIMIT_EXCEEDED, "100000 bytes");
    assertThat(server.link.heldBytes()).isLessThanOrEqualTo(100_000);
    assertThat(server.counters.get(NetCounter.LIMIT_DISCONNECTS)).isOne();
  }

  @Test
  void closeSendsWhatIsUnsentOrUnacknowledged() {
    pair.down.loss = 1;
    server.enqueue(Lane.ORDERED, new byte[] {1});
    pair.run(0.05);
    pair.down.loss = 0;
    server.enqueue(Lane.ORDERED, new byte[] {2});
    server.link.close(KICK);
    pair.run(1);

    assertThat(pair.client.ordered).containsExactly(new byte[] {1}, new byte[] {2});
    assertThat(server.session.goodbye).isEqualTo(KICK);
    assertThat(server.endings).isEmpty();
  }

  @Test
  void closeDoesNotSendALargeBacklogWhole() {
    for (int i = 0; i < 90; i++) {
      server.enqueue(Lane.ORDERED, new byte[1_000]);
    }
    server.link.close(KICK);

    assertThat(server.session.nextNumber).isEqualTo(32);
  }

  @Test
  void closeFromAMessageStopsTheRest() {
    server.onMessage = () -> server.link.close(KICK);
    server.receive(0, "04 00 01 07 01 08");

    assertThat(server.ordered).containsExactly(new byte[] {7});
  }

  @Test
  void peersGoodbyeIsReportedAndSilencesTheLink() {
    server.session.receiver.closedByPeer(KICK);
    server.payloadsPerFlush = 1;
    pair.run(3);

    assertThat(server.endings).containsExactly(KICK);
    assertThat(server.session.nextNumber).isZero();
  }

  @Test
  void oversizedPayloadIsTheCallersMistake() {
    server.payloadsPerFlush = 1;
    server.payloadBytes = PacketLink.MAX_PAYLOAD_BYTES + 1;

    assertThatIllegalArgumentException()
        .isThrownBy(() -> server.flush(0))
        .withMessageContaining("1168 bytes");
  }

  private void assertEnded(Cause cause, String reason) {
    assertThat(server.endings).containsExactly(server.session.goodbye);
    assertThat(server.session.goodbye.cause()).isEqualTo(cause);
    assertThat(server.session.goodbye.message()).contains(reason);
  }
}
