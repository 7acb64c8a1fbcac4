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
    this(type, type.getEnumConstants());
  }

  /** Makes one for constants or, for another build's enum, for their places as integers. */
  EnumCodec(Class<?> type, Object[] constants) {
    this.type = type;
    this.constants = constants;
    width = BitWriter.bitsFor(constants.length);
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return type.cast(live);
  }

  @SuppressWarnings("EnumOrdinal") // The schema lists the constants in this order.
  static int placeOf(Object frozen) {
    return frozen instanceof Enum<?> constant ? constant.ordinal() : (Integer) frozen;
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    out.writeBits(placeOf(frozen), width);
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
