package dev.replication.internal.layout;

import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.layout.value.ValueException;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Reaches the private members of the game's classes, on the class path or the module path. */
final class ClassAccess implements ValueCodecs.Access {
  /** Turns a lookup into a handle. */
  @FunctionalInterface
  interface Unreflection<T> {
    T apply(MethodHandles.Lookup lookup) throws IllegalAccessException;
  }

  /** The game's lookup that opened each class, kept for method references, which come later. */
  private static final ClassValue<AtomicReference<MethodHandles.Lookup>> GRANTED =
      new ClassValue<>() {
        @Override
        protected AtomicReference<MethodHandles.Lookup> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private final List<MethodHandles.Lookup> lookups;

  ClassAccess(List<MethodHandles.Lookup> lookups) {
    this.lookups = List.copyOf(lookups);
  }

  /** Returns the access that the game has given to {@code type} and its parents. */
  static ClassAccess grantedFor(Class<?> type) {
    return new ClassAccess(
        Hierarchy.parentsFirst(type).stream()
            .flatMap(parent -> Stream.ofNullable(GRANTED.get(parent).get()))
            .toList());
  }

  @Override
  public MethodHandles.Lookup lookupIn(Class<?> type) {
    Module library = ClassAccess.class.getModule();
    Module game = type.getModule();
    String packageName = type.getPackageName();
    try {
      if (game.isOpen(packageName, library)) {
        library.addReads(game);
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      }
      for (MethodHandles.Lookup lookup : lookups) {
        Module granting = lookup.lookupClass().getModule();
        if (granting.canRead(game) && game.isOpen(packageName, granting)) {
          GRANTED.get(type).set(lookup);
          return MethodHandles.privateLookupIn(type, lookup);
        }
      }
    } catch (IllegalAccessException refused) {
      throw closed(type);
    }
    throw closed(type);
  }

  /** Returns a handle to a member of {@code type}, or throws a {@link ValueException}. */
  <T> T handle(Class<?> type, Unreflection<T> member) {
    try {
      return member.apply(lookupIn(type));
    } catch (IllegalAccessException refused) {
      throw closed(type);
    }
  }

  private static ValueException closed(Class<?> type) {
    return new ValueException(
        ("%1$s: module %2$s does not open package %3$s. Add \"opens %3$s to dev.replication;\" to"
                + " its module-info.java, or call NetTypes.builder().lookup(MethodHandles.lookup())"
                + " from that module.")
            .formatted(Names.of(type), type.getModule().getName(), type.getPackageName()));
  }
}
