package dev.replication.internal.layout;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What was frozen of the values that are being refused. Such a value is compared with this, and not
 * with its last good one, so that while it rests it makes no more garbage than any other. Safe for
 * any thread.
 */
final class Attempts {
  /** By the identity of a row's values, so that an entry goes when its object does. */
  private final Map<@Nullable Object[], @Nullable Object[]> byRow = new WeakHashMap<>();

  private volatile boolean any;

  @Nullable Object take(@Nullable Object[] row, int slot) {
    if (!any) {
      return null;
    }
    synchronized (this) {
      @Nullable Object[] kept = byRow.get(row);
      Object attempt = kept == null ? null : kept[slot];
      if (kept != null) {
        kept[slot] = null;
        if (Arrays.stream(kept).allMatch(Objects::isNull)) {
          byRow.remove(row);
        }
      }
      any = !byRow.isEmpty();
      return attempt;
    }
  }

  synchronized void keep(@Nullable Object[] row, int slot, @Nullable Object attempt) {
    if (attempt != null) {
      byRow.computeIfAbsent(row, key -> new Object[row.length])[slot] = attempt;
      any = true;
    }
  }
}
