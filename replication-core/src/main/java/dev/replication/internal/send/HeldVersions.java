package dev.replication.internal.send;

import dev.replication.NetLimits;
import dev.replication.internal.packet.Shared;
import dev.replication.internal.world.ValueVersion;
import java.util.ArrayDeque;

/**
 * The old values that one connection holds as the bases of deltas: each that is a slot's baseline,
 * or is on its way and may become one.
 *
 * <p>They are a saving, not a need, and so never end a connection. When those on their way fill
 * their share of its limit, the actor changes to the bulk lane, where each bunch builds on the one
 * before. When baselines fill theirs too, the next value goes whole.
 */
final class HeldVersions {
  /** Well below what a client keeps, whatever the limits are. */
  private static final long MOST_BYTES = 16 << 20;

  private final long mostBytes;
  private final long mostOfAllBytes;
  private final Shared.Ledger ofAll;
  private long bytes;

  HeldVersions(NetLimits limits, Shared.Ledger ofAll) {
    this.ofAll = ofAll;
    mostBytes = Math.min(MOST_BYTES, limits.maxConnectionBytes() / 4 * 3);
    mostOfAllBytes = limits.maxServerBytes() / 4;
  }

  long bytes() {
    return bytes;
  }

  /** Holds a version if there is room, and returns whether there was. */
  boolean hold(ActorChannel channel, ValueVersion version, boolean isBaseline) {
    int thirds = isBaseline ? 3 : 2;
    if (bytes + version.bytes() > mostBytes / 3 * thirds
        || (!version.isHeld() && ofAll.bytes() + version.bytes() > mostOfAllBytes / 3 * thirds)) {
      return false;
    }
    if (channel.versions == null) {
      channel.versions = new ArrayDeque<>(4);
    }
    channel.versions.add(version);
    version.hold();
    bytes += version.bytes();
    return true;
  }

  /** Lets go of the versions that were replaced no later than a tick. */
  void releaseUpTo(ActorChannel channel, long tick) {
    ArrayDeque<ValueVersion> held = channel.versions;
    while (held != null && !held.isEmpty() && held.element().untilTick() <= tick) {
      ValueVersion version = held.remove();
      bytes -= version.bytes();
      version.release();
    }
  }
}
