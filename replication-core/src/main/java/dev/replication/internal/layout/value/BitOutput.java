package dev.replication.internal.layout.value;

import dev.replication.NetOutput;
import dev.replication.internal.bits.BitWriter;

/** The face that a {@link BitWriter} shows to the game's serializers. */
record BitOutput(BitWriter bits) implements NetOutput {
  @Override
  public void writeBoolean(boolean value) {
    bits.writeBit(value);
  }

  @Override
  public void writeBits(long value, int count) {
    bits.writeBits(value, checkBitCount(count));
  }

  @Override
  public void writeInt(int value) {
    bits.writeVarSigned(value);
  }

  @Override
  public void writeLong(long value) {
    bits.writeVarSigned(value);
  }

  @Override
  public void writeCount(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("A count cannot be " + count + ". Use writeInt.");
    }
    bits.writeVarUnsigned(count);
  }

  @Override
  public void writeFloat(float value) {
    bits.writeBits(Float.floatToRawIntBits(value), Float.SIZE);
  }

  @Override
  public void writeDouble(double value) {
    bits.writeBits(Double.doubleToRawLongBits(value), Double.SIZE);
  }

  @Override
  public void writeString(String value) {
    bits.writeString(value);
  }

  @Override
  public void writeBytes(byte[] value) {
    bits.writeVarUnsigned(value.length);
    bits.writeBytes(value, 0, value.length);
  }

  static int checkBitCount(int count) {
    if (count < 0 || count > Long.SIZE) {
      throw new IllegalArgumentException("A count of bits must be 0 to 64, but is " + count + ".");
    }
    return count;
  }
}
