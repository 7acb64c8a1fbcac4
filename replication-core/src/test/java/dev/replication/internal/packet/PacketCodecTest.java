package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class PacketCodecTest {
  @Property(tries = 200, seed = "1")
  void ackNamesExactlyThePacketsKept(
      @ForAll @LongRange(max = 1L << 60) long base,
      @ForAll @Size(min = 1, max = 200) List<@IntRange(max = 400) Integer> arrivals) {
    ReceivedPackets received = new ReceivedPackets();
    arrivals.forEach(number -> received.add(base + number, true, 0));

    AckFrame ack = new AckFrame();
    ack.read(new BitReader(encode(received)));

    Set<Integer> kept = Set.copyOf(arrivals);
    for (int number = -1; number <= 401; number++) {
      assertThat(ack.contains(base + number)).isEqualTo(kept.contains(number));
    }
  }

  @Property(tries = 100, seed = "1")
  void ackNeverNamesAMissingPacketHoweverFarNumbersJump(
      @ForAll @Size(min = 1, max = 30) List<@IntRange(max = 40_000) Integer> arrivals) {
    ReceivedPackets received = new ReceivedPackets();
    arrivals.forEach(number -> received.add(number, number % 3 != 0, 0));
    received.add(40_001, true, 0);

    AckFrame ack = new AckFrame();
    ack.read(new BitReader(encode(received)));

    for (int number = 0; number <= 40_000; number++) {
      if (ack.contains(number)) {
        assertThat(arrivals).contains(number);
      }
    }
    assertThat(ack.largest()).isEqualTo(40_001);
  }

  @Example
  void mostRaggedAckFitsAPacket() {
    for (int run = 1; run <= 16; run++) {
      ReceivedPackets received = new ReceivedPackets();
      for (int number = 0; number < 20_000; number++) {
        if (number / run % 2 == 0) {
          received.add((1L << 60) + number, true, 0);
        }
      }
      assertThat(encode(received).length).isLessThan(1_000);
    }
  }

  @Property(tries = 300, seed = "1")
  void framesAndPayloadSurvive(
      @ForAll @LongRange(max = (1L << 56) - 1) long offset,
      @ForAll @Size(max = 300) byte[] ordered,
      @ForAll @Size(max = 300) byte[] bulk,
      @ForAll boolean hasPayload) {
    Packet sent = new Packet();
    sent.ordered.set(offset, ordered, 0, ordered.length);
    sent.bulk.set(offset / 5, bulk, 0, bulk.length);
    sent.bulk.lane = (int) (offset % 4);
    sent.hasPayload = hasPayload;
    BitWriter out = new BitWriter();
    sent.writeStart(out);
    sent.writeRest(out);
    out.writeBits(0xbeef, hasPayload ? 16 : 0);

    Packet read = new Packet();
    BitReader in = new BitReader();
    read.read(in, out.array(), out.byteLength());

    assertFrame(read.ordered, offset, ordered);
    assertFrame(read.bulk, offset / 5, bulk);
    assertThat(read.bulk.lane).isEqualTo(bulk.length == 0 ? 0 : sent.bulk.lane);
    assertThat(read.hasPayload).isEqualTo(hasPayload);
    assertThat(in.readBits(in.remainingBits())).isEqualTo(hasPayload ? 0xbeef : 0);
  }

  private static void assertFrame(StreamFrame frame, long offset, byte[] bytes) {
    assertThat(frame.offset).isEqualTo(bytes.length == 0 ? 0 : offset);
    assertThat(Arrays.copyOfRange(frame.array, frame.index, frame.index + frame.length))
        .isEqualTo(bytes);
  }

  private static byte[] encode(ReceivedPackets received) {
    AckFrame ack = new AckFrame();
    received.describe(ack, 0);
    BitWriter out = new BitWriter();
    ack.write(out);
    return out.toByteArray();
  }
}
