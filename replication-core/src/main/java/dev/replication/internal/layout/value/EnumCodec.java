package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/** An enum constant, which is its own frozen form and travels as its ordinal. */
final class EnumCodec extends ScalarCodec {
  final Class<?> type;
  final Object[] constants;
  private final int width;

  EnumCodec(Class<?> type) {
    this.type = type;
    constants = type.getEnumConstants();
    width = BitWriter.bitsFor(constants.length);
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return type.cast(live);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The schema makes sure that both ends have the same order.
  void writeValue(BitWriter out, Object frozen) {
    out.writeBits(((Enum<?>) frozen).ordinal(), width);
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return constants[BitReader.atMost(in.readBits(width), constants.length - 1, "an ordinal")];
  }

  @Override
  long valueBits(Object frozen) {
    return width;
  }
}
