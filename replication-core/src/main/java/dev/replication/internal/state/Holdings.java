package dev.replication.internal.state;

import org.jspecify.annotations.Nullable;

/** The actors that one connection holds, each in a numbered slot. */
public interface Holdings {
  /** Returns one more than the highest slot in use. */
  int slotLimit();

  /** Returns the actor in a slot, or null if the slot is free. */
  @Nullable ActorState actorAt(int slot);

  /** Returns the index of the actor that has or last had a slot, without visiting it. */
  default int actorIndexAt(int slot) {
    ActorState actor = actorAt(slot);
    return actor == null ? 0 : actor.index();
  }

  /** Starts sending an actor that is not held yet, and returns its slot. */
  int open(ActorState actor);

  /** Stops sending an actor at once, and ends its replica. */
  void close(int slot);

  /** Closes the slot of an actor that was destroyed or torn off while it was still relevant. */
  default void depart(int slot) {
    close(slot);
  }

  /** Returns the tick of the state that the next update is written against, or 0 for none. */
  long baselineTick(int slot);

  /** Returns the tick at which the slot was last sent or found to lack nothing, or 0 for never. */
  long lastServedTick(int slot);

  /** Looks again at which conditions hold for a slot, and makes it pending if they changed. */
  void refreshConditions(int slot);

  /** Gets a slot's next update ready, as its actor is in the processor's cache now. */
  default void prepare(int slot) {}

  /** Reads what a change of a slot's actor will, for a {@link Preloader}. */
  default long preload(int slot, int actorIndex) {
    return 0;
  }
}
