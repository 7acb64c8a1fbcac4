package dev.replication.internal.layout;

import dev.replication.ClientRpc;
import dev.replication.MulticastRpc;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import dev.replication.internal.layout.value.TypeRef;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about the game's classes between a given one and {@code NetObject}. */
final class Hierarchy {
  private static final ClassValue<Optional<String>> FIRST_REPLICATED_MEMBER =
      new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> type) {
          return Stream.concat(
                  fieldsOf(type).stream().filter(Hierarchy::isReplicated).map(Names::of),
                  methodsOf(type).stream().filter(Hierarchy::addsRpc).map(Names::of))
              .findFirst();
        }
      };

  private Hierarchy() {}

  /** Returns a class and its parents, the topmost first. */
  static List<Class<?>> parentsFirst(Class<?> type) {
    List<Class<?>> chain = new ArrayList<>();
    for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
      chain.add(0, c);
    }
    return chain;
  }

  /** Returns a class's own fields by name, since reflection promises no order. */
  static List<Field> fieldsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .sorted(Comparator.comparing(Field::getName))
        .toList();
  }

  /** Returns a class's own methods by name, without bridges, to which javac copies annotations. */
  static List<Method> methodsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> !method.isSynthetic())
        .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
        .toList();
  }

  /**
   * Returns the methods that a member of {@code declaring} may mean by {@code name}, the nearest
   * first: those of that class and its parents, then those of its subclasses down to {@code leaf}.
   */
  static List<Method> methodsNamed(String name, Class<?> declaring, Class<?> leaf) {
    List<Class<?>> chain = parentsFirst(leaf);
    int start = chain.indexOf(declaring);
    return IntStream.range(0, chain.size())
        .mapToObj(i -> chain.get(i <= start ? start - i : i))
        .flatMap(type -> methodsOf(type).stream())
        .filter(method -> method.getName().equals(name))
        .toList();
  }

  static boolean isReplicated(Field field) {
    return field.isAnnotationPresent(Replicated.class)
        || field.isAnnotationPresent(RepNotify.class);
  }

  static List<Annotation> rpcAnnotations(Method method) {
    return Arrays.stream(method.getDeclaredAnnotations())
        .filter(a -> a instanceof ServerRpc || a instanceof ClientRpc || a instanceof MulticastRpc)
        .toList();
  }

  /** Returns the topmost RPC that {@code method} overrides, if there is one. */
  static Optional<Method> overriddenRpc(Method method) {
    return parentsFirst(method.getDeclaringClass()).stream()
        .filter(type -> type != method.getDeclaringClass())
        .flatMap(type -> methodsOf(type).stream())
        .filter(parent -> overrides(method, parent) && !rpcAnnotations(parent).isEmpty())
        .findFirst();
  }

  /** Returns a replicated member that {@code type} has and {@code parent} lacks, if any. */
  static Optional<String> memberAddedSince(@Nullable Class<?> parent, Class<?> type) {
    for (Class<?> c = type; c != null && c != parent; c = c.getSuperclass()) {
      Optional<String> member = FIRST_REPLICATED_MEMBER.get(c);
      if (member.isPresent()) {
        return member;
      }
    }
    return Optional.empty();
  }

  /** An override may repeat its parent's annotation without declaring anything new. */
  private static boolean addsRpc(Method method) {
    List<Annotation> own = rpcAnnotations(method);
    return !own.isEmpty()
        && overriddenRpc(method).filter(parent -> rpcAnnotations(parent).equals(own)).isEmpty();
  }

  /** Returns a method's parameter types as a subclass binds them. */
  static List<TypeRef> parametersSeenFrom(Class<?> leaf, Method method) {
    return Stream.of(method.getGenericParameterTypes())
        .map(type -> TypeRef.seenFrom(leaf, method.getDeclaringClass(), type))
        .toList();
  }

  private static boolean takesTheSame(Method method, Method parent) {
    Object[] bound =
        parametersSeenFrom(method.getDeclaringClass(), parent).stream().map(TypeRef::raw).toArray();
    return Arrays.equals(method.getParameterTypes(), parent.getParameterTypes())
        || Arrays.equals(method.getParameterTypes(), bound);
  }

  private static boolean overrides(Method method, Method parent) {
    int modifiers = parent.getModifiers();
    if (!method.getName().equals(parent.getName())
        || !takesTheSame(method, parent)
        || Modifier.isPrivate(modifiers)) {
      return false;
    }
    Class<?> own = method.getDeclaringClass();
    Class<?> other = parent.getDeclaringClass();
    return Modifier.isPublic(modifiers)
        || Modifier.isProtected(modifiers)
        || (own.getPackageName().equals(other.getPackageName())
            && Objects.equals(own.getClassLoader(), other.getClassLoader()));
  }
}
