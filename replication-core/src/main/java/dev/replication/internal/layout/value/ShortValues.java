package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of larger values so that those of a few bits share their frozen forms. A peer
 * could otherwise buy a hundred bytes of objects with each two bits.
 *
 * <p>No encoding is the start of another, so the next few bits identify a value that fits in them.
 * Threads may race on the table, whose entries are immutable.
 */
final class ShortValues {
  static final int BITS = 10;

  private record Known(@Nullable Object frozen, int bits) {}

  private final Codec codec;
  private final @Nullable Known[] byNextBits = new Known[1 << BITS];

  ShortValues(Codec codec) {
    this.codec = codec;
  }

  @Nullable Object read(BitReader in, NetLimits limits, int depth) {
    // Near a limit, what passed elsewhere might not pass here.
    if (depth + BITS >= limits.maxNesting() || limits.maxElements() < BITS) {
      return codec.decode(in, limits, depth);
    }
    int next = (int) in.peekBits(BITS);
    Known known = byNextBits[next];
    if (known != null) {
      in.skipBits(known.bits);
      return known.frozen;
    }
    int start = in.bitPosition();
    Object frozen = codec.decode(in, limits, depth);
    int bits = in.bitPosition() - start;
    if (bits <= BITS) {
      known = new Known(frozen, bits);
      for (int pattern = next & ((1 << bits) - 1);
          pattern < byNextBits.length;
          pattern += 1 << bits) {
        byNextBits[pattern] = known;
      }
    }
    return frozen;
  }
}
