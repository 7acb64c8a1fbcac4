package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.Arrays;

/**
 * Which packets an end has kept, as runs of numbers from the largest down.
 *
 * <pre>
 * bit             the packet that carries this wants an acknowledgement itself
 * varUnsigned     largest number
 * expGolomb(4)    how long that packet was held, in 100 microseconds
 * expGolomb(4)    the time between the sender's flushes, in milliseconds
 * gamma           runs - 1
 * expGolomb(4)    length of the first run - 1
 * gamma, gamma    for each further run: gap - 1, length - 1
 * zeros to a whole byte
 * </pre>
 */
final class AckFrame {
  /** With the receiver's window, this keeps a frame under 1,000 bytes. */
  static final int MAX_RUNS = 512;

  private static final int ORDER = 4;
  private static final long DELAY_UNIT_NANOS = 100_000;
  private static final long MAX_DELAY_UNITS = 3_600 * Nanos.SECOND / DELAY_UNIT_NANOS;
  private static final long MAX_FLUSH_MILLIS = 2_000;

  private static final long ACK_DELAY_SLACK_NANOS = 25 * Nanos.MILLISECOND;

  boolean wantsAck;
  long delayNanos;
  long flushIntervalNanos;

  /** Highest, lowest, highest, lowest, ... all inclusive and descending. */
  private long[] bounds = new long[8];

  private int runs;

  /** Returns the longest delay to believe: an end answers at its next flush, which may be late. */
  long maxDelayNanos() {
    return 2 * flushIntervalNanos + ACK_DELAY_SLACK_NANOS;
  }

  void clearRuns() {
    runs = 0;
  }

  void addRun(long highest, long lowest) {
    if (2 * runs == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * runs] = highest;
    bounds[2 * runs + 1] = lowest;
    runs++;
  }

  int runs() {
    return runs;
  }

  long largest() {
    return bounds[0];
  }

  long smallest() {
    return lowest(runs - 1);
  }

  boolean contains(long number) {
    int first = 0;
    int last = runs - 1;
    while (first < last) {
      int middle = (first + last) >>> 1;
      if (lowest(middle) > number) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    return lowest(first) <= number && number <= highest(first);
  }

  void write(BitWriter out) {
    out.writeBit(wantsAck);
    out.writeVarUnsigned(largest());
    out.writeExpGolomb(Math.max(0, delayNanos / DELAY_UNIT_NANOS), ORDER);
    out.writeExpGolomb(flushIntervalNanos / Nanos.MILLISECOND, ORDER);
    out.writeGamma(runs - 1);
    out.writeExpGolomb(highest(0) - lowest(0), ORDER);
    for (int run = 1; run < runs; run++) {
      out.writeGamma(lowest(run - 1) - highest(run) - 2);
      out.writeGamma(highest(run) - lowest(run));
    }
    out.alignToByte();
  }

  void read(BitReader in) {
    wantsAck = in.readBit();
    long highest = in.readVarUnsigned();
    delayNanos = Math.min(in.readExpGolomb(ORDER), MAX_DELAY_UNITS) * DELAY_UNIT_NANOS;
    flushIntervalNanos = Math.min(in.readExpGolomb(ORDER), MAX_FLUSH_MILLIS) * Nanos.MILLISECOND;
    int further = BitReader.atMost(in.readGamma(), MAX_RUNS - 1, "the count of further ack runs");
    clearRuns();
    addRun(highest, below(highest, in.readExpGolomb(ORDER)));
    for (int run = 0; run < further; run++) {
      highest = below(smallest() - 2, in.readGamma());
      addRun(highest, below(highest, in.readGamma()));
    }
    in.alignToByte();
  }

  private static long below(long number, long distance) {
    if (distance > number) {
      throw new MalformedDataException("an acknowledgement names a negative packet number");
    }
    return number - distance;
  }

  private long highest(int run) {
    return bounds[2 * run];
  }

  private long lowest(int run) {
    return bounds[2 * run + 1];
  }
}
