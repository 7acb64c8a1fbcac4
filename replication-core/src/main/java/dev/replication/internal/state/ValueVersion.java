package dev.replication.internal.state;

import org.jspecify.annotations.Nullable;

/** A superseded value of a field, kept as the base of deltas. Versions link from new to old. */
public final class ValueVersion {
  /** How many versions are kept for acknowledgements that are still on their way. */
  static final int MAX_IN_FLIGHT = 64;

  private final @Nullable Object frozen;
  private final long fromTick;
  private final long untilTick;
  private @Nullable ValueVersion older;

  ValueVersion(
      @Nullable Object frozen, long fromTick, long untilTick, @Nullable ValueVersion older) {
    this.frozen = frozen;
    this.fromTick = fromTick;
    this.untilTick = untilTick;
    this.older = older;
  }

  /** Returns the value. */
  public @Nullable Object frozen() {
    return frozen;
  }

  static @Nullable ValueVersion at(@Nullable ValueVersion newest, long tick) {
    ValueVersion version = newest;
    while (version != null && !version.covers(tick)) {
      version = version.older;
    }
    return version;
  }

  /** Keeps each holder's baseline, and up to {@code inFlight} versions that may become one. */
  static @Nullable ValueVersion prune(
      @Nullable ValueVersion newest, Holders holders, int inFlight) {
    long oldestBaseline = Long.MAX_VALUE;
    for (int i = 0; i < holders.count(); i++) {
      oldestBaseline = Math.min(oldestBaseline, baseline(holders, i));
    }
    ValueVersion head = null;
    ValueVersion tail = null;
    int age = 0;
    for (ValueVersion version = newest;
        version != null && version.untilTick > oldestBaseline;
        version = version.older) {
      if (age++ < inFlight || version.isBaselineOfAny(holders)) {
        if (tail == null) {
          head = version;
        } else {
          tail.older = version;
        }
        tail = version;
      }
    }
    if (tail != null) {
      tail.older = null;
    }
    return head;
  }

  private boolean covers(long tick) {
    return fromTick <= tick && tick < untilTick;
  }

  private boolean isBaselineOfAny(Holders holders) {
    for (int i = 0; i < holders.count(); i++) {
      if (covers(baseline(holders, i))) {
        return true;
      }
    }
    return false;
  }

  private static long baseline(Holders holders, int i) {
    return holders.audience(i).holdings().baselineTick(holders.slot(i));
  }
}
