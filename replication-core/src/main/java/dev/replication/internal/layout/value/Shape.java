package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.TypeTable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type by its kind, names and parts, from which schemas and replays describe it. It takes frozen
 * values apart and puts them together, so that a replay or the inspector needs to know no codec.
 *
 * <p>A <em>raw</em> number is a whole number or a floating-point number's bits, as the game sees
 * it. What is put together here is only for a client to apply: it does not know its size on the
 * wire.
 */
public final class Shape {
  /** The kinds of type. Replays store these names. */
  public enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    /** Frozen as itself. */
    UUID,
    /** Frozen as a {@link NetRef}. */
    REFERENCE,
    /** The bits of a game's serializer. */
    CUSTOM,
    /** Frozen as itself. */
    ENUM,
    /** An array or a collection; its one part is the element. */
    LIST,
    /** Its parts are the key and the value, and each element is such a pair. */
    MAP,
    /** A {@code ReplicatedList}: a map from ids to elements. */
    NUMBERED,
    STRUCT,
    /** A value has two parts: the variant's place as an {@code Integer}, and its value. */
    SEALED
  }

  private final Codec codec;
  private final Kind kind;
  private final SchemaType.Kind wireKind;
  private final List<Shape> parts = new ArrayList<>();
  private String name = "";
  private List<String> labels = List.of();

  private Shape(Codec codec, Map<Codec, Shape> made) {
    this.codec = codec;
    made.put(codec, this);
    List<Codec> inside = List.of();
    if (codec instanceof PrimitiveCodec primitive) {
      wireKind = SchemaType.Kind.valueOf(primitive.kind.name());
    } else if (codec instanceof StringCodec) {
      wireKind = SchemaType.Kind.STRING;
    } else if (codec instanceof UuidCodec) {
      wireKind = SchemaType.Kind.UUID;
    } else if (codec instanceof ReferenceCodec) {
      wireKind = SchemaType.Kind.REFERENCE;
    } else if (codec instanceof SerializerCodec custom) {
      wireKind =
          custom.hasPatches() ? SchemaType.Kind.DELTA_SERIALIZED : SchemaType.Kind.SERIALIZED;
      name = custom.type.getSimpleName();
    } else if (codec instanceof EnumCodec choice) {
      wireKind = SchemaType.Kind.ENUM;
      name = choice.type.getSimpleName();
      labels = Stream.of(choice.constants).map(constant -> ((Enum<?>) constant).name()).toList();
    } else if (codec instanceof StructCodec struct) {
      wireKind =
          Optionals.isOptional(struct.type) ? SchemaType.Kind.OPTIONAL : SchemaType.Kind.STRUCT;
      name = struct.type.getSimpleName();
      labels = Stream.of(struct.members).map(StructMember::name).toList();
      inside = Stream.of(struct.members).map(StructMember::codec).toList();
    } else if (codec instanceof SealedCodec sealed) {
      wireKind = SchemaType.Kind.SEALED;
      name = sealed.type.getSimpleName();
      labels = sealed.variants.stream().map(variant -> variant.type().getSimpleName()).toList();
      inside = sealed.variants.stream().map(SealedCodec.Variant::codec).toList();
    } else if (codec instanceof PrimitiveArrayCodec array) {
      wireKind = SchemaType.Kind.PRIMITIVE_ARRAY;
      inside = List.of(array.element);
    } else if (((SequenceCodec) codec).element instanceof EntryCodec entry) {
      wireKind =
          codec instanceof ReplicatedListCodec
              ? SchemaType.Kind.REPLICATED_LIST
              : SchemaType.Kind.MAP;
      inside = List.of(entry.key, entry.value);
    } else {
      wireKind = ((SequenceCodec) codec).isSet() ? SchemaType.Kind.SET : SchemaType.Kind.LIST;
      inside = List.of(((SequenceCodec) codec).element);
    }
    kind =
        switch (wireKind) {
          case SERIALIZED, DELTA_SERIALIZED -> Kind.CUSTOM;
          case OPTIONAL -> Kind.STRUCT;
          case PRIMITIVE_ARRAY, SET -> Kind.LIST;
          case REPLICATED_LIST -> Kind.NUMBERED;
          default -> Kind.valueOf(wireKind.name());
        };
    for (Codec part : inside) {
      Shape known = made.get(part);
      parts.add(known != null ? known : new Shape(part, made));
    }
  }

  /** Returns the shape of a field or parameter. */
  public static Shape of(ValueCodec member) {
    return of(member.codec());
  }

  static Shape of(Codec codec) {
    return new Shape(codec, new IdentityHashMap<>());
  }

  /** Returns the shape of a primitive, frozen as its raw number; an enum; or else a reference. */
  public static Shape ofSimple(Class<?> type) {
    Primitive primitive = Primitive.of(type);
    Codec codec =
        primitive != null
            ? new PrimitiveCodec(primitive, false, null, "")
            : type.isEnum() ? new EnumCodec(type) : new ReferenceCodec(type);
    return of(codec);
  }

  /** Returns the members, elements or pair of a frozen value, which must not be changed. */
  public static @Nullable Object[] partsOf(@Nullable Object frozen) {
    return Node.partsOf(frozen);
  }

  /** Undoes {@link #partsOf}. */
  public static Object compose(@Nullable Object... parts) {
    return Node.resolved(parts);
  }

  /** Returns how many bits a serializer wrote. */
  public static int bitCountOf(Object custom) {
    return ((Blob) custom).bitCount;
  }

  /** Returns the bits that a serializer wrote, which must not be changed. */
  public static byte[] bytesOf(Object custom) {
    return ((Blob) custom).bytes;
  }

  /** Undoes {@link #bytesOf} and {@link #bitCountOf}. */
  public static Object custom(byte[] bytes, int bitCount) {
    return new Blob(bytes, bitCount);
  }

  /** Returns the kind. */
  public Kind kind() {
    return kind;
  }

  /** Returns whether a value may be null. */
  public boolean isNullable() {
    return codec.isNullable();
  }

  /** Returns the simple name of an enum, a struct, a sealed type or a type with a serializer. */
  public String name() {
    return name;
  }

  /** Returns the names of the constants, members or variants. */
  public List<String> labels() {
    return labels;
  }

  /** Returns the types inside, among which this one may be. */
  public List<Shape> parts() {
    return Collections.unmodifiableList(parts);
  }

  /** Returns whether this is an array of primitives, whose frozen values have no parts. */
  public boolean isPrimitiveArray() {
    return codec instanceof PrimitiveArrayCodec;
  }

  /** Returns whether this is an array of objects. */
  public boolean isObjectArray() {
    return codec instanceof ObjectArrayCodec;
  }

  /** Returns the constant at a place among the {@link #labels}. */
  public Object constant(int index) {
    return ((EnumCodec) codec).constants[index];
  }

  /** Returns what a frozen value that holds no reference stands for. */
  public Object thaw(Object frozen) {
    return codec.thawValue(frozen, null, Thawer.once());
  }

  /** Undoes {@link #thaw}. */
  public @Nullable Object freeze(Object live, Freezer freezer) {
    return codec.freezeValue(live, null, freezer, 0);
  }

  /** Returns the raw number of a frozen primitive. */
  public long rawOf(Object frozen) {
    return ((PrimitiveCodec) codec).decode((Long) frozen);
  }

  /** Undoes {@link #rawOf}. */
  public Object freezeRaw(long raw, Freezer freezer) {
    PrimitiveCodec primitive = (PrimitiveCodec) codec;
    return primitive.freezeRaw(primitive.checkFits(raw), null, freezer);
  }

  /** Visits the raw numbers in a thawed array of primitives. */
  public void forEachRaw(Object array, LongConsumer visitor) {
    Primitive element = ((PrimitiveArrayCodec) codec).element.kind;
    for (int i = 0, length = Array.getLength(array); i < length; i++) {
      visitor.accept(element.get(array, i));
    }
  }

  /** Returns a frozen array of primitives. */
  public @Nullable Object freezeRaws(int length, LongSupplier raws, Freezer freezer) {
    Primitive element = ((PrimitiveArrayCodec) codec).element.kind;
    Object array = Array.newInstance(element.type, length);
    for (int i = 0; i < length; i++) {
      element.set(array, i, raws.getAsLong());
    }
    return freeze(array, freezer);
  }

  /** Returns the frozen members of a newly constructed struct, or null if it is a record. */
  public @Nullable Object @Nullable [] constructedMembers(Freezer freezer) {
    StructCodec struct = (StructCodec) codec;
    return struct.isRecord ? null : partsOf(freeze(struct.create(Node.NO_PARTS), freezer));
  }

  /** Adds this type to a schema, and returns its place. */
  int describe(TypeTable table) {
    Supplier<List<Integer>> places =
        () -> parts.stream().map(part -> part.describe(table)).toList();
    if (codec instanceof PrimitiveCodec primitive) {
      return table.primitive(wireKind, isNullable(), primitive.quantizer);
    }
    return switch (wireKind) {
      case STRUCT -> table.struct(((StructCodec) codec).identity, name, labels, places);
      case REFERENCE ->
          table.add(wireKind, ((ReferenceCodec) codec).type.getName(), labels, List.of());
      case OPTIONAL, REPLICATED_LIST ->
          table.add(wireKind, parts.get(parts.size() - 1).describe(table));
      default -> table.add(wireKind, name, labels, places.get());
    };
  }
}
