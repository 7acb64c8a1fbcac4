package dev.replication.internal.state;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.Arrays;

/** An actor's built-in references as guids, and whether it simulates physics. Immutable. */
public final class Relations {
  /** No references and no physics. */
  public static final Relations NONE = new Relations(new long[Link.ALL.size()], false);

  private final long[] guids;
  private final boolean physics;

  private Relations(long[] guids, boolean physics) {
    this.guids = guids;
    this.physics = physics;
  }

  /** Returns an actor's relations now, which is {@code previous} itself if they are the same. */
  static Relations of(ActorState actor, Relations previous) {
    long[] guids = new long[Link.ALL.size()];
    for (Link link : Link.ALL) {
      ActorState target = actor.linked(link);
      guids[link.ordinal()] = target == null || target.world() != actor.world() ? 0 : target.guid();
    }
    boolean physics = actor.has(ActorFlag.SIMULATES_PHYSICS);
    return physics == previous.physics && Arrays.equals(guids, previous.guids)
        ? previous
        : new Relations(guids, physics);
  }

  /** Reads what {@link #write} wrote. */
  public static Relations read(BitReader in) {
    long[] guids = new long[Link.ALL.size()];
    for (int i = 0; i < guids.length; i++) {
      guids[i] = in.readBit() ? in.readVarUnsigned() : 0;
    }
    return new Relations(guids, in.readBit());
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
  }

  /** Returns the guid at the end of a link, or 0. */
  public long guid(Link link) {
    return guids[link.ordinal()];
  }

  /** Returns whether the actor simulates physics. */
  public boolean simulatesPhysics() {
    return physics;
  }
}
