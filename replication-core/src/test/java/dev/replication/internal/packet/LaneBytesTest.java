package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories of lanes that share bits, against streams in which everything is copied. */
class LaneBytesTest {
  /** A lane and its model. */
  private static final class Pair {
    final LaneBytes lane = new LaneBytes();
    final BitWriter stream = new BitWriter();

    /** Where the last run of each source ends in the stream. */
    final Map<SharedBits, Integer> lastEnds = new HashMap<>();

    int released;

    void append(Random random, List<SharedBits> sources) {
      Message message = new Message();
      int start = stream.byteLength();
      for (int parts = random.nextInt(5); parts > 0; parts--) {
        if (random.nextBoolean()) {
          long bits = random.nextLong();
          int count = random.nextInt(65);
          message.bits().writeBits(bits, count);
          stream.writeBits(bits, count);
        } else {
          SharedBits source = sources.get(random.nextInt(sources.size()));
          message.append(source);
          stream.append(source.array(), 0, source.bitLength());
        }
      }
      stream.alignToByte();
      int spliced = 0;
      for (Message.Splice splice : message.splices) {
        spliced += splice.length();
        lastEnds.put(splice.source(), start + splice.at() + spliced);
      }
      assertThat(message.byteLength()).isEqualTo(stream.byteLength() - start);
      lane.append(message);
    }

    void appendByte(byte value) {
      lane.append(value);
      stream.writeBits(value, 8);
    }

    void releaseBefore(int offset) {
      released = offset;
      lane.releaseBefore(offset);
      lastEnds.values().removeIf(end -> end <= offset);
    }

    int anyOffset(Random random) {
      return random.nextInt(released, stream.byteLength() + 1);
    }

    void check(int from, int to) {
      byte[] read = new byte[to - from];
      lane.read(from, read.length, read);
      assertThat(Arrays.mismatch(read, Arrays.copyOfRange(stream.toByteArray(), from, to)))
          .isEqualTo(-1);
      assertThat(lane.start()).isEqualTo(released);
      assertThat(lane.end()).isEqualTo(stream.byteLength());
      assertThat(lane.ownBytes()).isBetween(0L, lane.end() - lane.start());
    }
  }

  @Property(tries = 200, seed = "1")
  void anyStretchReadsAsIfCopiedAndASourceCountsOnceWhileAnyLaneNeedsIt(@ForAll long seed) {
    Random random = new Random(seed);
    Shared.Ledger ledger = new Shared.Ledger();
    List<SharedBits> sources = new ArrayList<>();
    // Too short to be shared, on the border, and long.
    for (int bytes : new int[] {20, 256, 257, 700}) {
      BitWriter noise = new BitWriter();
      random.longs(100).forEach(bits -> noise.writeBits(bits, 64));
      int from = random.nextInt(8);
      sources.add(new SharedBits(ledger, noise, from, from + 8 * bytes + random.nextInt(8)));
    }
    List<Pair> pairs = Stream.generate(Pair::new).limit(2).toList();

    for (int step = 0; step < 60; step++) {
      Pair pair = pairs.get(random.nextInt(pairs.size()));
      switch (random.nextInt(4)) {
        case 0 -> pair.appendByte((byte) random.nextInt());
        case 1 -> pair.releaseBefore(pair.anyOffset(random));
        default -> pair.append(random, sources);
      }
      int one = pair.anyOffset(random);
      int other = pair.anyOffset(random);
      pair.check(Math.min(one, other), Math.max(one, other));
      assertThat(ledger.bytes())
          .isEqualTo(
              pairs.stream()
                  .flatMap(each -> each.lastEnds.keySet().stream())
                  .distinct()
                  .mapToLong(Shared::bytes)
                  .sum());
    }

    for (Pair pair : pairs) {
      pair.check(pair.released, pair.stream.byteLength());
      pair.releaseBefore(pair.stream.byteLength());
      assertThat(pair.lane.ownBytes()).isZero();
    }
    assertThat(ledger.bytes()).isZero();
  }
}
