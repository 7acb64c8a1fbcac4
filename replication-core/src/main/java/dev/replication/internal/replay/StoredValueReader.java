package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.Shape.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stored value into the frozen form of today's type, matching members, constants and
 * variants by name.
 */
final class StoredValueReader {
  /** Stands for a constant or variant that no longer exists. */
  private static final Object LOST = new Object();

  private final Freezer freezer;
  private final Consumer<String> mismatches;
  private final int mostDepth;

  /** Makes one that tells {@code mismatches} of everything that it has to skip, each time. */
  StoredValueReader(Freezer freezer, Consumer<String> mismatches) {
    this.freezer = freezer;
    this.mismatches = mismatches;
    // A sealed type and its variant are one level to the limit, and two here.
    mostDepth = Math.max(256, 2 * freezer.limits().maxNesting() + 2);
  }

  /** Reads a value whose type {@link StoredType#fits} that of {@code current}. */
  @Nullable Object read(BitReader in, StoredType stored, Shape current) {
    Object value = read(in, stored, current, 0);
    return value == LOST ? null : value;
  }

  /** With no {@code current}, passes over the value. */
  private @Nullable Object read(
      BitReader in, StoredType stored, @Nullable Shape current, int depth) {
    BitReader.atMost(depth, mostDepth, "a value's nesting (NetLimits.maxNesting)");
    if (stored.nullable && !ByteFormat.readFlag(in)) {
      return current == null || current.isNullable() ? null : blank(current);
    }
    return switch (stored.kind) {
      case STRING -> freeze(ByteFormat.readText(in), current);
      case UUID -> new UUID(in.readBits(Long.SIZE), in.readBits(Long.SIZE));
      case REFERENCE -> new NetRef(ByteFormat.readNumber(in));
      case CUSTOM -> {
        int bits = ByteFormat.readIndex(in, in.remainingBits(), "a serialized value's length");
        yield Shape.custom(in.readBytes((bits + 7) / 8), bits);
      }
      case ENUM -> readConstant(in, stored, current);
      case STRUCT -> readStruct(in, stored, current, depth + 1);
      case SEALED -> readVariant(in, stored, current, depth + 1);
      case LIST -> readList(in, stored.parts.get(0), current, depth + 1);
      case MAP, NUMBERED -> readEntries(in, stored, current, depth + 1);
      default -> {
        long raw = readRaw(in, stored.kind, current);
        yield current == null ? null : current.freezeRaw(raw, freezer);
      }
    };
  }

  private Object readConstant(BitReader in, StoredType stored, @Nullable Shape current) {
    String label = stored.labels.get(ByteFormat.readIndex(in, stored.labels.size(), "a constant"));
    if (current == null) {
      return LOST;
    }
    int index = current.labels().indexOf(label);
    return index < 0 ? lost(stored, label) : current.constant(index);
  }

  private @Nullable Object readVariant(
      BitReader in, StoredType stored, @Nullable Shape current, int depth) {
    int recorded = ByteFormat.readIndex(in, stored.labels.size(), "a variant");
    int index = current == null ? -1 : match(stored, recorded, current);
    Object value = read(in, stored.parts.get(recorded), partOf(current, index), depth);
    if (index < 0) {
      return current == null ? null : lost(stored, stored.labels.get(recorded));
    }
    return value == null || value == LOST ? value : Shape.compose(index, value);
  }

  private Object readStruct(BitReader in, StoredType stored, @Nullable Shape current, int depth) {
    @Nullable Object[] members = new Object[current == null ? 0 : current.parts().size()];
    BitSet found = new BitSet();
    for (int i = 0; i < stored.parts.size(); i++) {
      int index = current == null ? -1 : match(stored, i, current);
      Object value = read(in, stored.parts.get(i), partOf(current, index), depth);
      if (index >= 0) {
        members[index] = value == LOST ? null : value;
        found.set(index);
      }
    }
    if (current != null && found.cardinality() < members.length) {
      @Nullable Object[] defaults = defaultsOf(current);
      for (int i = found.nextClearBit(0); i < members.length; i = found.nextClearBit(i + 1)) {
        members[i] = defaults[i];
      }
    }
    return Shape.compose(members);
  }

  private @Nullable Object readList(
      BitReader in, StoredType element, @Nullable Shape current, int depth) {
    int count = ByteFormat.readCount(in);
    if (current != null && current.isPrimitiveArray()) {
      return current.freezeRaws(
          count,
          () ->
              !element.nullable || ByteFormat.readFlag(in)
                  ? readRaw(in, element.kind, partOf(current, 0))
                  : 0,
          freezer);
    }
    boolean keepsPlaces = current != null && current.isObjectArray();
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Object value = read(in, element, partOf(current, 0), depth);
      if (value != LOST || keepsPlaces) {
        elements.add(value == LOST ? null : value);
      }
    }
    return Shape.compose(elements.toArray());
  }

  private Object readEntries(BitReader in, StoredType stored, @Nullable Shape current, int depth) {
    List<Object> entries = new ArrayList<>();
    for (int left = ByteFormat.readCount(in); left > 0; left--) {
      Object key = read(in, stored.parts.get(0), partOf(current, 0), depth);
      Object value = read(in, stored.parts.get(1), partOf(current, 1), depth);
      if (key != LOST && value != LOST) {
        entries.add(Shape.compose(key, value));
      }
    }
    return Shape.compose(entries.toArray());
  }

  /** Returns today's place of a stored member or variant, or -1 if it is gone or has changed. */
  private int match(StoredType stored, int part, Shape current) {
    String label = stored.labels.get(part);
    // A name can occur twice, where a field hides its parent's.
    int index = stored.labels.equals(current.labels()) ? part : current.labels().indexOf(label);
    StoredType recorded = stored.parts.get(part);
    if (index < 0 || recorded.fits(current.parts().get(index))) {
      return index;
    }
    mismatches.accept(
        recorded.explainChange(current.name() + "." + label, current.parts().get(index)));
    return -1;
  }

  private @Nullable Object[] defaultsOf(Shape struct) {
    @Nullable Object[] constructed = struct.constructedMembers(freezer);
    return constructed != null ? constructed : struct.parts().stream().map(this::blank).toArray();
  }

  /** Returns zero, an empty string or collection, or null. */
  private @Nullable Object blank(Shape current) {
    if (current.isPrimitiveArray()) {
      return current.freezeRaws(0, () -> 0, freezer);
    }
    return switch (current.kind()) {
      case STRING -> freeze("", current);
      case LIST, MAP, NUMBERED -> Shape.compose();
      default -> current.isNullable() ? null : current.freezeRaw(0, freezer);
    };
  }

  private Object lost(StoredType stored, String label) {
    mismatches.accept(
        ("%s.%s was recorded and no longer exists, so it plays as null, or is left out of its"
                + " collection. Add it again to get it.")
            .formatted(stored.name, label));
    return LOST;
  }

  private @Nullable Object freeze(Object live, @Nullable Shape current) {
    return current == null ? null : current.freeze(live, freezer);
  }

  private static @Nullable Shape partOf(@Nullable Shape current, int index) {
    return current == null || index < 0 ? null : current.parts().get(index);
  }

  private static long readRaw(BitReader in, Kind kind, @Nullable Shape current) {
    return switch (kind) {
      case BOOLEAN -> ByteFormat.readFlag(in) ? 1 : 0;
      case BYTE -> (byte) in.readBits(Byte.SIZE);
      case FLOAT -> {
        int bits = (int) in.readBits(Float.SIZE);
        boolean widened = current != null && current.kind() == Kind.DOUBLE;
        yield widened ? Double.doubleToRawLongBits(Float.intBitsToFloat(bits)) : bits;
      }
      case DOUBLE -> in.readBits(Double.SIZE);
      default -> ByteFormat.readSigned(in);
    };
  }
}
