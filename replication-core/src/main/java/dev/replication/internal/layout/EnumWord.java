package dev.replication.internal.layout;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import org.jspecify.annotations.Nullable;

/** An enum constant as its ordinal plus one, or 0 for null. */
final class EnumWord implements WordCodec {
  final Class<?> type;
  private final Object[] constants;
  private final int bits;

  EnumWord(Class<?> type) {
    this.type = type;
    this.constants = type.getEnumConstants();
    this.bits = BitWriter.bitsFor(constants.length + 1L);
  }

  static long wordOf(@Nullable Enum<?> constant) {
    return constant == null ? 0 : constant.ordinal() + 1L;
  }

  @Override
  public void write(BitWriter out, long word) {
    out.writeBits(word, bits);
  }

  @Override
  public long read(BitReader in) {
    return in.readBits(bits);
  }

  @Override
  public boolean isValid(long word) {
    return word >= 0 && word <= constants.length;
  }

  @Override
  public @Nullable Object box(long word) {
    return word == 0 ? null : constants[(int) word - 1];
  }

  @Override
  public int describe(TypeTable table) {
    return table.enumeration(type);
  }
}
