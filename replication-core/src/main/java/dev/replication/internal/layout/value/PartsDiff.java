package dev.replication.internal.layout.value;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares frozen elements: whole, or by key if they are entries. */
final class PartsDiff extends Diff {
  private final @Nullable Object[] base;
  private final @Nullable Object[] parts;
  private final boolean keyed;

  private @Nullable Map<@Nullable Object, Integer> places;

  PartsDiff(@Nullable Object[] base, @Nullable Object[] parts, boolean keyed) {
    super(base.length, parts.length);
    this.base = base;
    this.parts = parts;
    this.keyed = keyed;
  }

  @Override
  boolean isKeyed() {
    return keyed;
  }

  @Override
  int matchLength(int from, int to, int most) {
    int matched = 0;
    while (matched < most && matches(base[from + matched], parts[to + matched])) {
      matched++;
    }
    return matched;
  }

  @Override
  int findUnique(int to, int baseStart, int baseEnd) {
    if (places == null) {
      places = new HashMap<>();
      for (int from = baseStart; from < baseEnd; from++) {
        places.merge(identityOf(base[from]), from, (first, second) -> -1);
      }
    }
    return places.getOrDefault(identityOf(parts[to]), -1);
  }

  private boolean matches(@Nullable Object old, @Nullable Object part) {
    return old == part || Objects.equals(identityOf(old), identityOf(part));
  }

  private @Nullable Object identityOf(@Nullable Object part) {
    return keyed ? EntryCodec.keyOf(part) : part;
  }
}
