package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.value.Shape.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which types of two builds fit each other, and keeps an {@link Adapter} for each pair. */
public final class Adapters {
  /** Hears of what does not carry over. It may throw, which ends that conversion. */
  public interface Listener {
    /** A member or variant has types that do not fit. */
    void retyped(String member, Shape from, Shape to);

    /** A value is a constant or variant, such as {@code Suit.CLUBS}, that the target lacks. */
    void unknown(String name);

    /** A value is more than the target's type can hold. */
    default void unfit(Shape from, Shape to) {}

    /** A value becomes the nearest that the target has: a null 0, or a number the range's end. */
    default void approximated(Shape from, Shape to) {}
  }

  private static final List<Kind> WHOLE_NUMBERS =
      List.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);
  private static final List<Kind> FRACTIONS = List.of(Kind.FLOAT, Kind.DOUBLE);
  private static final Set<Kind> COLLECTIONS = Set.of(Kind.LIST, Kind.MAP, Kind.NUMBERED);

  final Freezer freezer;
  final Listener listener;
  private final boolean live;
  private final Map<List<Shape>, Adapter> made = new HashMap<>();

  /** Makes the adapters between two ends that are {@code live}, or else from a recording. */
  public Adapters(Freezer freezer, boolean live, Listener listener) {
    this.freezer = freezer;
    this.live = live;
    this.listener = listener;
  }

  /**
   * Returns whether values of one type can become values of another; members aside. Between live
   * ends a number that was widened also has to travel the other way, and a serializer has patches.
   */
  public static boolean fits(Shape from, Shape to, boolean live) {
    for (List<Kind> widths : List.of(WHOLE_NUMBERS, FRACTIONS)) {
      if (widths.contains(from.kind()) && widths.contains(to.kind())) {
        return live || widths.indexOf(from.kind()) <= widths.indexOf(to.kind());
      }
    }
    if (from.kind() != to.kind()) {
      return false;
    }
    if (from.kind() == Kind.CUSTOM) {
      return NameMatch.isSame(from.fullName(), to.fullName())
          && from.labels().equals(to.labels())
          && (!live || from.wireKind == to.wireKind);
    }
    for (int i = 0; COLLECTIONS.contains(from.kind()) && i < from.parts.size(); i++) {
      if (!fits(from.parts.get(i), to.parts.get(i), live)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the adapter between two types, or null if they do not fit. */
  public @Nullable Adapter between(Shape from, Shape to) {
    return fits(from, to, live)
        ? made.computeIfAbsent(List.of(from, to), pair -> new Adapter(this, from, to))
        : null;
  }

  /** Returns the adapters between two lists of parameters, or null unless all fit. */
  public @Nullable List<Adapter> between(List<Shape> from, List<Shape> to) {
    List<Adapter> all = new ArrayList<>();
    for (int i = 0; from.size() == to.size() && i < from.size(); i++) {
      Adapter adapter = between(from.get(i), to.get(i));
      if (adapter != null) {
        all.add(adapter);
      }
    }
    return from.size() == to.size() && all.size() == to.size() ? all : null;
  }
}
