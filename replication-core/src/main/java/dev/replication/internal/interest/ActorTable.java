package dev.replication.internal.interest;

import dev.replication.internal.state.ActorState;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The actors by index, from their spawn to their last flush. */
final class ActorTable {
  private @Nullable ActorState[] actors = new ActorState[0];
  private int limit;

  /** Returns the length to which an array by index grows. Gently, as idle actors pay for it. */
  static int capacityFor(int index) {
    return index + index / 4 + 64;
  }

  void add(ActorState actor) {
    int index = actor.index();
    if (index >= actors.length) {
      actors = Arrays.copyOf(actors, capacityFor(index));
    }
    actors[index] = actor;
    limit = Math.max(limit, index + 1);
  }

  void remove(ActorState actor) {
    actors[actor.index()] = null;
  }

  boolean contains(ActorState actor) {
    return actor.index() >= 0 && find(actor.index()) == actor;
  }

  @Nullable ActorState find(int index) {
    return index < limit ? actors[index] : null;
  }

  ActorState get(int index) {
    return Objects.requireNonNull(actors[index]);
  }

  /** Returns one more than the highest index ever used. */
  int limit() {
    return limit;
  }
}
