package dev.replication.internal.layout.value;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type by its kind, names and parts, with nothing of how it travels. It takes frozen values apart
 * and puts them together, so that a replay or the inspector needs to know no codec.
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
  private final List<Shape> parts = new ArrayList<>();
  private String name = "";
  private List<String> labels = List.of();

  private Shape(Codec codec, Map<Codec, Shape> made) {
    this.codec = codec;
    made.put(codec, this);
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
    for (Codec part : inside) {
      Shape known = made.get(part);
      parts.add(known != null ? known : new Shape(part, made));
    }
  }

  /** Returns the shape of a field or parameter. */
  public static Shape of(ValueCodec member) {
    return new Shape(((MemberCodec) member).codec(), new IdentityHashMap<>());
  }

  /** Returns the shape of a primitive, frozen as its raw number; an enum; or else a reference. */
  public static Shape ofSimple(Class<?> type) {
    Primitive primitive = Primitive.of(type);
    Codec codec =
        primitive != null
            ? new PrimitiveCodec(primitive, false, null, "")
            : type.isEnum() ? new EnumCodec(type) : new ReferenceCodec(type);
    return new Shape(codec, new IdentityHashMap<>());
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
}
