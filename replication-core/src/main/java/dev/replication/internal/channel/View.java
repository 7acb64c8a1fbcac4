package dev.replication.internal.channel;

import dev.replication.RepCondition;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Shadow;

/**
 * How one connection stands to one actor.
 *
 * @param owned whether it owns the actor
 * @param autonomous whether its replica is an autonomous proxy
 * @param withheld one bit for each predicted field that it does not get, and so must not predict
 */
record View(boolean owned, boolean autonomous, long withheld) {
  /** What a spawn means when it has no view. */
  static final View ONLOOKER = new View(false, false, 0);

  static View of(Shadow shadow, int conditions) {
    long withheld = 0;
    for (int i = 0; i < shadow.layout().predictedCount(); i++) {
      withheld |=
          Conditions.holds(conditions, shadow.condition(shadow.layout().predictedField(i)))
              ? 0
              : 1L << i;
    }
    return new View(
        Conditions.holds(conditions, RepCondition.OWNER_ONLY),
        Conditions.holds(conditions, RepCondition.AUTONOMOUS_ONLY),
        withheld);
  }

  static View read(BitReader in) {
    return new View(in.readBit(), in.readBit(), in.readVarUnsigned());
  }

  void write(BitWriter out) {
    out.writeBit(owned);
    out.writeBit(autonomous);
    out.writeVarUnsigned(withheld);
  }
}
