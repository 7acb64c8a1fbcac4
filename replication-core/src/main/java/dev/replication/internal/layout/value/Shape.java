package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.TypeTable;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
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

  private static final int MOST_COMPARED = 1_024;

  final Codec codec;
  final SchemaType.Kind wireKind;
  final List<Shape> parts = new ArrayList<>();
  private final Kind kind;
  private final Name name;
  private final List<Name> fullLabels;
  private final List<String> labels;

  /** For a struct of another build, a newly constructed one. */
  private @Nullable Object constructedThere;

  Shape(Codec codec, SchemaType.Kind wireKind, Name name, List<Name> labels) {
    this.codec = codec;
    this.wireKind = wireKind;
    this.name = name;
    fullLabels = labels;
    this.labels = labels.stream().map(Name::current).toList();
    kind =
        switch (wireKind) {
          case SERIALIZED, DELTA_SERIALIZED -> Kind.CUSTOM;
          case OPTIONAL -> Kind.STRUCT;
          case PRIMITIVE_ARRAY, SET -> Kind.LIST;
          case REPLICATED_LIST -> Kind.NUMBERED;
          default -> Kind.valueOf(wireKind.name());
        };
  }

  /** Returns the shape of a field or parameter. */
  public static Shape of(ValueCodec member) {
    return of(member.codec());
  }

  static Shape of(Codec codec) {
    return new OwnTypes().shapeOf(codec);
  }

  /** Returns the shape of a field that is a word. */
  public static Shape of(WordCodec word) {
    return of(
        word instanceof PrimitiveWord primitive
            ? primitive.codec()
            : word instanceof EnumWord
                ? new EnumCodec(word.type())
                : new ReferenceCodec(word.type()));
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
    return name.current();
  }

  /** Returns that name with its earlier ones. */
  public Name fullName() {
    return name;
  }

  /** Returns the {@link #labels} with their earlier names. */
  public List<Name> fullLabels() {
    return fullLabels;
  }

  /**
   * Returns the names of the constants, members or variants, or a serializer's version unless 0.
   */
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

  /** Returns the frozen value that a field's word stands for. */
  public @Nullable Object frozenOf(long word) {
    return switch (kind) {
      case REFERENCE -> word == 0 ? null : new NetRef(word);
      case ENUM -> word == 0 ? null : constant((int) word - 1);
      default -> Long.valueOf(word);
    };
  }

  /** Undoes {@link #frozenOf}. */
  public long wordOf(@Nullable Object frozen) {
    if (frozen instanceof NetRef reference) {
      return reference.guid();
    }
    return frozen instanceof Long code ? code : EnumWord.wordOf(frozen);
  }

  /** Returns what reads a field of this type that travels as a word. */
  public WordCodec wordCodec() {
    if (codec instanceof PrimitiveCodec primitive) {
      return new PrimitiveWord(primitive);
    }
    return codec instanceof EnumCodec choice
        ? new EnumWord(choice)
        : new ReferenceWord(Object.class);
  }

  /** Returns what reads and writes frozen values of this type. */
  public ValueCodec valueCodec() {
    return new ValueCodec(codec, "", false, false, false);
  }

  /**
   * Returns a frozen struct as its constructor makes it, or null for a record or any other type.
   */
  public @Nullable Object constructed(Freezer freezer) {
    return codec instanceof StructCodec struct && struct.isConstructible()
        ? freeze(struct.create(Node.NO_PARTS), freezer)
        : constructedThere;
  }

  /** Reads what {@link #constructed} gave on the end that has this struct's class. */
  public void readConstructed(BitReader in, NetLimits limits) {
    constructedThere = codec.read(in, limits, 0);
  }

  /** Returns whether two types have the same parts, labels and encoding at every depth. */
  public boolean isSameAs(Shape other) {
    Set<List<Shape>> seen = new HashSet<>();
    Queue<List<Shape>> open = new ArrayDeque<>(List.of(List.of(this, other)));
    for (List<Shape> pair = open.poll(); pair != null; pair = open.poll()) {
      Shape one = pair.get(0);
      Shape two = pair.get(1);
      if (!seen.add(pair)) {
        continue;
      }
      if (seen.size() > MOST_COMPARED || !one.topLevel().equals(two.topLevel())) {
        return false;
      }
      for (int i = 0; i < one.parts.size(); i++) {
        open.add(List.of(one.parts.get(i), two.parts.get(i)));
      }
    }
    return true;
  }

  /** Returns the type in words, such as {@code list of struct Part}. */
  @Override
  public String toString() {
    return spell(3);
  }

  private String spell(int levels) {
    String word = kind == Kind.NUMBERED ? "ReplicatedList" : kind.name().toLowerCase(Locale.ROOT);
    if (labels.isEmpty() && !parts.isEmpty() && levels > 0) {
      return word
          + " of "
          + (kind == Kind.MAP ? parts.get(0).spell(levels - 1) + " to " : "")
          + parts.get(parts.size() - 1).spell(levels - 1);
    }
    String version = kind == Kind.CUSTOM && !labels.isEmpty() ? " version " + labels.get(0) : "";
    return name().isEmpty() || kind == Kind.REFERENCE ? word : word + " " + name() + version;
  }

  private List<?> topLevel() {
    Quantizer quantizer = codec instanceof PrimitiveCodec primitive ? primitive.quantizer : null;
    return List.of(wireKind, isNullable(), labels, quantizer == null ? "" : quantizer.grid());
  }

  /** Adds this type to a schema, and returns its place. */
  public int describe(TypeTable table) {
    List<String> texts = fullLabels.stream().map(Name::text).toList();
    Supplier<List<Integer>> places =
        () -> parts.stream().map(part -> part.describe(table)).toList();
    if (codec instanceof PrimitiveCodec primitive) {
      return table.primitive(wireKind, isNullable(), primitive.quantizer);
    }
    return switch (wireKind) {
      case STRUCT -> table.struct(((StructCodec) codec).identity, name.text(), texts, places);
      case REFERENCE ->
          table.add(wireKind, ((ReferenceCodec) codec).type.getName(), labels, List.of());
      case OPTIONAL, REPLICATED_LIST ->
          table.add(wireKind, parts.get(parts.size() - 1).describe(table));
      default -> table.add(wireKind, name.text(), texts, places.get());
    };
  }
}
