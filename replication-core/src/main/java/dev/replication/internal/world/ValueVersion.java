package dev.replication.internal.world;

import dev.replication.internal.packet.Shared;
import org.jspecify.annotations.Nullable;

/**
 * A value that a field no longer has, kept as the base of deltas for as long as a connection holds
 * it. The versions of one field form a list from new to old.
 */
public final class ValueVersion extends Shared {
  /** About what a version takes beyond its value. */
  private static final int OVERHEAD_BYTES = 96;

  /** The kept versions of one field. */
  public static final class Chain {
    private @Nullable ValueVersion newest;

    /** Makes an empty one. */
    public Chain() {}

    /** Adds a version that is held, and newer than all the others. */
    public void add(ValueVersion version) {
      version.chain = this;
      version.older = newest;
      if (newest != null) {
        newest.newer = version;
      }
      newest = version;
    }

    /** Returns the version that the field had at a tick, or null if that is not kept. */
    public @Nullable ValueVersion at(long tick) {
      ValueVersion version = newest;
      while (version != null && version.fromTick > tick) {
        version = version.older;
      }
      return version != null && tick < version.untilTick ? version : null;
    }
  }

  private final @Nullable Object frozen;
  private final long fromTick;
  private final long untilTick;
  private @Nullable Chain chain;
  private @Nullable ValueVersion newer;
  private @Nullable ValueVersion older;

  /** Makes the version that a field had from one tick until just before another. */
  public ValueVersion(
      Ledger ledger, @Nullable Object frozen, long weight, long fromTick, long untilTick) {
    super(ledger, weight + OVERHEAD_BYTES);
    this.frozen = frozen;
    this.fromTick = fromTick;
    this.untilTick = untilTick;
  }

  /** Returns the value. */
  public @Nullable Object frozen() {
    return frozen;
  }

  /** Returns the first tick at which the field had it. */
  public long fromTick() {
    return fromTick;
  }

  /** Returns the tick at which it was replaced. */
  public long untilTick() {
    return untilTick;
  }

  @Override
  protected void freed() {
    if (newer != null) {
      newer.older = older;
    } else if (chain != null) {
      chain.newest = older;
    }
    if (older != null) {
      older.newer = newer;
    }
  }
}
