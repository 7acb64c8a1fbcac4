package dev.replication.internal.world;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One actor's links, and the actors that link to it. Made on first use, as most have none. */
final class Links {
  final @Nullable ActorState[] targets = new ActorState[Link.ALL.size()];
  @Nullable Set<ActorState> dependents;

  /** For a controller, the connection of its player. */
  @Nullable Connection connection;

  /** The end of the chain of owners; null after a change, which has then been told to all below. */
  @Nullable ActorState top;

  /** Its stay on a base, and the actors whose base it is. */
  @Nullable Ride ride;

  @Nullable Set<ActorState> riders;
  Relations.@Nullable Origin origin;

  boolean pointsAt(ActorState actor) {
    for (ActorState target : targets) {
      if (target == actor) {
        return true;
      }
    }
    return false;
  }

  void addDependent(ActorState dependent) {
    if (dependents == null) {
      dependents = new LinkedHashSet<>(2);
    }
    dependents.add(dependent);
  }

  void removeDependent(ActorState dependent) {
    if (dependents != null && dependents.remove(dependent) && dependents.isEmpty()) {
      dependents = null;
    }
  }
}
