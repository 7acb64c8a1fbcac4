package dev.replication.internal.layout.value;

import dev.replication.NetObject;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.internal.bits.Quantizer;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds the codec of one field or parameter, and collects every mistake inside its type. */
final class CodecBuilder {
  /** Only a generic type that nests itself with ever longer arguments gets this large. */
  private static final int MOST_CLASSES_IN_A_TYPE = 64;

  final List<String> mistakes = new ArrayList<>();
  final ValueCodecs.Access access;
  boolean foundReference;

  private final Map<Class<?>, SerializerCodec> serialized;

  /** Structs and sealed types, entered before their insides so that they can contain themselves. */
  private final Map<TypeRef, Codec> started = new HashMap<>();

  CodecBuilder(Map<Class<?>, SerializerCodec> serialized, ValueCodecs.Access access) {
    this.serialized = serialized;
    this.access = access;
  }

  /** Returns the codec, or after a mistake a stand-in that lets the search for others go on. */
  Codec build(TypeRef type, ValueCodecs.@Nullable Range range, String path) {
    if (type.size() > MOST_CLASSES_IN_A_TYPE) {
      throw new ValueException(
          path + ": its type arguments grow without end. Register a NetSerializer for the type.");
    }
    Codec custom = serialized.get(type.raw());
    Codec quantizable = custom == null ? numberOrContainer(type, range, path) : null;
    if (quantizable != null) {
      return quantizable;
    }
    if (range != null) {
      refuseQuantize(type.raw(), path);
    }
    return custom == null ? named(type, path) : custom;
  }

  Codec refuse(String path, String problem) {
    mistakes.add(path + ": " + problem);
    return new StructCodec(Object.class, path);
  }

  private @Nullable Codec numberOrContainer(
      TypeRef type, ValueCodecs.@Nullable Range range, String path) {
    Class<?> raw = type.raw();
    Primitive kind = Primitive.of(raw);
    if (kind != null) {
      return new PrimitiveCodec(kind, !raw.isPrimitive(), quantizer(kind, range, path), path);
    }
    String inside = path + SequenceCodec.STEP;
    if (raw.isArray()) {
      Codec element = build(type.argument(0), range, inside);
      return element instanceof PrimitiveCodec primitive && !element.isNullable()
          ? new PrimitiveArrayCodec(primitive)
          : new ObjectArrayCodec(raw.getComponentType(), element);
    }
    if (raw == ReplicatedList.class) {
      return new ReplicatedListCodec(build(type.argument(0), range, inside));
    }
    var collections = Containers.collectionFactory(type);
    if (collections != null) {
      return new CollectionCodec(build(type.argument(0), range, inside), collections);
    }
    var maps = Containers.mapFactory(type);
    if (maps == null && raw != ReplicatedMap.class) {
      return null;
    }
    EntryCodec entries =
        new EntryCodec(
            build(type.argument(0), null, path + "[key]"), build(type.argument(1), range, inside));
    return maps == null ? new ReplicatedMapCodec(entries) : new MapCodec(entries, maps);
  }

  private Codec named(TypeRef type, String path) {
    Class<?> raw = type.raw();
    Codec known = started.get(type);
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
          ? sealed(type, path)
          : refuse(
              path,
              raw.getName()
                  + " is abstract, so the other end cannot tell what to build. Seal it, declare a"
                  + " concrete class, or register a NetSerializer for it.");
    }
    StructCodec struct = new StructCodec(raw, type);
    started.put(type, struct);
    new StructBuilder(this, type, path).define(struct);
    return struct;
  }

  private Codec sealed(TypeRef type, String path) {
    SealedCodec codec = new SealedCodec(type.raw());
    started.put(type, codec);
    List<Class<?>> permitted = Arrays.asList(type.raw().getPermittedSubclasses());
    permitted.sort(
        Comparator.<Class<?>, String>comparing(Class::getSimpleName).thenComparing(Class::getName));
    List<SealedCodec.Variant> variants = new ArrayList<>();
    for (Class<?> subclass : permitted) {
      variants.add(new SealedCodec.Variant(subclass, build(type.subtype(subclass), null, path)));
    }
    codec.define(variants);
    return codec;
  }

  private @Nullable Quantizer quantizer(
      Primitive kind, ValueCodecs.@Nullable Range range, String path) {
    if (range == null) {
      return null;
    }
    if (kind == Primitive.BOOLEAN) {
      refuseQuantize(kind.type, path);
      return null;
    }
    try {
      return PrimitiveCodec.quantizerFor(kind, range);
    } catch (IllegalArgumentException mistake) {
      refuse(path, "@Quantize " + mistake.getMessage());
      return null;
    }
  }

  private void refuseQuantize(Class<?> type, String path) {
    refuse(
        path,
        "@Quantize needs a number, or an array or collection of numbers, and this is a "
            + type.getSimpleName()
            + ". Remove it, or put it on the numbers inside.");
  }

  private static boolean isNetObject(@Nullable Class<?> type) {
    return type != null && NetObject.class.isAssignableFrom(type);
  }

  static boolean isFromJdk(Class<?> type) {
    String module = type.getModule().getName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }
}
