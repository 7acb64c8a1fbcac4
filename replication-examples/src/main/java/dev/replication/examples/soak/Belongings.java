package dev.replication.examples.soak;

import dev.replication.Quantize;
import dev.replication.ReplicatedMap;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A struct of a thing, with the everyday types that a client must rebuild with care. */
final class Belongings {
  sealed interface Stance {}

  record Walking(int speed) implements Stance {}

  /** A singleton, as Kotlin compiles an {@code object}. It is equal only to itself. */
  static final class Idle implements Stance {
    static final Idle INSTANCE = new Idle();

    private Idle() {}
  }

  /** Mutable, like an engine's colour. */
  static final class Tint {
    static final Tint WHITE = new Tint();

    int shade;
  }

  record Grudge(Thing against) {}

  /** A key that refers to a thing, with its value, or 0 in a set. */
  record Tie(long guid, int value) {}

  private static final int MAX_ELEMENTS = 6;
  private static final double AIM_STEP = 0.5;

  /** Clients have neither of the last two, and the items have no natural order. */
  private static final List<Comparator<Thing.Item>> ORDERS =
      List.of(
          Comparator.comparingInt(Thing.Item::count),
          Comparator.comparingInt(Thing.Item::count).reversed(),
          Comparator.comparing(Thing.Item::name).thenComparingInt(Thing.Item::count));

  private Optional<String> title = Optional.empty();
  private Stance stance = Idle.INSTANCE;
  private Tint tint = Tint.WHITE;

  @Quantize(min = -100, max = 100, step = AIM_STEP)
  private Vec3 aim = Vec3.ZERO;

  private NavigableSet<Thing.Item> ranking = new TreeSet<>(ORDERS.get(0));
  private final Set<Thing> allies = new LinkedHashSet<>();
  private final ReplicatedMap<Grudge, Integer> grudges = new ReplicatedMap<>();

  void edit(int other, int choice, int fresh) {
    switch (choice % 6) {
      case 0 -> title = other % 3 == 0 ? Optional.empty() : Optional.of("title " + fresh);
      case 1 -> stance = other % 2 == 0 ? Idle.INSTANCE : new Walking(fresh);
      case 2 -> aim = new Vec3(other % 90 + 0.1, -(fresh % 90) - 0.4, 0);
      case 3 -> {
        tint = new Tint();
        tint.shade = fresh;
      }
      case 4 -> {
        NavigableSet<Thing.Item> resorted = new TreeSet<>(ORDERS.get(other % ORDERS.size()));
        resorted.addAll(ranking);
        ranking = resorted;
      }
      default -> {
        ranking.add(new Thing.Item("item " + other % 7, fresh));
        if (ranking.size() > MAX_ELEMENTS) {
          ranking.remove(ranking.first());
        }
      }
    }
  }

  void tie(@Nullable Thing other, int choice) {
    if (other == null || allies.size() + grudges.size() > 2 * MAX_ELEMENTS) {
      allies.clear();
      grudges.clear();
    } else if (choice % 2 == 0) {
      if (!allies.remove(other)) {
        allies.add(other);
      }
    } else if (choice % 6 == 1) {
      grudges.remove(new Grudge(other));
    } else {
      grudges.merge(new Grudge(other), 1, Integer::sum);
    }
  }

  /** Returns a copy of all that refers to no thing. */
  List<Object> values() {
    Violation.unless(Tint.WHITE.shade == 0, "a constant was overwritten");
    Violation.unless(
        List.copyOf(ranking).stream().allMatch(ranking::contains),
        "a sorted set cannot find its own element");
    return List.of(
        title,
        stance,
        tint.shade,
        Math.round(aim.x() / AIM_STEP),
        Math.round(aim.y() / AIM_STEP),
        List.copyOf(ranking));
  }

  List<Thing> keys() {
    return Stream.concat(allies.stream(), grudges.keySet().stream().map(Grudge::against)).toList();
  }

  /** Looks each key up, so that one in the wrong place shows. */
  List<Tie> ties() {
    List<Tie> ties = new ArrayList<>();
    allies.forEach(ally -> ties.add(new Tie(ally.netGuid(), allies.contains(ally) ? 0 : -1)));
    grudges
        .keySet()
        .forEach(key -> ties.add(new Tie(key.against.netGuid(), grudges.getOrDefault(key, -1))));
    return ties;
  }
}
