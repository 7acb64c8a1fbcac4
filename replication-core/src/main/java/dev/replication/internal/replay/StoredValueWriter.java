package dev.replication.internal.replay;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.Shape.Kind;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes frozen values for a file. Numbers are stored as the game sees them, so a change of {@code
 * Quantize} does not matter. {@link StoredValueReader} reads them.
 */
final class StoredValueWriter {
  private StoredValueWriter() {}

  @SuppressWarnings("EnumOrdinal") // The file lists the constants' names in this order.
  static void write(BitWriter out, Shape shape, @Nullable Object frozen) {
    if (shape.isNullable()) {
      ByteFormat.writeFlag(out, frozen != null);
    }
    if (frozen == null) {
      return;
    }
    switch (shape.kind()) {
      case STRING -> ByteFormat.writeText(out, (String) shape.thaw(frozen));
      case UUID -> {
        out.writeBits(((UUID) frozen).getMostSignificantBits(), Long.SIZE);
        out.writeBits(((UUID) frozen).getLeastSignificantBits(), Long.SIZE);
      }
      case REFERENCE -> ByteFormat.writeNumber(out, ((NetRef) frozen).guid());
      case CUSTOM -> {
        byte[] bytes = Shape.bytesOf(frozen);
        ByteFormat.writeNumber(out, Shape.bitCountOf(frozen));
        out.writeBytes(bytes, 0, bytes.length);
      }
      case ENUM -> ByteFormat.writeNumber(out, ((Enum<?>) frozen).ordinal());
      case STRUCT -> writeParts(out, shape, frozen);
      case SEALED -> {
        int variant = (Integer) Objects.requireNonNull(Shape.partsOf(frozen)[0]);
        ByteFormat.writeNumber(out, variant);
        write(out, shape.parts().get(variant), Shape.partsOf(frozen)[1]);
      }
      case LIST, MAP, NUMBERED -> writeElements(out, shape, frozen);
      default -> writeRaw(out, shape.kind(), shape.rawOf(frozen));
    }
  }

  private static void writeParts(BitWriter out, Shape shape, @Nullable Object frozen) {
    @Nullable Object[] parts = Shape.partsOf(frozen);
    for (int i = 0; i < parts.length; i++) {
      write(out, shape.parts().get(i), parts[i]);
    }
  }

  private static void writeElements(BitWriter out, Shape shape, Object frozen) {
    Shape element = shape.parts().get(0);
    if (shape.isPrimitiveArray()) {
      Object array = shape.thaw(frozen);
      ByteFormat.writeNumber(out, Array.getLength(array));
      shape.forEachRaw(array, raw -> writeRaw(out, element.kind(), raw));
      return;
    }
    ByteFormat.writeNumber(out, Shape.partsOf(frozen).length);
    for (Object part : Shape.partsOf(frozen)) {
      if (shape.kind() == Kind.LIST) {
        write(out, element, part);
      } else {
        writeParts(out, shape, part);
      }
    }
  }

  private static void writeRaw(BitWriter out, Kind kind, long raw) {
    switch (kind) {
      case BOOLEAN, BYTE -> out.writeBits(raw, Byte.SIZE);
      case FLOAT -> out.writeBits(raw, Float.SIZE);
      case DOUBLE -> out.writeBits(raw, Double.SIZE);
      default -> ByteFormat.writeSigned(out, raw);
    }
  }
}
