package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/** An enum constant as its ordinal plus one, or 0 for null. */
public final class EnumWord implements WordCodec {
  private final Class<?> type;
  private final Object[] constants;
  private final int bits;

  EnumWord(EnumCodec codec) {
    type = codec.type;
    constants = codec.constants;
    this.bits = BitWriter.bitsFor(constants.length + 1L);
  }

  /** Returns the word of a constant or of null. */
  public static long wordOf(@Nullable Object constant) {
    return constant == null ? 0 : ((Enum<?>) constant).ordinal() + 1L;
  }

  @Override
  public Class<?> type() {
    return type;
  }

  @Override
  public long currentWord(FieldAccess field, Object target, Freezer freezer) {
    return wordOf(field.get(target));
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
}
