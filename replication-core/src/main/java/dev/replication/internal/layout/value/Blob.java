package dev.replication.internal.layout.value;

import dev.replication.NetInput;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bits that a game's serializer wrote. On the wire: varUnsigned(bit count), then the bits. */
final class Blob {
  final byte[] bytes;
  final int bitCount;

  Blob(byte[] bytes, int bitCount) {
    this.bytes = bytes;
    this.bitCount = bitCount;
  }

  static Blob copyOf(BitWriter written) {
    return new Blob(written.toByteArray(), written.bitLength());
  }

  static Blob read(BitReader in) {
    int bitCount = in.readCount(in.remainingBits(), "a serialized value's length");
    byte[] bytes = new byte[(bitCount + 7) / 8];
    in.readBytes(bytes, 0, bitCount / 8);
    if (bitCount % 8 != 0) {
      bytes[bitCount / 8] = (byte) in.readBits(bitCount % 8);
    }
    return new Blob(bytes, bitCount);
  }

  void write(BitWriter out) {
    out.writeVarUnsigned(bitCount);
    out.append(bytes, 0, bitCount);
  }

  long bitsOnWire() {
    return (long) Codec.varBits(bitCount) + bitCount;
  }

  boolean holds(BitWriter written) {
    return bitCount == written.bitLength()
        && Arrays.equals(bytes, 0, bytes.length, written.array(), 0, bytes.length);
  }

  /** Runs a game's reader over the bits, and checks that it took exactly all of them. */
  Object parse(Function<NetInput, Object> reader) {
    BitReader in = new BitReader(bytes);
    Object value = Objects.requireNonNull(reader.apply(new BitInput(in)), "it returned null");
    if (in.bitPosition() != bitCount) {
      throw new MalformedDataException(
          "it read "
              + in.bitPosition()
              + " bits of the "
              + bitCount
              + " that were written. If the serializer has changed, raise its version()");
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Blob blob
        && bitCount == blob.bitCount
        && Arrays.equals(bytes, blob.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
