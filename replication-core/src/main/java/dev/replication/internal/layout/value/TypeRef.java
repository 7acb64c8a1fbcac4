package dev.replication.internal.layout.value;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A type with its variables filled in. An array's one argument is its component type.
 *
 * @param arguments empty for a class that has none, and for one used raw
 */
public record TypeRef(Class<?> raw, List<TypeRef> arguments) {
  private static final TypeRef UNKNOWN = new TypeRef(Object.class, List.of());

  /** Returns a class without arguments. */
  public static TypeRef of(Class<?> type) {
    return of(type, Map.of());
  }

  /**
   * Resolves a type that is written in {@code declaring}, as its subclass {@code leaf} binds it.
   */
  public static TypeRef seenFrom(Class<?> leaf, Class<?> declaring, Type type) {
    TypeRef level = of(leaf);
    while (level.raw != declaring) {
      level = level.resolve(level.raw.getGenericSuperclass());
    }
    return level.resolve(type);
  }

  /** Resolves a type; a wildcard, or a variable without a binding, stands for its bound. */
  static TypeRef of(Type type, Map<Type, TypeRef> bindings) {
    if (type instanceof Class<?> plain) {
      return plain.isArray()
          ? arrayOf(of(plain.getComponentType(), bindings))
          : new TypeRef(plain, List.of());
    } else if (type instanceof ParameterizedType generic) {
      return new TypeRef(
          (Class<?>) generic.getRawType(),
          Stream.of(generic.getActualTypeArguments()).map(each -> of(each, bindings)).toList());
    } else if (type instanceof GenericArrayType array) {
      return arrayOf(of(array.getGenericComponentType(), bindings));
    } else if (type instanceof WildcardType wildcard) {
      return of(wildcard.getUpperBounds()[0], bindings);
    }
    TypeRef bound = bindings.get(type);
    if (bound != null && !bound.equals(UNKNOWN)) {
      return bound;
    }
    // Erased, because a bound may mention its own variable.
    Type limit = ((TypeVariable<?>) type).getBounds()[0];
    return of(limit instanceof ParameterizedType generic ? generic.getRawType() : limit, bindings);
  }

  private static TypeRef arrayOf(TypeRef component) {
    return new TypeRef(component.raw.arrayType(), List.of(component));
  }

  /** Returns one of its arguments, or {@code Object} if it is used raw. */
  public TypeRef argument(int index) {
    return index < arguments.size() ? arguments.get(index) : UNKNOWN;
  }

  /** Resolves a type that is written inside this class. */
  TypeRef resolve(Type member) {
    Map<Type, TypeRef> bindings = new HashMap<>();
    TypeVariable<?>[] variables = raw.getTypeParameters();
    for (int i = 0; i < variables.length; i++) {
      bindings.put(variables[i], argument(i));
    }
    return of(member, bindings);
  }

  /** Returns a direct subclass, with the arguments that it passes on to this type. */
  TypeRef subtype(Class<?> subclass) {
    List<Type> parents = new ArrayList<>(List.of(subclass.getGenericInterfaces()));
    parents.add(subclass.getGenericSuperclass());
    Map<Type, TypeRef> bindings = new HashMap<>();
    for (Type parent : parents) {
      if (parent instanceof ParameterizedType generic && generic.getRawType() == raw) {
        Type[] passed = generic.getActualTypeArguments();
        for (int i = 0; i < passed.length; i++) {
          bindings.put(passed[i], argument(i));
        }
      }
    }
    return new TypeRef(
        subclass, Stream.of(subclass.getTypeParameters()).map(each -> of(each, bindings)).toList());
  }

  /** Returns how many classes it mentions. */
  int size() {
    return 1 + arguments.stream().mapToInt(TypeRef::size).sum();
  }
}
