package dev.replication.internal.world;

import dev.replication.NetRole;
import java.util.List;

/**
 * Brings an ended object of a client's level back into play, for a replay that goes back in time.
 * The game made the object, so nobody else could make another like it.
 */
public final class Revival {
  private Revival() {}

  /**
   * Takes an ended and retired actor into its world again, with the components that it had when the
   * level was loaded. It has local guids, and has not begun.
   */
  public static void revive(ActorState actor, List<ObjectState> members) {
    for (ObjectState member : members) {
      if (member instanceof ComponentState component
          && !component.parent().children().contains(component)) {
        component.parent().components().list().add(component);
      }
    }
    if (actor.has(ActorFlag.TORN_OFF)) {
      actor.set(ActorFlag.TORN_OFF, false);
      actor.replicates = true;
      actor.setRole(NetRole.SIMULATED_PROXY, false);
    }
    register(actor);
    actor.rosterChanged();
  }

  private static void register(ObjectState object) {
    object.ended = false;
    object.begun = false;
    object.requireWorld().objects().add(object);
    if (!object.children().isEmpty()) {
      object.components().list().removeIf(component -> !component.isDefault());
      object.children().forEach(Revival::register);
    }
  }
}
