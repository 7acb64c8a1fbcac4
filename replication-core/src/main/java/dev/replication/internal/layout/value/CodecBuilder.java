package dev.replication.internal.layout.value;

import dev.replication.NetObject;
import dev.replication.Quantize;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.internal.bits.Quantizer;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds the codec of one field or parameter, and collects every mistake inside its type. */
final class CodecBuilder {
  /** Only a generic type that nests itself with ever longer arguments gets this large. */
  private static final int MOST_CLASSES_IN_A_TYPE = 64;

  /**
   * A {@code @Quantize} on its way down a type. It applies to one sort of number, so that on a
   * matrix it spares the flags.
   *
   * @param annotated the type that it stands on
   */
  record Quantizing(TypeRef annotated, Quantize range, boolean floating) {}

  private record Identity(TypeRef type, @Nullable Quantizing quantizing) {}

  final Set<String> mistakes = new LinkedHashSet<>();
  final ValueCodecs.Access access;
  boolean foundReference;

  /**
   * Whether some container finds or orders what it holds, and that is not just a number or text.
   */
  boolean foundKeys;

  final Set<Quantizing> applied = new HashSet<>();

  private final Map<Class<?>, SerializerCodec> serialized;

  /** Structs and sealed types, entered before their insides so that they can contain themselves. */
  private final Map<Identity, Codec> started = new HashMap<>();

  CodecBuilder(Map<Class<?>, SerializerCodec> serialized, ValueCodecs.Access access) {
    this.serialized = serialized;
    this.access = access;
  }

  /** Returns the codec, or after a mistake a stand-in that lets the search for others go on. */
  Codec build(TypeRef type, @Nullable Quantizing quantizing, String path) {
    if (type.size() > MOST_CLASSES_IN_A_TYPE) {
      throw new ValueException(
          path + ": its type arguments grow without end. Register a NetSerializer for the type.");
    }
    Codec codec = serialized.get(type.raw());
    codec = codec != null ? codec : numberOrContainer(type, quantizing, path);
    return codec != null ? codec : named(type, quantizing, path);
  }

  /** Quantizes the floating-point numbers in a type, or if it has none, its integers. */
  Codec buildQuantized(TypeRef type, Quantize range, String path) {
    Quantizing floats = new Quantizing(type, range, true);
    Quantizing integers = new Quantizing(type, range, false);
    Codec codec = build(type, floats, path);
    if (applied.contains(floats)) {
      return codec;
    }
    codec = build(type, integers, path);
    if (!applied.contains(integers)) {
      refuse(
          path,
          "@Quantize needs a number, or a struct or collection with numbers that have no range of their own, and this is a "
              + type.raw().getSimpleName()
              + ". Remove it.");
    }
    return codec;
  }

  Codec refuse(String path, String problem) {
    mistakes.add(path + ": " + problem);
    return new StructCodec(Object.class, path);
  }

  private @Nullable Codec numberOrContainer(
      TypeRef type, @Nullable Quantizing quantizing, String path) {
    Class<?> raw = type.raw();
    Primitive kind = Primitive.of(raw);
    if (kind != null) {
      return new PrimitiveCodec(kind, !raw.isPrimitive(), quantizer(kind, quantizing, path), path);
    }
    String inside = path + SequenceCodec.STEP;
    if (raw.isArray()) {
      Codec element = build(type.argument(0), quantizing, inside);
      return element instanceof PrimitiveCodec primitive && !element.isNullable()
          ? new PrimitiveArrayCodec(primitive)
          : new ObjectArrayCodec(raw.getComponentType(), element);
    }
    if (raw == ReplicatedList.class) {
      return new ReplicatedListCodec(build(type.argument(0), quantizing, inside));
    }
    var collections = Containers.collectionFactory(type);
    if (collections != null) {
      Codec element = build(type.argument(0), quantizing, inside);
      foundKeys |= !List.class.isAssignableFrom(raw) && mayRefer(element);
      return new CollectionCodec(element, collections);
    }
    var maps = Containers.mapFactory(type);
    if (maps == null && raw != ReplicatedMap.class) {
      return null;
    }
    EntryCodec entries =
        new EntryCodec(
            build(type.argument(0), null, path + "[key]"),
            build(type.argument(1), quantizing, inside));
    foundKeys |= mayRefer(entries.key);
    return maps == null ? new TrackedCodec(entries) : new MapCodec(entries, maps);
  }

  private Codec named(TypeRef type, @Nullable Quantizing quantizing, String path) {
    Class<?> raw = type.raw();
    Identity identity = new Identity(type, quantizing);
    Codec known = started.get(identity);
    if (known != null) {
      return known;
    } else if (raw == String.class) {
      return new StringCodec();
    } else if (raw == UUID.class) {
      return new UuidCodec();
    } else if (raw.isEnum()) {
      return new EnumCodec(raw);
    } else if (isNetObject(raw)) {
      foundReference = true;
      return new ReferenceCodec(raw);
    } else if (Optionals.isOptional(raw)) {
      return Optionals.codecOf(type, build(Optionals.contentOf(type), quantizing, path));
    } else if (raw == Object.class) {
      return refuse(
          path,
          "Object, a raw type or an unbound type variable does not say what to send. Declare the"
              + " exact type, or a sealed interface of records.");
    } else if (isFromJdk(raw)) {
      return refuse(
          path,
          raw.getName()
              + " is a JDK class that has no encoding. Register a NetSerializer for it, or leave"
              + " it out with @NotReplicated.");
    } else if (Modifier.isAbstract(raw.getModifiers())) {
      return raw.isSealed()
          ? sealed(identity, path)
          : refuse(
              path,
              raw.getName()
                  + " is abstract, so the other end cannot tell what to build. Seal it, declare a"
                  + " concrete class, or register a NetSerializer for it.");
    }
    StructCodec struct = new StructCodec(raw, identity);
    started.put(identity, struct);
    new StructBuilder(this, type, quantizing, path).define(struct);
    return struct;
  }

  private Codec sealed(Identity identity, String path) {
    TypeRef type = identity.type;
    SealedCodec codec = new SealedCodec(type.raw());
    started.put(identity, codec);
    List<Class<?>> permitted = Arrays.asList(type.raw().getPermittedSubclasses());
    permitted.sort(
        Comparator.<Class<?>, String>comparing(Class::getSimpleName).thenComparing(Class::getName));
    List<SealedCodec.Variant> variants = new ArrayList<>();
    for (Class<?> subclass : permitted) {
      variants.add(
          new SealedCodec.Variant(
              subclass, build(type.subtype(subclass), identity.quantizing, path)));
    }
    codec.define(variants);
    return codec;
  }

  private @Nullable Quantizer quantizer(
      Primitive kind, @Nullable Quantizing quantizing, String path) {
    if (quantizing == null
        || kind == Primitive.BOOLEAN
        || kind.isFloating() != quantizing.floating) {
      return null;
    }
    applied.add(quantizing);
    try {
      return PrimitiveCodec.quantizerFor(kind, quantizing.range, kind == Primitive.FLOAT, path);
    } catch (ValueException mistake) {
      mistakes.add(String.valueOf(mistake.getMessage()));
      return null;
    }
  }

  private static boolean mayRefer(Codec codec) {
    return codec instanceof ReferenceCodec || !codec.isScalar();
  }

  private static boolean isNetObject(@Nullable Class<?> type) {
    return type != null && NetObject.class.isAssignableFrom(type);
  }

  static boolean isFromJdk(Class<?> type) {
    String module = type.getModule().getName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }
}
