package dev.replication.internal.layout.value;

import dev.replication.NotReplicated;
import dev.replication.Quantize;
import dev.replication.internal.layout.schema.Name;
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
import org.jspecify.annotations.Nullable;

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
  private final CodecBuilder.@Nullable Quantizing quantizing;
  private final List<LocalField> localFields = new ArrayList<>();
  private final List<StructMember> members = new ArrayList<>();

  StructBuilder(
      CodecBuilder codecs,
      TypeRef type,
      CodecBuilder.@Nullable Quantizing quantizing,
      String path) {
    this.quantizing = quantizing;
    this.codecs = codecs;
    this.type = type;
    this.path = path;
  }

  void define(StructCodec codec) {
    String name = type.raw().getName();
    if (!type.raw().isRecord() && StructKinds.isContainer(type.raw())) {
      codecs.refuse(
          path,
          name
              + " is a container, whose spare slots and hashed places mean nothing on the other end. Declare a List, Set or Map of java.util, or register a NetSerializer. If the class is yours and all of an array matters, mark that array @Replicated.");
      return;
    }
    List<Object> constants = StructKinds.onlyInstancesOf(type.raw());
    if (constants.size() == 1) {
      codec.defineSingleton(constants.get(0));
      return;
    } else if (constants.size() > 1 && !type.raw().isRecord()) {
      codecs.refuse(
          path,
          name
              + " has several constants, and nothing to tell them apart by. Make it an enum, or register a NetSerializer.");
      return;
    }
    MethodHandles.Lookup lookup;
    try {
      lookup = codecs.access.lookupIn(type.raw());
    } catch (ValueException closed) {
      codecs.refuse(path, String.valueOf(closed.getMessage()));
      return;
    }
    try {
      MethodHandle constructor = type.raw().isRecord() ? addComponents(lookup) : addFields(lookup);
      codec.define(members, constructor, localFields);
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
    List<Field> replicated = REPLICATED_FIELDS.get(level.raw());
    for (Field field : replicated) {
      addMember(codecs.access.lookupIn(level.raw()), level, field);
    }
    for (Field field : level.raw().getDeclaredFields()) {
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
          && !replicated.contains(field)) {
        localFields.add(
            new LocalField(codecs.access.lookupIn(level.raw()).unreflectVarHandle(field)));
      }
    }
  }

  private void addMember(MethodHandles.Lookup lookup, TypeRef owner, Field field)
      throws ReflectiveOperationException {
    String memberPath = path + "." + field.getName();
    Quantize own = field.getAnnotation(Quantize.class);
    TypeRef memberType = owner.resolve(field.getGenericType());
    Codec codec =
        own == null
            ? codecs.build(memberType, quantizing, memberPath)
            : codecs.buildQuantized(memberType, own, memberPath);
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
    members.add(
        new StructMember(Name.of(field.getName(), field), codec, FieldAccess.of(field, lookup)));
  }
}
