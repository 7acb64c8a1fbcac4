package dev.replication.internal.layout;

import dev.replication.NetObject;
import dev.replication.NotReplicated;
import dev.replication.Quantize;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.layout.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and checks the replicated fields of a class. */
final class FieldScanner {
  static final int MAX_FIELDS = 1_024;

  private final ValueCodecs codecs;
  private final Set<Class<?>> serialized;
  private final ClassAccess access;
  private final Mistakes mistakes;

  FieldScanner(
      ValueCodecs codecs, Set<Class<?>> serialized, ClassAccess access, Mistakes mistakes) {
    this.codecs = codecs;
    this.serialized = serialized;
    this.access = access;
    this.mistakes = mistakes;
  }

  /** Returns the sound fields in field order: parents first, and within a class by name. */
  List<RepField> scan(Class<?> leaf) {
    List<RepField> fields = new ArrayList<>();
    int words = 0;
    for (Field field : annotatedFields(leaf)) {
      TypeRef type = TypeRef.seenFrom(leaf, field.getDeclaringClass(), field.getGenericType());
      try {
        Notify notify = Notify.find(field, type.raw(), leaf, access, mistakes);
        WordCodec word = wordCodec(field, type.raw());
        ValueCodec value = word == null ? valueCodec(field, type) : null;
        checkFinal(field, value);
        int slot = word != null ? words++ : fields.size() - words;
        FieldAccess handles = new FieldAccess(field, word, access);
        boolean string = type.raw() == String.class && !serialized.contains(String.class);
        fields.add(new RepField(field, fields.size(), slot, word, value, string, handles, notify));
      } catch (ValueException mistake) {
        mistakes.addAll(mistake);
      }
    }
    if (fields.size() > MAX_FIELDS) {
      mistakes.add(
          fields.get(MAX_FIELDS).qualifiedName(),
          "%s has %d replicated fields, and at most %d are allowed."
              .formatted(Names.of(leaf), fields.size(), MAX_FIELDS),
          "Move some into structs or components.");
      return List.of(); // Generating access to so many would only delay the exception.
    }
    return fields;
  }

  private List<Field> annotatedFields(Class<?> leaf) {
    return Hierarchy.parentsFirst(leaf).stream()
        .flatMap(type -> Hierarchy.fieldsOf(type).stream())
        .filter(this::checkAnnotations)
        .toList();
  }

  /** Returns whether the field is meant to replicate and is of a kind that can. */
  private boolean checkAnnotations(Field field) {
    String place = Names.of(field);
    if (!Hierarchy.isReplicated(field)) {
      if (field.isAnnotationPresent(Quantize.class)) {
        mistakes.add(
            place,
            "@Quantize does nothing on a field that does not replicate.",
            "Add @Replicated, or remove @Quantize.");
      }
      return false;
    }
    if (field.isAnnotationPresent(NotReplicated.class)) {
      mistakes.add(
          place, "it is marked both as replicated and @NotReplicated.", "Remove one of the two.");
    }
    if (Modifier.isStatic(field.getModifiers())) {
      mistakes.add(
          place,
          "a static field belongs to no object, so it cannot replicate.",
          "Remove static, or move it to an actor that is always relevant.");
      return false;
    }
    return true;
  }

  private @Nullable WordCodec wordCodec(Field field, Class<?> type) {
    if (type.isEnum() && serialized.contains(type)) {
      return null;
    }
    WordCodec plain;
    if (type.isPrimitive()) {
      plain = PrimitiveWord.of(type);
    } else if (type.isEnum()) {
      plain = new EnumWord(type);
    } else if (NetObject.class.isAssignableFrom(type)) {
      plain = new ReferenceWord(type);
    } else {
      return null;
    }
    Quantize quantize = field.getAnnotation(Quantize.class);
    if (quantize == null) {
      return plain;
    }
    if (plain instanceof PrimitiveWord primitive && primitive.isNumber()) {
      return QuantizedWord.of(primitive, quantize, Names.of(field));
    }
    throw new ValueException(
        "%s: @Quantize is for numbers, and this is a %s. Remove @Quantize."
            .formatted(Names.of(field), Names.of(type)));
  }

  private ValueCodec valueCodec(Field field, TypeRef type) {
    return codecs.codecFor(
        type, ValueCodecs.Range.of(field.getAnnotation(Quantize.class)), Names.of(field));
  }

  private void checkFinal(Field field, @Nullable ValueCodec value) {
    if (Modifier.isFinal(field.getModifiers()) && (value == null || !value.fillsInPlace())) {
      mistakes.add(
          Names.of(field),
          "it is final, and a client cannot fill its " + Names.of(field.getType()) + " in place.",
          "Remove final.");
    }
  }
}
