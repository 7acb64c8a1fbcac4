package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.NetObject;
import dev.replication.NetTypeException;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a client's objects of one registered class. */
record Instantiator(Class<?> type, Supplier<?> factory) {
  private static final String OR_FACTORY =
      "or register a factory with NetTypes.builder().add(type, factory).";

  static Instantiator of(
      Class<?> type, @Nullable Supplier<?> factory, ClassAccess access, Mistakes mistakes) {
    try {
      return new Instantiator(type, factory != null ? factory : constructorOf(type, access));
    } catch (ValueException mistake) {
      mistakes.addAll(mistake);
      return new Instantiator(
          type,
          () -> {
            throw mistake;
          });
    }
  }

  NetObject newInstance() {
    Object made = factory.get();
    if (!type.isInstance(made)) {
      throw new NetTypeException(
          "%1$s: its factory returned %2$s. Return a new %1$s."
              .formatted(Names.of(type), made == null ? "null" : Names.of(made.getClass())));
    }
    Optional<String> extra = Hierarchy.memberAddedSince(type, made.getClass());
    if (extra.isPresent()) {
      throw new NetTypeException(
          ("%1$s: the factory for %2$s built a %3$s, which has replicated members of its own. Move"
                  + " them to %2$s, or remove their annotations.")
              .formatted(extra.get(), Names.of(type), Names.of(made.getClass())));
    }
    return (NetObject) made;
  }

  private static Supplier<?> constructorOf(Class<?> type, ClassAccess access) {
    Constructor<?> constructor = findConstructor(type);
    MethodHandle handle =
        access
            .handle(type, lookup -> lookup.unreflectConstructor(constructor))
            .asType(methodType(Object.class));
    return () -> {
      try {
        return (Object) handle.invokeExact();
      } catch (Throwable thrown) {
        throw Handles.unchecked(thrown);
      }
    };
  }

  private static Constructor<?> findConstructor(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) {
      throw cannotBuild(type, "it is abstract", "Register its concrete subclasses instead");
    }
    try {
      return type.getDeclaredConstructor();
    } catch (NoSuchMethodException missing) {
      if (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())) {
        throw cannotBuild(type, "it is an inner class", "Make it a static or top-level class");
      }
      throw cannotBuild(
          type, "it has no constructor without parameters", "Add one, which may be private");
    }
  }

  private static ValueException cannotBuild(Class<?> type, String reason, String fix) {
    return new ValueException(
        Names.of(type)
            + ": "
            + reason
            + ", so clients cannot build it. "
            + fix
            + ", "
            + OR_FACTORY);
  }
}
