package dev.replication.internal.layout.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes and refills the JDK's collections. */
final class Containers {
  private Containers() {}

  /** Returns a maker of collections for a declared type, or null if it is not one that is known. */
  @SuppressWarnings("JdkObsolete") // LinkedList is the one queue that holds null.
  static @Nullable Supplier<Collection<@Nullable Object>> collectionFactory(TypeRef type) {
    Class<?> raw = type.raw();
    if (raw == List.class || raw == ArrayList.class || raw == Collection.class) {
      return ArrayList::new;
    } else if (raw == Set.class || raw == HashSet.class || raw == LinkedHashSet.class) {
      return LinkedHashSet::new;
    } else if (raw == SortedSet.class || raw == NavigableSet.class || raw == TreeSet.class) {
      return TreeSet::new;
    } else if (raw == Queue.class || raw == Deque.class || raw == LinkedList.class) {
      return LinkedList::new;
    } else if (raw == ArrayDeque.class) {
      return ArrayDeque::new;
    } else if (raw == EnumSet.class && type.argument(0).raw().isEnum()) {
      return () -> cast(EnumSet.noneOf(enumClass(type)));
    }
    return null;
  }

  /** Returns a maker of maps for a declared type, or null if it is not one that is known. */
  static @Nullable Supplier<Map<@Nullable Object, @Nullable Object>> mapFactory(TypeRef type) {
    Class<?> raw = type.raw();
    if (raw == Map.class || raw == HashMap.class || raw == LinkedHashMap.class) {
      return LinkedHashMap::new;
    } else if (raw == SortedMap.class || raw == NavigableMap.class || raw == TreeMap.class) {
      return TreeMap::new;
    } else if (raw == EnumMap.class && type.argument(0).raw().isEnum()) {
      return () -> cast(new EnumMap<>(enumClass(type)));
    }
    return null;
  }

  /**
   * Returns the container that a field which is not final is to hold next: the one that it has if
   * that may be filled, or else a new one of the same kind. A sorted one keeps the keys' order.
   */
  static Object choose(
      @Nullable Object existing,
      Class<?> madeType,
      Supplier<?> factory,
      List<@Nullable Object> keys,
      Thawer thawer) {
    // A plain hash table would lose the order, and any other class was chosen for its behaviour.
    Class<?> kind =
        existing == null
                || existing.getClass() == HashSet.class
                || existing.getClass() == HashMap.class
            ? madeType
            : existing.getClass();
    boolean sorted =
        SortedSet.class.isAssignableFrom(kind) || SortedMap.class.isAssignableFrom(kind);
    Comparator<?> had = Keys.comparatorOf(existing);
    Comparator<?> order = sorted ? Keys.orderOf(keys, had) : had;
    if (existing != null
        && kind == existing.getClass()
        && Objects.equals(order, had)
        && thawer.take(existing)) {
      return existing;
    }
    try {
      if (order != null) {
        return kind.getConstructor(Comparator.class).newInstance(order);
      }
      return kind == madeType ? factory.get() : kind.getConstructor().newInstance();
    } catch (ReflectiveOperationException viewOrImmutable) {
      if (!sorted) {
        return factory.get();
      }
      return Map.class.isAssignableFrom(kind) ? new TreeMap<>(order) : new TreeSet<>(order);
    }
  }

  /** Empties a container and adds to it, and returns false if it is immutable. */
  static boolean refill(Runnable clear, int count, IntConsumer add, IntPredicate hasNull) {
    try {
      clear.run();
      for (int i = 0; i < count; i++) {
        try {
          add.accept(i);
        } catch (NullPointerException refused) {
          // A container that cannot hold null goes without a reference until it resolves.
          if (!hasNull.test(i)) {
            throw refused;
          }
        }
      }
      return true;
    } catch (UnsupportedOperationException immutable) {
      return false;
    }
  }

  /** The codec was built from the declared type, which vouches for the elements. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T cast(Object container) {
    return (T) container;
  }

  /** The JDK's factories need some enum in their signature; which one is erased. */
  private static Class<Primitive> enumClass(TypeRef type) {
    return cast(type.argument(0).raw());
  }
}
