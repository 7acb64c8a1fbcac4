package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanesTest {
  private final LinkPair pair = new LinkPair(Long.getLong("seed", 4));
  private final LinkEnd server = pair.server;
  private final LinkEnd client = pair.client;

  @ParameterizedTest
  @CsvSource({"0.9, 50, 0, 40", "0.25, 1000, 0.25, 40", "0.1, 50, 0.1, 3"})
  void messagesArriveOnceAndInOrderOnABadLink(
      double loss, int latency, double duplication, int seconds) {
    pair.bothWays(path -> path.loss = loss);
    pair.bothWays(path -> path.latencyMillis = latency);
    pair.bothWays(path -> path.duplication = duplication);
    pair.bothWays(path -> path.jitterMillis = 30);
    byte[] large = pair.randomBytes(30_000);
    server.enqueue(Lane.BULK_SMALL, large);
    List<byte[]> messages = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      messages.add(pair.randomBytes(pair.random.nextInt(40)));
      server.enqueue(Lane.ORDERED, messages.get(i));
      pair.run(0.02);
      assertThat(server.link.deliveredCount(Lane.ORDERED))
          .isLessThanOrEqualTo(client.ordered.size());
    }

    pair.runUntil(seconds, () -> client.ordered.size() == 300 && client.bulk.size() == 1);
    assertThat(client.ordered).containsExactlyElementsOf(messages);
    assertThat(client.bulk).containsExactly(large);

    assertThat(pair.runUntil(300, () -> server.link.heldBytes() == 0)).isTrue();
    assertThat(server.link.deliveredCount(Lane.ORDERED)).isEqualTo(300);
    assertThat(client.ordered).hasSize(300);
    assertThat(client.link.heldBytes()).isZero();
  }

  @Test
  void messageLargerThanTheWindowIsFollowedByASmallOne() {
    pair.bothWays(path -> path.loss = 0.05);
    server.link.setMaxBytesPerSecond(50_000_000);
    byte[] huge = pair.randomBytes(6 << 20);
    server.enqueue(Lane.ORDERED, huge);
    server.enqueue(Lane.ORDERED, new byte[] {7});
    pair.run(5);

    assertThat(client.ordered).containsExactly(huge, new byte[] {7});
    assertThat(server.link.backlogBytes(Lane.ORDERED)).isZero();
  }

  @Test
  void messageAfterThirtyThreeThousandPacketsWithoutOneArrivesPromptly() {
    server.enqueue(Lane.ORDERED, new byte[] {1});
    server.payloadsPerFlush = 30;
    assertThat(pair.runUntil(60, () -> server.sent.size() > 33_000)).isTrue();
    server.enqueue(Lane.ORDERED, new byte[] {2});
    pair.run(0.15);

    assertThat(client.ordered).containsExactly(new byte[] {1}, new byte[] {2});
  }

  @Test
  void orderedOvertakesBulk() {
    server.enqueue(Lane.BULK_SMALL, new byte[1 << 20]);
    pair.run(1);
    server.enqueue(Lane.ORDERED, new byte[] {1});
    pair.run(0.15);

    assertThat(client.ordered).hasSize(1);
  }

  @Test
  void bulkMovesWhileOrderedAndPayloadsWantEverything() {
    server.demandAll();
    server.enqueue(Lane.ORDERED, new byte[1 << 20]);
    server.enqueue(Lane.BULK_SMALL, new byte[20_000]);
    pair.run(2.5);

    assertThat(client.bulk).hasSize(1);
  }

  @Test
  void messagesArriveWhileNoPayloadIsKept() {
    client.keeps = payload -> false;
    server.payloadsPerFlush = 1;
    server.enqueue(Lane.ORDERED, new byte[] {1});
    pair.run(2);

    assertThat(client.ordered).hasSize(1);
    assertThat(server.link.deliveredCount(Lane.ORDERED)).isOne();
    assertThat(server.delivered).isEmpty();
  }

  @Test
  void smallMessagesShareAFrameAndRideWithThePayload() {
    server.payloadsPerFlush = 1;
    for (int i = 1; i <= 5; i++) {
      assertThat(server.enqueue(Lane.ORDERED, new byte[10])).isEqualTo(i);
    }
    List<Integer> payloadsSeenFirst = new ArrayList<>();
    client.onMessage = () -> payloadsSeenFirst.add(client.kept.size());
    server.flush(0);
    client.session.deliver(server.session.lastSent, 0);

    assertThat(server.session.lastSent.plaintext()).hasSize(1 + 2 + 5 * 11 + server.payloadBytes);
    assertThat(payloadsSeenFirst).containsExactly(1, 1, 1, 1, 1);
  }
}
