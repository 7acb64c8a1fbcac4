package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the {@link Shape} of one of this build's types from its codec. */
final class OwnTypes {
  private final IdentityHashMap<Codec, Shape> made = new IdentityHashMap<>();

  Shape shapeOf(Codec codec) {
    Shape known = made.get(codec);
    if (known != null) {
      return known;
    } else if (codec instanceof PrimitiveCodec primitive) {
      return unnamed(codec, Kind.valueOf(primitive.kind.name()));
    } else if (codec instanceof StringCodec) {
      return unnamed(codec, Kind.STRING);
    } else if (codec instanceof UuidCodec) {
      return unnamed(codec, Kind.UUID);
    } else if (codec instanceof ReferenceCodec) {
      return unnamed(codec, Kind.REFERENCE);
    } else if (codec instanceof SerializerCodec custom) {
      Kind kind = custom.hasPatches() ? Kind.DELTA_SERIALIZED : Kind.SERIALIZED;
      return add(
          new Shape(
              codec, kind, nameOf(custom.type), custom.version().stream().map(Name::of).toList()),
          List.of());
    } else if (codec instanceof EnumCodec choice) {
      return add(new Shape(codec, Kind.ENUM, nameOf(choice.type), constantsOf(choice)), List.of());
    } else if (codec instanceof StructCodec struct) {
      Kind kind = Optionals.isOptional(struct.type) ? Kind.OPTIONAL : Kind.STRUCT;
      List<StructMember> members = List.of(struct.members);
      return add(
          new Shape(
              codec, kind, nameOf(struct.type), members.stream().map(StructMember::name).toList()),
          members.stream().map(StructMember::codec).toList());
    } else if (codec instanceof SealedCodec sealed) {
      List<Name> variants =
          sealed.variants.stream().map(variant -> nameOf(variant.type())).toList();
      return add(
          new Shape(codec, Kind.SEALED, nameOf(sealed.type), variants),
          sealed.variants.stream().map(SealedCodec.Variant::codec).toList());
    } else if (codec instanceof PrimitiveArrayCodec array) {
      return unnamed(codec, Kind.PRIMITIVE_ARRAY, array.element);
    }
    SequenceCodec sequence = (SequenceCodec) codec;
    if (sequence.element instanceof EntryCodec entry) {
      Kind kind = codec instanceof ReplicatedListCodec ? Kind.REPLICATED_LIST : Kind.MAP;
      return unnamed(codec, kind, entry.key, entry.value);
    }
    return unnamed(codec, sequence.isSet() ? Kind.SET : Kind.LIST, sequence.element);
  }

  static Name nameOf(Class<?> type) {
    return new Name(type.getSimpleName(), Name.of(type.getName(), type).simple().former());
  }

  private Shape unnamed(Codec codec, Kind kind, Codec... parts) {
    return add(new Shape(codec, kind, Name.of(""), List.of()), List.of(parts));
  }

  /** A shape is entered before its parts, so that it can contain itself. */
  private Shape add(Shape shape, List<Codec> parts) {
    made.put(shape.codec, shape);
    parts.forEach(part -> shape.parts.add(shapeOf(part)));
    return shape;
  }

  private static List<Name> constantsOf(EnumCodec choice) {
    Map<String, Name> named =
        Stream.of(choice.type.getDeclaredFields())
            .filter(Field::isEnumConstant)
            .collect(Collectors.toMap(Field::getName, field -> Name.of(field.getName(), field)));
    return Stream.of(choice.constants)
        .map(constant -> ((Enum<?>) constant).name())
        .map(name -> named.getOrDefault(name, Name.of(name)))
        .toList();
  }
}
