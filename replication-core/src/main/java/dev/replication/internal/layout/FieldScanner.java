package dev.replication.internal.layout;

import dev.replication.NotReplicated;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.value.FieldAccess;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.layout.value.WordCodec;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and checks the replicated fields of a class. */
record FieldScanner(
    ValueCodecs codecs, Set<Class<?>> serialized, ClassAccess access, Mistakes mistakes) {
  static final int MAX_FIELDS = 1_024;

  /** Returns the sound fields in field order: parents first, and within a class by name. */
  List<RepField> scan(Class<?> leaf) {
    List<RepField> fields = new ArrayList<>();
    int words = 0;
    for (Field field : annotatedFields(leaf)) {
      TypeRef type = TypeRef.seenFrom(leaf, field.getDeclaringClass(), field.getGenericType());
      try {
        Notify notify = Notify.find(field, type.raw(), leaf, access, mistakes);
        Quantize range = field.getAnnotation(Quantize.class);
        boolean custom = serialized.contains(type.raw());
        WordCodec word =
            custom && type.raw().isEnum() ? null : WordCodec.of(type.raw(), range, Names.of(field));
        ValueCodec value = word == null ? codecs.codecFor(type, range, Names.of(field)) : null;
        checkFinal(field, value);
        int slot = word != null ? words++ : fields.size() - words;
        FieldAccess handles =
            access.handle(field.getDeclaringClass(), lookup -> FieldAccess.of(field, lookup));
        boolean string = type.raw() == String.class && !custom;
        Replicated settings = field.getAnnotation(Replicated.class);
        RepCondition condition = settings == null ? RepCondition.NONE : settings.condition();
        boolean push = settings != null && settings.push();
        fields.add(
            new RepField(
                fields.size(),
                slot,
                Name.of(field.getName(), field),
                Names.of(field),
                condition,
                push,
                word != null && word.isPredictable(),
                string,
                word,
                value,
                handles,
                notify));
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

  private void checkFinal(Field field, @Nullable ValueCodec value) {
    if (Modifier.isFinal(field.getModifiers()) && (value == null || !value.fillsInPlace())) {
      mistakes.add(
          Names.of(field),
          "it is final, and a client cannot fill its " + Names.of(field.getType()) + " in place.",
          "Remove final.");
    }
  }
}
