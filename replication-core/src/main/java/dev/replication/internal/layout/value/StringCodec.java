package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/** A string. */
final class StringCodec extends ScalarCodec {
  /** The frozen form, which remembers its size so that no container has to measure it again. */
  private record Text(String string, long bytes) {
    static Text of(String string) {
      return new Text(string, string.codePoints().mapToLong(StringCodec::utf8Length).sum());
    }
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return previous instanceof Text old && old.string.equals(live) ? old : Text.of((String) live);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    out.writeString(((Text) frozen).string);
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return Text.of(in.readString());
  }

  @Override
  long valueBits(Object frozen) {
    long bytes = ((Text) frozen).bytes;
    return varBits(bytes) + 8 * bytes;
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return ((Text) resolved).string;
  }

  private static long utf8Length(int codePoint) {
    if (codePoint < 0x800) {
      return codePoint < 0x80 ? 1 : 2;
    }
    return codePoint < 0x10000 ? 3 : 4;
  }
}
