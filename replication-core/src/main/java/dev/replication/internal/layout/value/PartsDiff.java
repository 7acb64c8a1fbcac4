package dev.replication.internal.layout.value;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares frozen elements: whole, or by key if they are entries. */
final class PartsDiff extends Diff {
  /** Elements that a peer chose may share one hash, and only so many of them are tried. */
  private static final int MOST_CANDIDATES = 16;

  private final @Nullable Object[] base;
  private final @Nullable Object[] parts;
  private final boolean keyed;

  /** Each element's hash above its place in the base, sorted. */
  private long @Nullable [] places;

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
      places =
          IntStream.range(baseStart, baseEnd)
              .mapToLong(from -> hashOf(base[from]) | from)
              .sorted()
              .toArray();
    }
    long hash = hashOf(parts[to]);
    int first = Arrays.binarySearch(places, hash);
    first = first < 0 ? -first - 1 : first;
    int found = -1;
    for (int i = first; i < Math.min(places.length, first + MOST_CANDIDATES); i++) {
      int from = (int) places[i];
      if (places[i] != (hash | from)) {
        break;
      }
      if (matches(base[from], parts[to])) {
        if (found >= 0) {
          return -1;
        }
        found = from;
      }
    }
    return found;
  }

  private long hashOf(@Nullable Object part) {
    return (long) Node.hashOf(identityOf(part)) << Integer.SIZE;
  }

  private boolean matches(@Nullable Object old, @Nullable Object part) {
    return old == part || Objects.equals(identityOf(old), identityOf(part));
  }

  private @Nullable Object identityOf(@Nullable Object part) {
    return keyed ? EntryCodec.keyOf(part) : part;
  }
}
