package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.Shape.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what {@link StoredValueWriter} wrote, as a frozen value of the type that was recorded. */
final class StoredValueReader {
  private final Freezer freezer;
  private final int mostDepth;

  StoredValueReader(Freezer freezer) {
    this.freezer = freezer;
    // A sealed type and its variant are one level to the limit, and two here.
    mostDepth = Math.max(256, 2 * freezer.limits().maxNesting() + 2);
  }

  @Nullable Object read(BitReader in, Shape stored, int depth) {
    BitReader.atMost(depth, mostDepth, "a value's nesting (NetLimits.maxNesting)");
    if (stored.isNullable() && !ByteFormat.readFlag(in)) {
      return null;
    }
    return switch (stored.kind()) {
      case STRING -> stored.freeze(ByteFormat.readText(in), freezer);
      case UUID -> new UUID(in.readBits(Long.SIZE), in.readBits(Long.SIZE));
      case REFERENCE -> new NetRef(ByteFormat.readNumber(in));
      case CUSTOM -> {
        int bits = ByteFormat.readIndex(in, in.remainingBits(), "a serialized value's length");
        yield Shape.custom(in.readBytes((bits + 7) / 8), bits);
      }
      case ENUM -> stored.constant(ByteFormat.readIndex(in, stored.labels().size(), "a constant"));
      case STRUCT -> readParts(in, stored, depth + 1);
      case SEALED -> {
        int variant = ByteFormat.readIndex(in, stored.labels().size(), "a variant");
        Object value = read(in, stored.parts().get(variant), depth + 1);
        yield value == null ? null : Shape.compose(variant, value);
      }
      case LIST, MAP, NUMBERED -> readElements(in, stored, depth + 1);
      default -> stored.freezeRaw(readRaw(in, stored.kind()), freezer);
    };
  }

  private Object readParts(BitReader in, Shape stored, int depth) {
    @Nullable Object[] parts = new Object[stored.parts().size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = read(in, stored.parts().get(i), depth);
    }
    return Shape.compose(parts);
  }

  private @Nullable Object readElements(BitReader in, Shape stored, int depth) {
    int count = ByteFormat.readCount(in);
    Shape element = stored.parts().get(0);
    if (stored.isPrimitiveArray()) {
      return stored.freezeRaws(count, () -> readRaw(in, element.kind()), freezer);
    }
    // The list grows as elements arrive, since a count is only a claim.
    List<@Nullable Object> elements = new ArrayList<>();
    while (elements.size() < count) {
      elements.add(
          stored.kind() == Kind.LIST ? read(in, element, depth) : readParts(in, stored, depth));
    }
    return Shape.compose(elements.toArray());
  }

  private static long readRaw(BitReader in, Kind kind) {
    return switch (kind) {
      case BOOLEAN -> ByteFormat.readFlag(in) ? 1 : 0;
      case BYTE -> (byte) in.readBits(Byte.SIZE);
      case FLOAT -> (int) in.readBits(Float.SIZE);
      case DOUBLE -> in.readBits(Double.SIZE);
      default -> ByteFormat.readSigned(in);
    };
  }
}
