package dev.replication.internal.state;

import org.jspecify.annotations.Nullable;

/**
 * Pulls actors into the processor's cache shortly before they are used. An actor's objects lie all
 * over the heap, so each costs several cache misses in a row. In a short loop over many actors
 * those misses overlap. Java has no prefetch instruction, so this reads and sums.
 */
public final class Preloader {
  /** About how many actors to fetch at a time. */
  public static final int BATCH = 48;

  @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the reads behind it.
  private long sum;

  /** Makes one. */
  public Preloader() {}

  /** Fetches an actor's own state. */
  public void actor(@Nullable ActorState actor) {
    if (actor != null) {
      sum += actor.guid() + (actor.rosterTouched ? 1 : 0) + actor.index();
    }
  }

  /** Fetches the connections that hold an actor, and its place. */
  public void holders(@Nullable ActorState actor) {
    if (actor != null) {
      sum += actor.holders().preload() + actor.guid() + (long) actor.movement().x;
    }
  }

  /** Fetches an actor's shadow and history. */
  public void shadow(@Nullable ActorState actor) {
    ActorShadow shadow = actor == null ? null : actor.shadow;
    if (shadow != null) {
      StateHistory history = shadow.history;
      sum += shadow.lastChangedAt + shadow.preload() + (history == null ? 0 : history.preload());
    }
  }

  /** Keeps the read of any other number. */
  public void keep(long value) {
    sum += value;
  }
}
