package dev.replication.internal.wire;

import dev.replication.RepCondition;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.snapshot.Cells;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.StateLayout;

/**
 * How one connection stands to one actor.
 *
 * @param owned whether it owns the actor
 * @param autonomous whether its replica is an autonomous proxy
 * @param movementWithheld whether a condition keeps the actor's movement from it
 */
public record View(boolean owned, boolean autonomous, boolean movementWithheld) {
  /** What a spawn means when it has no view. */
  public static final View ONLOOKER = new View(false, false, false);

  /** Returns the three bits of a view. */
  static int bitsOf(Cells actor, int conditions) {
    return (Conditions.holds(conditions, RepCondition.OWNER_ONLY) ? 1 : 0)
        | (Conditions.holds(conditions, RepCondition.AUTONOMOUS_ONLY) ? 2 : 0)
        | (actor.permits(conditions, StateLayout.LOCATION) ? 0 : 4);
  }

  static View read(BitReader in) {
    return new View(in.readBit(), in.readBit(), in.readBit());
  }
}
