package dev.replication.internal.layout.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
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
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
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

  /** Gives a collection just these elements, and returns false if it is immutable. */
  static boolean refill(Object collection, List<@Nullable Object> elements) {
    Collection<@Nullable Object> target = cast(collection);
    try {
      if (target instanceof List<@Nullable Object> list && list.size() == elements.size()) {
        // Also serves a list of fixed size, and does not upset a loop over it.
        Collections.copy(list, elements);
        return true;
      }
      target.clear();
      for (Object element : elements) {
        try {
          target.add(element);
        } catch (NullPointerException refused) {
          leaveOutIf(element == null, refused);
        }
      }
      return true;
    } catch (UnsupportedOperationException immutable) {
      return false;
    }
  }

  /** Gives a map just these entries, and returns false if it is immutable. */
  static boolean refill(Object map, Map<@Nullable Object, @Nullable Object> entries) {
    Map<@Nullable Object, @Nullable Object> target = cast(map);
    try {
      target.clear();
      entries.forEach(
          (key, value) -> {
            try {
              target.put(key, value);
            } catch (NullPointerException refused) {
              leaveOutIf(key == null || value == null, refused);
            }
          });
      return true;
    } catch (UnsupportedOperationException immutable) {
      return false;
    }
  }

  /**
   * Returns false for a plain hash container that iterates in another order than was sent. Any
   * other kind was chosen for its behaviour, so its own order stands.
   */
  static boolean keptOrder(Object container, Collection<?> actual, Collection<?> sent) {
    return !isUnordered(container) || Arrays.equals(actual.toArray(), sent.toArray());
  }

  static boolean isUnordered(@Nullable Object container) {
    return container != null
        && (container.getClass() == HashSet.class || container.getClass() == HashMap.class);
  }

  /** The codec was built from the declared type, which vouches for the elements. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T cast(Object container) {
    return (T) container;
  }

  /** A container that cannot hold null goes without a reference until it resolves. */
  private static void leaveOutIf(boolean wasNull, NullPointerException refused) {
    if (!wasNull) {
      throw refused;
    }
  }

  /** The JDK's factories need some enum in their signature; which one is erased. */
  private static Class<Primitive> enumClass(TypeRef type) {
    return cast(type.argument(0).raw());
  }
}
