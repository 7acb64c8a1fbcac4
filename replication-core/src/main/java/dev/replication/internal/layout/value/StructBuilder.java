package dev.replication.internal.layout.value;

import dev.replication.NotReplicated;
import dev.replication.Quantize;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the members and the constructor of one record or plain class. */
final class StructBuilder {
  private static final int MOST_FIELDS = 1024;

  /** The fields that each class itself declares and that replicate, by name. */
  static final ClassValue<List<Field>> REPLICATED_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.of(type.getDeclaredFields())
              .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
              .filter(field -> !field.isSynthetic())
              .filter(field -> !field.isAnnotationPresent(NotReplicated.class))
              .sorted(Comparator.comparing(Field::getName))
              .toList();
        }
      };

  private final CodecBuilder codecs;
  private final TypeRef type;
  private final String path;
  private final List<StructMember> members = new ArrayList<>();

  StructBuilder(CodecBuilder codecs, TypeRef type, String path) {
    this.codecs = codecs;
    this.type = type;
    this.path = path;
  }

  void define(StructCodec codec) {
    String name = type.raw().getName();
    MethodHandles.Lookup lookup;
    try {
      lookup = codecs.access.lookupIn(type.raw());
    } catch (ValueException closed) {
      codecs.refuse(path, String.valueOf(closed.getMessage()));
      return;
    }
    try {
      codec.define(members, type.raw().isRecord() ? addComponents(lookup) : addFields(lookup));
    } catch (NoSuchMethodException missing) {
      codecs.refuse(
          path,
          name
              + " has no constructor without parameters, so the other end cannot build it. Add one"
              + " (a nested class must be static), make it a record, or register a NetSerializer.");
    } catch (ReflectiveOperationException denied) {
      codecs.refuse(
          path, name + " cannot be reached: " + denied + ". Open its package to dev.replication.");
    }
    if (members.size() > MOST_FIELDS) {
      codecs.refuse(
          path,
          String.format(
              "%s has %s fields, and the limit is %s. Group some in a struct of their own.",
              name, members.size(), MOST_FIELDS));
    }
  }

  /** Returns the canonical constructor, with zeros bound for the components that stay behind. */
  private MethodHandle addComponents(MethodHandles.Lookup lookup)
      throws ReflectiveOperationException {
    RecordComponent[] components = type.raw().getRecordComponents();
    List<Class<?>> types = Stream.of(components).<Class<?>>map(RecordComponent::getType).toList();
    MethodHandle constructor =
        lookup.findConstructor(type.raw(), MethodType.methodType(void.class, types)).asFixedArity();
    for (RecordComponent component : components) {
      if (component.isAnnotationPresent(NotReplicated.class)) {
        MethodHandle zero = MethodHandles.zero(component.getType());
        constructor = MethodHandles.collectArguments(constructor, members.size(), zero);
      } else {
        // The field, since an accessor may hand out a new copy at each call.
        addMember(lookup, type, type.raw().getDeclaredField(component.getName()));
      }
    }
    return constructor;
  }

  private MethodHandle addFields(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
    addFieldsOf(type);
    return lookup.findConstructor(type.raw(), MethodType.methodType(void.class));
  }

  private void addFieldsOf(TypeRef level) throws ReflectiveOperationException {
    Class<?> parent = level.raw().getSuperclass();
    if (!CodecBuilder.isFromJdk(parent)) {
      addFieldsOf(level.resolve(level.raw().getGenericSuperclass()));
    } else if (parent != Object.class) {
      codecs.refuse(
          path,
          String.format(
              "%s extends %s, whose state cannot be read. Hold one in a field instead, or register"
                  + " a NetSerializer.",
              level.raw().getName(), parent.getName()));
    }
    for (Field field : REPLICATED_FIELDS.get(level.raw())) {
      addMember(codecs.access.lookupIn(level.raw()), level, field);
    }
  }

  private void addMember(MethodHandles.Lookup lookup, TypeRef owner, Field field)
      throws ReflectiveOperationException {
    String memberPath = path + "." + field.getName();
    Quantize quantize = field.getAnnotation(Quantize.class);
    ValueCodecs.Range range =
        quantize == null
            ? null
            : new ValueCodecs.Range(quantize.min(), quantize.max(), quantize.step());
    Codec codec = codecs.build(owner.resolve(field.getGenericType()), range, memberPath);
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    if (isFinal && !owner.raw().isRecord() && !codec.fillsInPlace()) {
      codecs.refuse(
          memberPath,
          "is final, and a "
              + field.getType().getSimpleName()
              + " cannot be filled in place. Remove final, mark it @NotReplicated, or make "
              + owner.raw().getSimpleName()
              + " a record.");
    }
    MethodHandle setter = isFinal ? null : lookup.unreflectSetter(field);
    members.add(new StructMember(field.getName(), codec, lookup.unreflectGetter(field), setter));
  }
}
