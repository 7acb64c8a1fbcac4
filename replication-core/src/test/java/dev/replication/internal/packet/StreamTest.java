package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class StreamTest {
  @Property(tries = 200, seed = "1")
  void messagesSurviveAnyCuttingReorderingAndResending(
      @ForAll @Size(max = 30) List<@IntRange(max = 400) Integer> lengths, @ForAll long seed) {
    Random random = new Random(seed);
    List<byte[]> sent = new ArrayList<>();
    List<byte[]> arrived = new ArrayList<>();
    SendStream sender = new SendStream();
    ReceiveStream receiver = new ReceiveStream(400, arrived::add);
    List<StreamFrame> inFlight = new ArrayList<>();

    while (sent.size() < lengths.size() || sender.backlogBytes() > 0 || !inFlight.isEmpty()) {
      int action = random.nextInt(4);
      if (action == 0 && sent.size() < lengths.size()) {
        byte[] message = new byte[lengths.get(sent.size())];
        random.nextBytes(message);
        sent.add(message);
        sender.enqueue(LinkEnd.messageOf(message));
      } else if (action <= 2 && sender.hasWaiting()) {
        inFlight.add(takeCopy(sender, 1 + random.nextInt(200)));
      } else if (!inFlight.isEmpty()) {
        settle(inFlight.remove(random.nextInt(inFlight.size())), sender, receiver, random);
      }
      assertThat(sender.deliveredCount()).isLessThanOrEqualTo(arrived.size());
    }

    assertThat(arrived).containsExactlyElementsOf(sent);
    assertThat(sender.deliveredCount()).isEqualTo(sent.size());
    assertThat(sender.hasWaiting()).isFalse();
    assertThat(receiver.heldBytes()).isZero();
  }

  @Property(tries = 200, seed = "1")
  void rangeSetAgreesWithABitSet(@ForAll long seed) {
    Random random = new Random(seed);
    RangeSet ranges = new RangeSet();
    BitSet bits = new BitSet();
    for (int step = 0; step < 60; step++) {
      int start = random.nextInt(60);
      int end = start + random.nextInt(10);
      boolean present = random.nextBoolean();
      bits.set(start, end, present);
      if (present) {
        ranges.add(start, end);
      } else {
        ranges.remove(start, end);
      }
      RangeSet part = new RangeSet();
      part.addFrom(ranges, 20, 40);

      assertThat(ranges.countUpTo(100)).isEqualTo(bits.cardinality());
      assertThat(part.countUpTo(100)).isEqualTo(bits.get(20, 40).cardinality());
      if (!bits.isEmpty()) {
        assertThat(ranges.firstStart()).isEqualTo(bits.nextSetBit(0));
        assertThat(ranges.firstEnd()).isEqualTo(bits.nextClearBit(bits.nextSetBit(0)));
      }
    }
  }

  @Example
  void drainedQueueGivesItsMemoryBack() {
    ByteQueue queue = new ByteQueue();
    queue.append(new byte[1 << 20], 0, 1 << 20);
    queue.releaseBefore(queue.end());

    assertThat(queue.array().length).isLessThanOrEqualTo(16 * 1024);
  }

  private static StreamFrame takeCopy(SendStream sender, int maxLength) {
    StreamFrame frame = new StreamFrame(0);
    sender.take(frame, maxLength);
    byte[] copy = Arrays.copyOfRange(frame.array, frame.index, frame.index + frame.length);
    frame.set(frame.offset, copy, 0, copy.length);
    return frame;
  }

  private static void settle(
      StreamFrame frame, SendStream sender, ReceiveStream receiver, Random random) {
    boolean arrives = random.nextInt(4) > 0;
    if (arrives) {
      receiver.accept(frame);
    }
    if (arrives && random.nextInt(4) > 0) {
      sender.acknowledge(frame.offset, frame.length);
    } else {
      sender.resend(frame.offset, frame.length);
    }
    if (random.nextInt(20) == 0) {
      sender.resendFirst(300);
    }
  }
}
