package dev.replication.internal.layout.value;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a set or map needs of the keys that arrive: an order, and hashes that do not pile up. */
final class Keys {
  private static final ClassValue<Boolean> HASHES_BY_STATE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("hashCode").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new LinkageError("Every class has hashCode.", e);
          }
        }
      };

  /** So many comparisons are always allowed, which a few keys cannot exceed. */
  private static final int FREE_COMPARISONS = 16_384;

  private Keys() {}

  static @Nullable Comparator<?> comparatorOf(@Nullable Object container) {
    if (container instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (container instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    return container instanceof SortedMap<?, ?> map ? map.comparator() : null;
  }

  /**
   * Returns a comparator under which the keys ascend, or null for their natural order. A comparator
   * is code and does not travel, so this end's own is tried first.
   */
  static @Nullable Comparator<?> orderOf(List<@Nullable Object> keys, @Nullable Comparator<?> had) {
    Comparator<?> own = had instanceof SentOrder sent ? sent.own : had;
    boolean isGames = own != null && !own.equals(Comparator.reverseOrder());
    if (own != null && ascend(keys, own)) {
      return own;
    } else if (!isGames && ascend(keys, Comparator.naturalOrder())) {
      return null;
    } else if (!isGames && ascend(keys, Comparator.reverseOrder())) {
      return Comparator.reverseOrder();
    }
    checkHashes(keys);
    return new SentOrder(keys, own);
  }

  /**
   * Refuses keys that would stall a hash table, and notes those that an object's fields can move.
   */
  static void check(Object container, List<@Nullable Object> keys, Thawer thawer) {
    boolean compares =
        container instanceof SortedSet
            || container instanceof SortedMap
            || container instanceof Queue;
    for (int i = 0; i < keys.size() && thawer.keysMayRefer && !thawer.keysByState; i++) {
      Object key = keys.get(i);
      thawer.keysByState =
          key != null && !isPlain(key) && (compares || HASHES_BY_STATE.get(key.getClass()));
    }
    if (!compares) {
      checkHashes(keys);
    }
  }

  /**
   * A table compares each key with all others of its hash, unless it can sort them. The allowance
   * grows with the square root of the size, as the collisions among the cells of a full grid do.
   */
  private static void checkHashes(List<@Nullable Object> keys) {
    if ((long) keys.size() * keys.size() / 2 <= FREE_COMPARISONS) {
      return;
    }
    int[] hashes =
        keys.stream()
            .filter(key -> key != null && !isPlain(key))
            .mapToInt(Objects::hashCode)
            .sorted()
            .toArray();
    long comparisons = 0;
    for (int i = 1, earlier = 0; i < hashes.length; i++) {
      earlier = hashes[i] == hashes[i - 1] ? earlier + 1 : 0;
      comparisons += earlier;
    }
    if (comparisons > FREE_COMPARISONS + hashes.length * (32 + Math.sqrt(hashes.length) / 8)) {
      throw new Refusal(
          "has so many keys with one hashCode, among "
              + keys.size()
              + ", that a hash table would stall. Give their class a better hashCode, or use a List or a sorted collection.");
    }
  }

  /** Returns whether a key holds no reference, and is one that a hash table can sort. */
  private static boolean isPlain(Object key) {
    return key instanceof String
        || key instanceof Enum
        || key instanceof UUID
        || key instanceof Character
        || key instanceof Boolean
        || (key instanceof Number && key instanceof Comparable);
  }

  private static boolean ascend(List<@Nullable Object> keys, Comparator<?> order) {
    Comparator<@Nullable Object> comparator = Containers.cast(order);
    try {
      // The first is compared with itself, which finds a lone key that has no order.
      for (int i = 0; i < keys.size(); i++) {
        if (comparator.compare(keys.get(Math.max(0, i - 1)), keys.get(i)) >= (i == 0 ? 1 : 0)) {
          return false;
        }
      }
      return true;
    } catch (RuntimeException incomparable) {
      return false;
    }
  }

  /** The order in which keys arrived. Others come after those, in the order that they are met. */
  private static final class SentOrder implements Comparator<@Nullable Object> {
    final @Nullable Comparator<?> own;
    private final Map<@Nullable Object, Integer> ranks = new HashMap<>();

    SentOrder(List<@Nullable Object> keys, @Nullable Comparator<?> own) {
      this.own = own;
      keys.forEach(key -> ranks.putIfAbsent(key, ranks.size()));
    }

    @Override
    public int compare(@Nullable Object first, @Nullable Object second) {
      if (!ranks.containsKey(first)) {
        ranks.putIfAbsent(second, ranks.size());
      }
      return Integer.compare(
          ranks.getOrDefault(first, Integer.MAX_VALUE),
          ranks.getOrDefault(second, Integer.MAX_VALUE));
    }
  }
}
