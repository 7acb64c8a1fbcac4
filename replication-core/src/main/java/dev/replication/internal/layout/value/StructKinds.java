package dev.replication.internal.layout.value;

import dev.replication.Replicated;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells apart, by their shape, the plain classes whose fields are not simply their value. */
final class StructKinds {
  private static final Pattern COUNTER =
      Pattern.compile("(?i)_?(size|count|len|length|top|head|tail|curr|used)_?");
  private static final Pattern ADDER =
      Pattern.compile("(add|append|push|offer|insert|enqueue)([A-Z].*)?");

  private StructKinds() {}

  /**
   * Returns whether a class is a container. Its arrays then have spare slots, with what was removed
   * still in them, or are laid out by hashes that differ between the ends.
   */
  static boolean isContainer(Class<?> type) {
    List<Field> fields = replicatedFields(type);
    boolean hasSlots =
        fields.stream()
            .anyMatch(
                field -> field.getType().isArray() && !field.isAnnotationPresent(Replicated.class));
    if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
      return hasSlots || fields.stream().allMatch(field -> field.getType().isPrimitive());
    }
    if (!hasSlots) {
      return false;
    }
    List<Method> methods =
        hierarchyOf(type).flatMap(level -> Stream.of(level.getDeclaredMethods())).toList();
    boolean iterates = Iterable.class.isAssignableFrom(type);
    boolean counts =
        fields.stream()
            .anyMatch(
                field ->
                    field.getType() == int.class && COUNTER.matcher(field.getName()).matches());
    boolean adds = methods.stream().anyMatch(method -> ADDER.matcher(method.getName()).matches());
    boolean puts =
        methods.stream()
            .anyMatch(method -> method.getName().equals("put") && method.getParameterCount() == 2);
    return puts || (iterates && (counts || adds)) || (counts && adds);
  }

  /**
   * Returns the constants that stand for every instance of a class: one without state, or one that
   * nothing else can construct, as a Kotlin {@code object} is. For any other class there are none.
   */
  static List<Object> onlyInstancesOf(Class<?> type) {
    boolean isClosed =
        !type.isRecord()
            && Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> !constructor.isSynthetic())
                .allMatch(
                    constructor ->
                        Modifier.isPrivate(constructor.getModifiers())
                            && constructor.getParameterCount() == 0);
    boolean isStateless = instanceFields(type).findAny().isEmpty();
    // A class that can change is a struct, which a factory method may well make more of.
    boolean isFixed =
        replicatedFields(type).stream()
            .allMatch(
                field -> Modifier.isFinal(field.getModifiers()) && isImmutable(field.getType()));
    return isStateless || (isClosed && isFixed) ? Constants.of(type) : List.of();
  }

  static boolean isImmutable(Class<?> type) {
    return Primitive.of(type) != null || type == String.class || type.isEnum() || type.isRecord();
  }

  static Stream<Field> instanceFields(Class<?> type) {
    return hierarchyOf(type)
        .flatMap(level -> Stream.of(level.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  static List<Field> replicatedFields(Class<?> type) {
    return hierarchyOf(type)
        .flatMap(level -> StructBuilder.REPLICATED_FIELDS.get(level).stream())
        .toList();
  }

  private static Stream<Class<?>> hierarchyOf(Class<?> type) {
    return Stream.<Class<?>>iterate(
        type, level -> level != null && !CodecBuilder.isFromJdk(level), Class::getSuperclass);
  }
}
