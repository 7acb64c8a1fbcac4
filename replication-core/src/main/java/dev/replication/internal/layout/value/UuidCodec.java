package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A UUID, which is its own frozen form. */
final class UuidCodec extends ScalarCodec {
  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return previous != null && previous.equals(live) ? previous : UUID.class.cast(live);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    out.writeBits(((UUID) frozen).getMostSignificantBits(), Long.SIZE);
    out.writeBits(((UUID) frozen).getLeastSignificantBits(), Long.SIZE);
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return new UUID(in.readBits(Long.SIZE), in.readBits(Long.SIZE));
  }

  @Override
  long valueBits(Object frozen) {
    return 2L * Long.SIZE;
  }
}
