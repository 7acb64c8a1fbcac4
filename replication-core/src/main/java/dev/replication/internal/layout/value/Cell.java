package dev.replication.internal.layout.value;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One element of a {@link Tracked} collection, which stays the same cell wherever it moves. */
final class Cell implements Map.Entry<@Nullable Object, @Nullable Object> {
  /** Neighbouring cells that were frozen into one chunk. */
  static final class Page {
    final int cellCount;

    /** Null once one of the cells has changed, moved or gone, or another has come between them. */
    @Nullable Node chunk;

    Page(int cellCount, Node chunk) {
      this.cellCount = cellCount;
      this.chunk = chunk;
    }
  }

  /** A map's key, or a list element's id. */
  final @Nullable Object key;

  @Nullable Object value;

  // On the sending end:
  @Nullable Page page;
  @Nullable Object frozen;
  boolean isStale = true;
  boolean isRemoved;

  /** On a client: what the last value to arrive was thawed to, which local edits do not disturb. */
  @Nullable Object applied;

  /** On a client: the instances in {@link #applied} that may be filled in place. */
  Object[] owned = Thawer.NONE;

  Cell(@Nullable Object key, @Nullable Object value) {
    this.key = key;
    this.value = value;
  }

  void dropPage() {
    if (page != null) {
      page.chunk = null;
    }
  }

  @Override
  public @Nullable Object getKey() {
    return key;
  }

  @Override
  public @Nullable Object getValue() {
    return value;
  }

  @Override
  public @Nullable Object setValue(@Nullable Object newValue) {
    throw new UnsupportedOperationException("Only its collection changes a cell.");
  }
}
