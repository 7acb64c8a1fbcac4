package dev.replication.internal.layout;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fills in the type variables of a generic parent as one of its subclasses binds them. */
final class GenericTypes {
  private final Map<Type, Type> bindings = new HashMap<>();

  GenericTypes(Class<?> leaf) {
    for (Class<?> type = leaf; type != null; type = type.getSuperclass()) {
      if (type.getGenericSuperclass() instanceof ParameterizedType parent) {
        Type[] variables = erase(parent).getTypeParameters();
        Type[] arguments = parent.getActualTypeArguments();
        for (int i = 0; i < variables.length; i++) {
          bindings.put(variables[i], resolve(arguments[i]));
        }
      }
    }
  }

  Type resolve(Type type) {
    if (type instanceof ParameterizedType generic) {
      List<Type> declared = List.of(generic.getActualTypeArguments());
      List<Type> resolved = declared.stream().map(this::resolve).toList();
      return resolved.equals(declared) ? type : new Parameterized(erase(generic), resolved);
    }
    if (type instanceof GenericArrayType array
        && resolve(array.getGenericComponentType()) instanceof Class<?> component) {
      return component.arrayType();
    }
    return bindings.getOrDefault(type, type);
  }

  static Class<?> erase(Type type) {
    if (type instanceof ParameterizedType generic) {
      return erase(generic.getRawType());
    }
    if (type instanceof GenericArrayType array) {
      return erase(array.getGenericComponentType()).arrayType();
    }
    if (type instanceof TypeVariable<?> variable) {
      return erase(variable.getBounds()[0]);
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }

  private record Parameterized(Class<?> raw, List<Type> arguments) implements ParameterizedType {
    @Override
    public Type[] getActualTypeArguments() {
      return arguments.toArray(new Type[0]);
    }

    @Override
    public Type getRawType() {
      return raw;
    }

    @Override
    public @Nullable Type getOwnerType() {
      return raw.getDeclaringClass();
    }

    @Override
    public String toString() {
      return arguments.stream()
          .map(Type::getTypeName)
          .collect(Collectors.joining(", ", raw.getName() + "<", ">"));
    }
  }
}
