package dev.replication.internal.layout.value;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.support.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The eight primitive types, each seen as the <em>raw</em> bits of a long so that none is boxed.
 */
enum Primitive {
  BOOLEAN(boolean.class, Boolean.class, 1),
  BYTE(byte.class, Byte.class, 8),
  SHORT(short.class, Short.class, 16),
  CHAR(char.class, Character.class, 16),
  INT(int.class, Integer.class, 32),
  LONG(long.class, Long.class, 64),
  FLOAT(float.class, Float.class, 32),
  DOUBLE(double.class, Double.class, 64);

  private static final MethodHandle FLOAT_TO_BITS =
      find(Float.class, "floatToRawIntBits", int.class, float.class);
  private static final MethodHandle BITS_TO_FLOAT =
      find(Float.class, "intBitsToFloat", float.class, int.class);
  private static final MethodHandle DOUBLE_TO_BITS =
      find(Double.class, "doubleToRawLongBits", long.class, double.class);
  private static final MethodHandle BITS_TO_DOUBLE =
      find(Double.class, "longBitsToDouble", double.class, long.class);

  final Class<?> type;
  final int width;
  private final Class<?> boxType;

  Primitive(Class<?> type, Class<?> boxType, int width) {
    this.type = type;
    this.boxType = boxType;
    this.width = width;
  }

  /** Returns the kind of a primitive class or its box, or null for any other class. */
  static @Nullable Primitive of(Class<?> candidate) {
    for (Primitive kind : values()) {
      if (kind.type == candidate || kind.boxType == candidate) {
        return kind;
      }
    }
    return null;
  }

  boolean isNumber() {
    return this != BOOLEAN && this != CHAR;
  }

  boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Returns the raw form of the low {@link #width} bits. */
  long narrow(long bits) {
    return this == BOOLEAN || this == CHAR
        ? bits & ((1L << width) - 1)
        : bits << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  double numberOf(long raw) {
    if (this == FLOAT) {
      return Float.intBitsToFloat((int) raw);
    }
    return this == DOUBLE ? Double.longBitsToDouble(raw) : (double) raw;
  }

  long unbox(Object box) {
    return switch (this) {
      case BOOLEAN -> (Boolean) box ? 1 : 0;
      case CHAR -> (Character) box;
      case BYTE, SHORT, INT, LONG -> ((Number) box).longValue();
      case FLOAT -> Float.floatToRawIntBits(((Number) box).floatValue());
      case DOUBLE -> Double.doubleToRawLongBits(((Number) box).doubleValue());
    };
  }

  Object box(long raw) {
    return switch (this) {
      case BOOLEAN -> raw != 0;
      case BYTE -> (byte) raw;
      case SHORT -> (short) raw;
      case CHAR -> (char) raw;
      case INT -> (int) raw;
      case LONG -> raw;
      case FLOAT -> Float.intBitsToFloat((int) raw);
      case DOUBLE -> Double.longBitsToDouble(raw);
    };
  }

  long get(Object array, int index) {
    return switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
      case BYTE -> ((byte[]) array)[index];
      case SHORT -> ((short[]) array)[index];
      case CHAR -> ((char[]) array)[index];
      case INT -> ((int[]) array)[index];
      case LONG -> ((long[]) array)[index];
      case FLOAT -> Float.floatToRawIntBits(((float[]) array)[index]);
      case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
    };
  }

  void set(Object array, int index, long raw) {
    switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index] = raw != 0;
      case BYTE -> ((byte[]) array)[index] = (byte) raw;
      case SHORT -> ((short[]) array)[index] = (short) raw;
      case CHAR -> ((char[]) array)[index] = (char) raw;
      case INT -> ((int[]) array)[index] = (int) raw;
      case LONG -> ((long[]) array)[index] = raw;
      case FLOAT -> ((float[]) array)[index] = Float.intBitsToFloat((int) raw);
      case DOUBLE -> ((double[]) array)[index] = Double.longBitsToDouble(raw);
    }
  }

  /** Returns how many elements from {@code a[i]} and {@code b[j]} on have the same bits. */
  int matchLength(Object a, int i, Object b, int j, int most) {
    int mismatch =
        switch (this) {
          case BOOLEAN -> Arrays.mismatch((boolean[]) a, i, i + most, (boolean[]) b, j, j + most);
          case BYTE -> Arrays.mismatch((byte[]) a, i, i + most, (byte[]) b, j, j + most);
          case SHORT -> Arrays.mismatch((short[]) a, i, i + most, (short[]) b, j, j + most);
          case CHAR -> Arrays.mismatch((char[]) a, i, i + most, (char[]) b, j, j + most);
          case INT -> Arrays.mismatch((int[]) a, i, i + most, (int[]) b, j, j + most);
          case LONG -> Arrays.mismatch((long[]) a, i, i + most, (long[]) b, j, j + most);
          // Arrays.mismatch would take every NaN for the same one.
          case FLOAT, DOUBLE -> rawMismatch(a, i, b, j, most);
        };
    return mismatch < 0 ? most : mismatch;
  }

  /** Turns a getter of this type into one from {@code Object} to raw bits. */
  MethodHandle rawGetter(MethodHandle getter) {
    MethodHandle toBits = this == FLOAT ? FLOAT_TO_BITS : DOUBLE_TO_BITS;
    return MethodHandles.explicitCastArguments(
        isFloating() ? MethodHandles.filterReturnValue(getter, toBits) : getter,
        methodType(long.class, Object.class));
  }

  /** Turns a setter of this type into one that takes an {@code Object} and raw bits. */
  MethodHandle rawSetter(MethodHandle setter) {
    MethodHandle fromBits = this == FLOAT ? BITS_TO_FLOAT : BITS_TO_DOUBLE;
    return MethodHandles.explicitCastArguments(
        isFloating() ? MethodHandles.filterArguments(setter, 1, fromBits) : setter,
        methodType(void.class, Object.class, long.class));
  }

  private static MethodHandle find(Class<?> owner, String name, Class<?> to, Class<?> from) {
    return Handles.findStatic(MethodHandles.lookup(), owner, name, methodType(to, from));
  }

  private int rawMismatch(Object a, int i, Object b, int j, int most) {
    for (int offset = 0; offset < most; offset++) {
      if (get(a, i + offset) != get(b, j + offset)) {
        return offset;
      }
    }
    return -1;
  }
}
