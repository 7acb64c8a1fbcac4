package dev.replication.internal.state;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Pulls a batch of actors into the processor's cache shortly before they are used. An actor's
 * objects lie all over the heap, so each costs several cache misses in a row. In a short loop that
 * takes one step for many actors, those misses overlap.
 *
 * <p>Java has no prefetch instruction, so this reads and sums. So does every method named {@code
 * preload}: its result means nothing, and must only be kept.
 */
public final class Preloader {
  /** More would begin to leave the nearest cache before they are used. */
  public static final int BATCH = 48;

  /** For how many of an actor's holders to work ahead. Further ones mostly share their bunches. */
  public static final int HOLDERS_EACH = 4;

  private final NetworkObjectList actors;
  private final IntArrayList batch = new IntArrayList();

  @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the reads behind it.
  private long sum;

  /** Makes one with an empty batch. */
  public Preloader(NetworkObjectList actors) {
    this.actors = actors;
  }

  /** Empties the batch. */
  public void clear() {
    batch.clear();
  }

  /** Adds to the batch. An index that no actor has does no harm. */
  public void add(int actorIndex) {
    batch.add(actorIndex);
  }

  /** Returns how many are in the batch. */
  public int size() {
    return batch.size();
  }

  /** Fetches the actors' own states, which comes before the other steps. */
  public void fetchActors() {
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null) {
        sum +=
            actor.guid()
                + (actor.onCourse ? 1 : 0)
                + (actor.shadow == null ? 0 : actor.shadow.sampledAt + actor.shadow.changedAt(0));
      }
    }
  }

  /** Fetches their shadows and histories. */
  public void fetchShadows() {
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null && actor.shadow != null) {
        StateHistory history = actor.shadow.history;
        sum += actor.shadow.preload();
        sum += actor.orientationTouched ? actor.movement().preloadOrientation() : 0;
        sum +=
            history == null
                ? 0
                : history.runStart() + actor.requireWorld().courses().preload(actor);
      }
    }
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null && actor.shadow != null && actor.shadow.history != null) {
        sum += actor.shadow.history.preload();
      }
    }
  }

  /** Fetches all that their spawns hold, after {@link #fetchActors}. */
  public void fetchFields() {
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null && actor.shadow != null) {
        sum += actor.shadow.preload();
      }
    }
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null && actor.shadow != null) {
        sum += actor.shadow.preloadText();
      }
    }
  }

  /** Fetches their places, the game's objects and the lists of holders. */
  public void fetchPlaces() {
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      if (actor != null) {
        sum +=
            actor.holders().preload() + actor.movement().preload() + (actor.isController() ? 1 : 0);
      }
    }
  }

  /** Fetches what the first few holders keep about them, after {@link #fetchPlaces}. */
  public void fetchSlots() {
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      Holders holders = actor == null ? Holders.NONE : actor.holders();
      for (int held = Math.min(HOLDERS_EACH, holders.count()) - 1; held >= 0; held--) {
        sum += holders.audience(held).pending().word(0);
      }
    }
    for (int i = 0; i < batch.size(); i++) {
      ActorState actor = actors.findAt(batch.getInt(i));
      Holders holders = actor == null ? Holders.NONE : actor.holders();
      for (int held = Math.min(HOLDERS_EACH, holders.count()) - 1; held >= 0; held--) {
        sum += holders.audience(held).holdings().preload(holders.slot(held), batch.getInt(i));
      }
    }
  }

  /** Keeps the result of any other {@code preload}. */
  public void keep(long value) {
    sum += value;
  }
}
