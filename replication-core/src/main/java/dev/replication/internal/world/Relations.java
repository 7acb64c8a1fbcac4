package dev.replication.internal.world;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.Arrays;
import java.util.Map;

/** An actor's built-in references as guids, its physics switch and its teleports. Immutable. */
public final class Relations {
  /** No references and no physics. */
  public static final Relations NONE = new Relations(new long[Link.ALL.size()], false, 0);

  private final long[] guids;
  private final boolean physics;
  private final int teleports;

  private Relations(long[] guids, boolean physics, int teleports) {
    this.guids = guids;
    this.physics = physics;
    this.teleports = teleports;
  }

  /** Returns an actor's relations now, which is {@code previous} itself if they are the same. */
  public static Relations of(ActorState actor, Relations previous) {
    long[] guids = new long[Link.ALL.size()];
    for (Link link : Link.ALL) {
      ActorState target = actor.linked(link);
      guids[link.ordinal()] = target == null || target.world() != actor.world() ? 0 : target.guid();
    }
    boolean physics = actor.has(ActorFlag.SIMULATES_PHYSICS);
    return physics == previous.physics
            && actor.teleports() == previous.teleports
            && Arrays.equals(guids, previous.guids)
        ? previous
        : new Relations(guids, physics, actor.teleports());
  }

  /** Returns the relations with these guids, and no other links. */
  public static Relations of(Map<Link, Long> links, boolean physics, int teleports) {
    return new Relations(
        Link.ALL.stream().mapToLong(link -> links.getOrDefault(link, 0L)).toArray(),
        physics,
        teleports);
  }

  /** Reads what {@link #write} wrote. */
  public static Relations read(BitReader in) {
    long[] guids = new long[Link.ALL.size()];
    Arrays.setAll(guids, link -> in.readBit() ? in.readVarUnsigned() : 0);
    return new Relations(guids, in.readBit(), in.readBit() ? (int) in.readVarSigned() : 0);
  }

  /** Writes these relations. */
  public void write(BitWriter out) {
    for (long guid : guids) {
      out.writeBit(guid != 0);
      if (guid != 0) {
        out.writeVarUnsigned(guid);
      }
    }
    out.writeBit(physics);
    out.writeBit(teleports != 0);
    if (teleports != 0) {
      out.writeVarSigned(teleports);
    }
  }

  /** Returns the guid at the end of a link, or 0. */
  public long guid(Link link) {
    return guids[link.ordinal()];
  }

  /** Returns how often the actor has been teleported. */
  public int teleports() {
    return teleports;
  }

  /** Returns whether the actor simulates physics. */
  public boolean simulatesPhysics() {
    return physics;
  }
}
