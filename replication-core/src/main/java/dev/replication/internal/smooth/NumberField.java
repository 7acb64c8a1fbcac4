package dev.replication.internal.smooth;

import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;

/** A numeric field of one object that has a {@link Track}, as a plain number or as an angle. */
record NumberField(ObjectState object, RepField field, boolean angle) {
  /** Looks a field up, and throws IllegalArgumentException if there is no such number. */
  static NumberField named(World world, ObjectState object, String name, boolean angle) {
    RepLayout layout = world.layouts().find(object.object().getClass());
    RepField field = layout == null ? null : layout.field(name);
    if (field == null || !field.isNumber()) {
      throw new IllegalArgumentException(
          object.className()
              + "."
              + name
              + " cannot be interpolated or rewound, because it is no replicated number. Name a @Replicated field of a primitive numeric type.");
    }
    return new NumberField(object, field, angle);
  }

  State stateOf(long word, long tick, long serverNanos, boolean throttled) {
    return State.ofNumber(tick, serverNanos, field.numberOf(word), angle, throttled);
  }

  double numberAt(Track.Key key) {
    return State.numberOf(key.pose(), angle);
  }
}
