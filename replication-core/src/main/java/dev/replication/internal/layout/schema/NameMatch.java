package dev.replication.internal.layout.schema;

import dev.replication.NetTypeException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Pairs the classes, members or constants of two builds, for replays and live clients alike. Equal
 * names pair first, and then earlier ones. Each name gets one partner at most, in linear time.
 */
public final class NameMatch {
  private static final List<Function<Name, List<String>>> KEYS =
      List.of(name -> List.of(name.current()), Name::former);

  private final int[] partners;
  private final BitSet taken = new BitSet();

  private NameMatch(int count) {
    partners = new int[count];
    Arrays.fill(partners, -1);
  }

  /** Returns, for each of {@code from}, the place of its partner in {@code to}, or -1. */
  public static int[] members(List<Name> from, List<Name> to) {
    NameMatch match = new NameMatch(from.size());
    match.pair(from, to);
    return match.partners;
  }

  /** Does the same for binary names, and pairs the rest by simple names that are unique. */
  public static int[] classes(List<Name> from, List<Name> to) {
    NameMatch match = new NameMatch(from.size());
    match.pair(from, to);
    match.pair(
        uniqueSimpleNames(from, place -> match.partners[place] < 0, ";from"),
        uniqueSimpleNames(to, place -> !match.taken.get(place), ";to"));
    return match.partners;
  }

  /** Returns whether two names are, or ever were, the same. */
  public static boolean isSame(Name first, Name second) {
    return members(List.of(first), List.of(second))[0] == 0;
  }

  /** Throws if an earlier name is also a sibling's, since an old build could then mean either. */
  static void checkUnambiguous(String owner, List<Name> siblings) {
    Map<String, Name> users = new HashMap<>();
    // Classes go by their simple names too, and members have no other.
    siblings.stream()
        .filter(name -> owner.isEmpty())
        .forEach(name -> users.put(name.simple().current(), name));
    siblings.forEach(name -> users.put(name.current(), name));
    for (Name name : siblings) {
      for (String former : name.former()) {
        Name other = users.putIfAbsent(former, name);
        if (other != null && !other.current().equals(name.current())) {
          throw new NetTypeException(
              "%1$s%2$s: @Formerly(\"%3$s\") is also a name of %1$s%4$s, so an earlier build could mean either. Give %4$s a name that was never used, or drop \"%3$s\"."
                  .formatted(owner, name.current(), former, other.current()));
        }
      }
    }
  }

  private void pair(List<Name> from, List<Name> to) {
    for (Function<Name, List<String>> fromKeys : KEYS) {
      for (Function<Name, List<String>> toKeys : KEYS) {
        Map<String, Queue<Integer>> free = new HashMap<>();
        for (int place = 0; place < to.size(); place++) {
          for (String key : toKeys.apply(to.get(place))) {
            free.computeIfAbsent(key, any -> new ArrayDeque<>(1)).add(place);
          }
        }
        for (int place = 0; place < from.size(); place++) {
          for (String key : fromKeys.apply(from.get(place))) {
            take(place, free.getOrDefault(key, new ArrayDeque<>(0)));
          }
        }
      }
    }
  }

  private void take(int place, Queue<Integer> candidates) {
    while (partners[place] < 0 && !candidates.isEmpty()) {
      int candidate = candidates.remove();
      if (!taken.get(candidate)) {
        taken.set(candidate);
        partners[place] = candidate;
      }
    }
  }

  /** A name that two of the open classes share gives way to one that matches nothing. */
  private static List<Name> uniqueSimpleNames(List<Name> names, IntPredicate open, String nothing) {
    List<Name> simple = names.stream().map(Name::simple).toList();
    Map<String, Long> uses =
        IntStream.range(0, names.size())
            .filter(open)
            .boxed()
            .flatMap(place -> simple.get(place).all().distinct())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    Function<String, String> ifUnique = name -> uses.getOrDefault(name, 0L) == 1 ? name : nothing;
    return simple.stream()
        .map(
            name ->
                new Name(
                    ifUnique.apply(name.current()), name.former().stream().map(ifUnique).toList()))
        .toList();
  }
}
