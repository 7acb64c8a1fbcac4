package dev.replication.internal.layout;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import java.lang.invoke.MethodType;
import java.util.Locale;

/** A primitive at full precision. Floating-point numbers keep their exact bits. */
enum PrimitiveWord implements WordCodec {
  BOOLEAN(0, 1, 1),
  BYTE(Byte.MIN_VALUE, Byte.MAX_VALUE, Byte.SIZE),
  CHAR(Character.MIN_VALUE, Character.MAX_VALUE, Character.SIZE),
  SHORT(Short.MIN_VALUE, Short.MAX_VALUE, Short.SIZE),
  INT(Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.SIZE),
  LONG(Long.MIN_VALUE, Long.MAX_VALUE, Long.SIZE),
  FLOAT(Integer.MIN_VALUE, Integer.MAX_VALUE, Float.SIZE),
  DOUBLE(Long.MIN_VALUE, Long.MAX_VALUE, Double.SIZE);

  private final long leastWord;
  private final long greatestWord;
  private final int bits;

  PrimitiveWord(long leastWord, long greatestWord, int bits) {
    this.leastWord = leastWord;
    this.greatestWord = greatestWord;
    this.bits = bits;
  }

  static PrimitiveWord of(Class<?> primitive) {
    return valueOf(primitive.getName().toUpperCase(Locale.ROOT));
  }

  Class<?> type() {
    return MethodType.methodType(box(0).getClass()).unwrap().returnType();
  }

  boolean isNumber() {
    return this != BOOLEAN && this != CHAR;
  }

  boolean isFloatingPoint() {
    return this == FLOAT || this == DOUBLE;
  }

  @Override
  public double numberOf(long word) {
    if (this == FLOAT) {
      return Float.intBitsToFloat((int) word);
    }
    return this == DOUBLE ? Double.longBitsToDouble(word) : (double) word;
  }

  @Override
  public void write(BitWriter out, long word) {
    if (hasVariableLength()) {
      out.writeVarSigned(word);
    } else {
      out.writeBits(word, bits);
    }
  }

  @Override
  public long read(BitReader in) {
    if (hasVariableLength()) {
      return in.readVarSigned();
    }
    long word = in.readBits(bits);
    int unused = Long.SIZE - bits;
    return leastWord < 0 ? (word << unused) >> unused : word;
  }

  @Override
  public boolean isValid(long word) {
    return word >= leastWord && word <= greatestWord;
  }

  @Override
  public boolean isPredictable() {
    return this == BYTE || hasVariableLength();
  }

  private boolean hasVariableLength() {
    return this == INT || this == LONG || this == SHORT;
  }

  @Override
  public Object box(long word) {
    return switch (this) {
      case BOOLEAN -> Boolean.valueOf(word != 0);
      case BYTE -> Byte.valueOf((byte) word);
      case CHAR -> Character.valueOf((char) word);
      case SHORT -> Short.valueOf((short) word);
      case INT -> Integer.valueOf((int) word);
      case LONG -> Long.valueOf(word);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) word));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(word));
    };
  }

  @Override
  public int describe(TypeTable table) {
    return table.primitive(type(), false, null);
  }
}
