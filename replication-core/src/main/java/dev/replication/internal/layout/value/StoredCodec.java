package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.ByteFormat;
import dev.replication.internal.layout.value.StoredType.Kind;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the frozen values of one type for a file. Numbers are stored as the game sees them, so a
 * change of {@code @Quantize} does not matter. {@link StoredValueReader} reads them.
 */
public final class StoredCodec {
  final Codec codec;
  final StoredType type;
  final List<StoredCodec> parts = new ArrayList<>();

  private StoredCodec(Codec codec, Map<Codec, StoredCodec> made) {
    this.codec = codec;
    made.put(codec, this);
    Kind kind;
    String name = "";
    List<String> labels = List.of();
    List<Codec> inside = List.of();
    if (codec instanceof PrimitiveCodec primitive) {
      kind = Kind.valueOf(primitive.kind.name());
    } else if (codec instanceof StringCodec) {
      kind = Kind.STRING;
    } else if (codec instanceof UuidCodec) {
      kind = Kind.UUID;
    } else if (codec instanceof ReferenceCodec) {
      kind = Kind.REFERENCE;
    } else if (codec instanceof SerializerCodec custom) {
      kind = Kind.CUSTOM;
      name = custom.type.getSimpleName();
    } else if (codec instanceof EnumCodec choice) {
      kind = Kind.ENUM;
      name = choice.type.getSimpleName();
      labels = Stream.of(choice.constants).map(constant -> ((Enum<?>) constant).name()).toList();
    } else if (codec instanceof StructCodec struct) {
      kind = Kind.STRUCT;
      name = struct.type.getSimpleName();
      labels = Stream.of(struct.members).map(member -> member.name).toList();
      inside = Stream.of(struct.members).map(member -> member.codec).toList();
    } else if (codec instanceof SealedCodec sealed) {
      kind = Kind.SEALED;
      name = sealed.type.getSimpleName();
      labels = sealed.variants.stream().map(variant -> variant.type().getSimpleName()).toList();
      inside = sealed.variants.stream().map(SealedCodec.Variant::codec).toList();
    } else if (codec instanceof PrimitiveArrayCodec array) {
      kind = Kind.LIST;
      inside = List.of(array.element);
    } else if (((SequenceCodec) codec).element instanceof EntryCodec entry) {
      kind = codec instanceof ReplicatedListCodec ? Kind.NUMBERED : Kind.MAP;
      inside = List.of(entry.key, entry.value);
    } else {
      kind = Kind.LIST;
      inside = List.of(((SequenceCodec) codec).element);
    }
    type = new StoredType(kind, codec.isNullable(), name, labels);
    for (Codec part : inside) {
      StoredCodec known = made.get(part);
      StoredCodec stored = known != null ? known : new StoredCodec(part, made);
      parts.add(stored);
      type.parts.add(stored.type);
    }
  }

  /** Returns the one for a field or parameter. */
  public static StoredCodec of(ValueCodec member) {
    return new StoredCodec(((MemberCodec) member).codec(), new IdentityHashMap<>());
  }

  /** Returns the one for a primitive, frozen as its raw bits; an enum; or else a reference. */
  public static StoredCodec ofSimple(Class<?> type) {
    Primitive primitive = Primitive.of(type);
    Codec codec =
        primitive != null
            ? new PrimitiveCodec(primitive, false, null, "")
            : type.isEnum() ? new EnumCodec(type) : new ReferenceCodec(type);
    return new StoredCodec(codec, new IdentityHashMap<>());
  }

  /** Returns the description for the file. */
  public StoredType type() {
    return type;
  }

  /** Writes a frozen value. */
  @SuppressWarnings("EnumOrdinal") // The file lists the constants' names in this order.
  public void write(BitWriter out, @Nullable Object frozen) {
    if (type.nullable) {
      ByteFormat.writeFlag(out, frozen != null);
    }
    if (frozen == null) {
      return;
    }
    switch (type.kind) {
      case STRING -> ByteFormat.writeText(out, (String) thaw(frozen));
      case UUID -> {
        out.writeBits(((UUID) frozen).getMostSignificantBits(), Long.SIZE);
        out.writeBits(((UUID) frozen).getLeastSignificantBits(), Long.SIZE);
      }
      case REFERENCE -> ByteFormat.writeNumber(out, ((NetRef) frozen).guid());
      case CUSTOM -> {
        Blob blob = (Blob) frozen;
        ByteFormat.writeNumber(out, blob.bitCount);
        out.writeBytes(blob.bytes, 0, blob.bytes.length);
      }
      case ENUM -> ByteFormat.writeNumber(out, ((Enum<?>) frozen).ordinal());
      case STRUCT -> writeParts(out, frozen);
      case SEALED -> {
        int variant = (Integer) Objects.requireNonNull(Node.partsOf(frozen)[0]);
        ByteFormat.writeNumber(out, variant);
        parts.get(variant).write(out, Node.partsOf(frozen)[1]);
      }
      case LIST, MAP, NUMBERED -> writeElements(out, frozen);
      default -> writeRaw(out, ((PrimitiveCodec) codec).decode((Long) frozen));
    }
  }

  private void writeParts(BitWriter out, @Nullable Object node) {
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).write(out, Node.partsOf(node)[i]);
    }
  }

  private void writeElements(BitWriter out, Object frozen) {
    if (codec instanceof PrimitiveArrayCodec array) {
      Object live = thaw(frozen);
      int length = Array.getLength(live);
      ByteFormat.writeNumber(out, length);
      for (int i = 0; i < length; i++) {
        parts.get(0).writeRaw(out, array.element.kind.get(live, i));
      }
      return;
    }
    ByteFormat.writeNumber(out, Node.partsOf(frozen).length);
    for (Object element : Node.partsOf(frozen)) {
      if (type.kind == Kind.LIST) {
        parts.get(0).write(out, element);
      } else {
        writeParts(out, element);
      }
    }
  }

  private void writeRaw(BitWriter out, long raw) {
    switch (type.kind) {
      case BOOLEAN, BYTE -> out.writeBits(raw, Byte.SIZE);
      case FLOAT -> out.writeBits(raw, Float.SIZE);
      case DOUBLE -> out.writeBits(raw, Double.SIZE);
      default -> ByteFormat.writeSigned(out, raw);
    }
  }

  private Object thaw(Object frozen) {
    return codec.thawValue(frozen, null, ignored -> {});
  }
}
