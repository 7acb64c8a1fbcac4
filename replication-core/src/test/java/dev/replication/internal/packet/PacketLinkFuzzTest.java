package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever arrives, a link throws nothing and holds little more than it was sent. */
class PacketLinkFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "0100" + "0301beef",
            "050400026869" + "0502400803" + "0624050207" + "00",
            "0402420803" + "06600000300707" + "0704008080800207",
            "0502c6080307" + "0805000401070102" + "03")
        .map(HexFormat.of()::parseHex);
  }

  /** The input is a row of packets, each after a byte that gives its length. */
  @MethodSource("seeds")
  @FuzzTest
  void anyPackets(byte[] input) {
    LinkEnd end = new LinkEnd(LinkEnd.DEFAULTS);
    end.payloadsPerFlush = 3;
    end.enqueue(Lane.ORDERED, new byte[3_000]);
    long number = 0;
    for (int at = 0; at < input.length; number++) {
      int to = Math.min(input.length, at + 1 + (input[at] & 0xff));
      long nowNanos = number * 50 * Nanos.MILLISECOND;
      end.flush(nowNanos);
      byte[] plaintext = Arrays.copyOfRange(input, at + 1, to);
      end.session.deliver(new FakeSession.Datagram(number, plaintext), nowNanos);
      at = to;
    }
    end.flush((number + 100) * 50 * Nanos.MILLISECOND);

    List<Long> verdicts = new ArrayList<>(end.delivered);
    verdicts.addAll(end.lost);
    assertThat(verdicts).doesNotHaveDuplicates();
    assertThat(end.endings.size()).isLessThanOrEqualTo(1);
    assertThat(end.link.heldBytes()).isLessThanOrEqualTo(3_002 + 81L * input.length);
  }

  @Test
  void mutatedSeeds() {
    long seed = Long.getLong("seed", 6);
    System.out.println("seed " + seed);
    Random random = new Random(seed);
    for (byte[] original : seeds().toList()) {
      for (int i = 0; i < 1_000; i++) {
        byte[] input = original.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
          input[random.nextInt(input.length)] = (byte) random.nextInt();
        }
        anyPackets(input);
      }
    }
  }
}
