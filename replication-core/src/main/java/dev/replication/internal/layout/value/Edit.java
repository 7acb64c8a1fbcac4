package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of the patch that builds a sequence from its base. Steps append to the result in order.
 *
 * <pre>
 * step  the kind in 2 bits; nothing more for END
 *       for KEEP and CHANGE: gamma(zigzag(from - the end of the last range taken from the base))
 *       expGolomb(count - 1, 1)
 *       for CHANGE a delta, and for ADD a whole value, of each element
 * </pre>
 *
 * @param from where its elements start in the base; unused by {@code ADD}
 */
record Edit(Kind kind, int from, int count) {
  /** What a step does. The order is that of the wire. */
  enum Kind {
    END,
    KEEP,
    CHANGE,
    ADD
  }

  private static final List<Kind> KINDS = List.of(Kind.values());

  /** Writes the steps of one patch. */
  static final class Writer {
    private final BitWriter out;
    private int cursor;

    /** The stretch that is to be kept next, which waits in case the one after it adjoins. */
    private int keptFrom;

    private int keptCount;

    Writer(BitWriter out) {
      this.out = out;
    }

    /** Writes the head of a step, unless it is empty. Its elements are to follow. */
    void write(Kind kind, int from, int count) {
      if (count == 0) {
        return;
      }
      if (kind != Kind.KEEP || from != keptFrom + keptCount) {
        writeHead(Kind.KEEP, keptFrom, keptCount);
        keptFrom = from;
        keptCount = 0;
      }
      if (kind == Kind.KEEP) {
        keptCount += count;
      } else {
        writeHead(kind, from, count);
      }
    }

    private void writeHead(Kind kind, int from, int count) {
      if (count == 0) {
        return;
      }
      out.writeBits(KINDS.indexOf(kind), 2);
      if (kind != Kind.ADD) {
        out.writeGamma(BitWriter.zigzag((long) from - cursor));
        cursor = from + count;
      }
      out.writeExpGolomb(count - 1L, 1);
    }

    void end() {
      writeHead(Kind.KEEP, keptFrom, keptCount);
      out.writeBits(KINDS.indexOf(Kind.END), 2);
    }
  }

  /**
   * Reads the steps of one patch. It lets each element of the base be taken only once, so a result
   * is never larger than its base plus what was received.
   */
  static final class Reader {
    private final BitReader in;
    private final int baseLength;
    private final BitSet taken = new BitSet();
    private int room;
    private int cursor;

    Reader(BitReader in, int baseLength, int mostElements) {
      this.in = in;
      this.baseLength = baseLength;
      room = mostElements;
    }

    /** Returns the head of the next step, or null after the last. */
    @Nullable Edit next() {
      Kind kind = KINDS.get((int) in.readBits(2));
      if (kind == Kind.END) {
        return null;
      }
      if (kind == Kind.ADD) {
        return new Edit(kind, 0, readCount(in.remainingBits()));
      }
      long place = cursor + BitReader.unzigzag(in.readGamma());
      int from = BitReader.atMost(place, baseLength - 1, "an index in a patch");
      int count = readCount(baseLength - from);
      cursor = from + count;
      if (!taken.get(from, cursor).isEmpty()) {
        throw new MalformedDataException("a patch takes the same element twice");
      }
      taken.set(from, cursor);
      return new Edit(kind, from, count);
    }

    private int readCount(int most) {
      long claimed = in.readExpGolomb(1) + 1;
      int count = BitReader.atMost(claimed, Math.min(most, room), "a count in a patch");
      room -= count;
      return count;
    }
  }
}
