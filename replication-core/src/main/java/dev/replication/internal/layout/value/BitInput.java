package dev.replication.internal.layout.value;

import dev.replication.NetInput;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;

/** The face that a {@link BitReader} shows to the game's serializers. */
record BitInput(BitReader bits) implements NetInput {
  @Override
  public boolean readBoolean() {
    return bits.readBit();
  }

  @Override
  public long readBits(int count) {
    return bits.readBits(BitOutput.checkBitCount(count));
  }

  @Override
  public int readInt() {
    long value = bits.readVarSigned();
    if (value != (int) value) {
      throw new MalformedDataException("a number is too large for an int");
    }
    return (int) value;
  }

  @Override
  public long readLong() {
    return bits.readVarSigned();
  }

  @Override
  public int readCount() {
    long count = bits.readVarUnsigned();
    return BitReader.atMost(count, bits.remainingBits(), "a count");
  }

  @Override
  public float readFloat() {
    return Float.intBitsToFloat((int) bits.readBits(Float.SIZE));
  }

  @Override
  public double readDouble() {
    return Double.longBitsToDouble(bits.readBits(Double.SIZE));
  }

  @Override
  public String readString() {
    return bits.readString();
  }

  @Override
  public byte[] readBytes() {
    return bits.readBytes(readCount());
  }
}
