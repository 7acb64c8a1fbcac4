package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes codecs for types that are known only from a description. They read and write frozen values,
 * which an {@link Adapter} turns into this build's. They have no class, so they can build nothing.
 */
public final class ForeignTypes {
  /** What a value is after a patch that only a serializer which this end lacks could apply. */
  static final Blob UNREADABLE = new Blob(new byte[0], 0);

  private static final int MAX_DEPTH = 128;

  private final List<SchemaType> types;
  private final @Nullable ValueCodecs own;
  private final @Nullable Shape[] shapes;

  private ForeignTypes(List<SchemaType> types, @Nullable ValueCodecs own) {
    this.types = types;
    this.own = own;
    shapes = new Shape[types.size()];
  }

  /**
   * Returns a shape for each type, whose parts must exist.
   *
   * @param own has the serializers that may apply patches
   */
  public static List<Shape> shapesOf(List<SchemaType> types, @Nullable ValueCodecs own) {
    ForeignTypes all = new ForeignTypes(types, own);
    List<Shape> shapes = IntStream.range(0, types.size()).mapToObj(i -> all.shape(i, 0)).toList();
    // Structs get their members last, so that no chain of them can deepen the stack.
    for (int place = 0; place < types.size(); place++) {
      Shape shape = shapes.get(place);
      if (shape.codec instanceof StructCodec struct) {
        types.get(place).parts().forEach(part -> shape.parts.add(shapes.get(part)));
        struct.members =
            shape.parts.stream()
                .map(part -> new StructMember(Name.of(""), part.codec, FieldAccess.NONE))
                .toArray(StructMember[]::new);
      }
    }
    return shapes;
  }

  private Shape shape(int place, int depth) {
    Shape shape = shapes[place];
    if (shape != null) {
      return shape;
    }
    BitReader.atMost(depth, MAX_DEPTH, "the depth of a type");
    SchemaType type = types.get(place);
    boolean isStruct = type.kind() == Kind.STRUCT || type.kind() == Kind.OPTIONAL;
    List<Shape> parts =
        isStruct ? List.of() : type.parts().stream().map(part -> shape(part, depth + 1)).toList();
    Codec codec = codec(type, parts.stream().map(part -> part.codec).toList());
    List<String> labels = type.kind() == Kind.OPTIONAL ? List.of(Optionals.MEMBER) : type.labels();
    shape =
        new Shape(
            codec, type.kind(), Name.parse(type.name()), labels.stream().map(Name::parse).toList());
    if (codec instanceof ReplicatedListCodec list) {
      shape.parts.add(Shape.of(list.entries.key));
    }
    shape.parts.addAll(parts);
    shapes[place] = shape;
    return shape;
  }

  private Codec codec(SchemaType type, List<Codec> parts) {
    return switch (type.kind()) {
      case STRING -> new StringCodec();
      case UUID -> new UuidCodec();
      case ENUM ->
          new EnumCodec(Object.class, IntStream.range(0, type.labels().size()).boxed().toArray());
      case REFERENCE -> new ReferenceCodec(NetObject.class);
      case SERIALIZED -> new Opaque(false);
      case DELTA_SERIALIZED -> {
        Codec known = own == null ? null : own.deltaSerializerOf(type);
        yield known != null ? known : new Opaque(true);
      }
      case STRUCT, OPTIONAL -> new StructCodec(Object.class, type);
      case SEALED -> {
        SealedCodec sealed = new SealedCodec(Object.class);
        sealed.define(
            parts.stream().map(part -> new SealedCodec.Variant(Object.class, part)).toList());
        yield sealed;
      }
      case PRIMITIVE_ARRAY -> new PrimitiveArrayCodec((PrimitiveCodec) parts.get(0));
      case LIST, SET -> new ObjectArrayCodec(Object.class, parts.get(0));
      case MAP -> new TrackedCodec(new EntryCodec(parts.get(0), parts.get(1)));
      case REPLICATED_LIST -> new ReplicatedListCodec(parts.get(0));
      default -> {
        Primitive kind = Primitive.valueOf(type.kind().name());
        Quantizer.Grid grid = type.grid();
        Quantizer quantizer = grid == null ? null : grid.quantizer(kind.isFloating());
        yield new PrimitiveCodec(kind, type.nullable(), quantizer, "A number for the server");
      }
    };
  }

  /** The bits of a serializer, which are only carried. */
  private static final class Opaque extends ScalarCodec {
    private final boolean hasPatches;

    Opaque(boolean hasPatches) {
      this.hasPatches = hasPatches;
    }

    @Override
    boolean hasPatches() {
      return hasPatches;
    }

    @Override
    Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
      return live;
    }

    @Override
    void writeValue(BitWriter out, Object frozen) {
      ((Blob) frozen).write(out);
    }

    @Override
    Object readValue(BitReader in, NetLimits limits, int depth) {
      return Blob.read(in);
    }

    @Override
    Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
      Blob.read(in);
      return UNREADABLE;
    }

    @Override
    long valueBits(Object frozen) {
      return ((Blob) frozen).bitsOnWire();
    }
  }
}
