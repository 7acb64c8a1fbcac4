package dev.replication.internal.world;

import dev.replication.RepCondition;
import java.util.stream.IntStream;

/**
 * The conditions that hold for one actor at one connection, as one bit per {@link RepCondition}.
 */
public final class Conditions {
  /** Those that hold, beyond the rest, while a replica is being created. */
  public static final int INITIAL =
      bit(RepCondition.INITIAL_ONLY) | bit(RepCondition.INITIAL_OR_OWNER);

  // What the conditions depend on, as bits.
  private static final int OWNER = 1;
  private static final int SIMULATED = 2;
  private static final int PHYSICS = 4;
  private static final int REPLAY = 8;

  private static final int[] BY_FACTS =
      IntStream.range(0, 2 * REPLAY).map(Conditions::given).toArray();

  private Conditions() {}

  /** Returns the conditions that hold for an existing replica. */
  public static int of(ActorState actor, Connection connection) {
    boolean owner = actor.owningConnection() == connection;
    boolean simulated = !(owner && actor.isAutonomousAtOwner());
    return BY_FACTS[
        (owner ? OWNER : 0)
            | (simulated ? SIMULATED : 0)
            | (actor.has(ActorFlag.SIMULATES_PHYSICS) ? PHYSICS : 0)
            | (connection.isReplay() ? REPLAY : 0)];
  }

  private static int given(int facts) {
    boolean owner = (facts & OWNER) != 0;
    boolean simulated = (facts & SIMULATED) != 0;
    boolean physics = (facts & PHYSICS) != 0;
    boolean replay = (facts & REPLAY) != 0;
    int bits = 0;
    for (RepCondition condition : RepCondition.values()) {
      boolean holds =
          switch (condition) {
            case NONE -> true;
            case NEVER, INITIAL_ONLY -> false;
            case OWNER_ONLY, INITIAL_OR_OWNER -> owner;
            case SKIP_OWNER -> !owner;
            case SIMULATED_ONLY -> simulated;
            case AUTONOMOUS_ONLY -> !simulated;
            case SIMULATED_OR_PHYSICS -> simulated || physics;
            case REPLAY_ONLY -> replay;
            case REPLAY_OR_OWNER -> replay || owner;
            case SKIP_REPLAY -> !replay;
            case SIMULATED_ONLY_NO_REPLAY -> simulated && !replay;
            case SIMULATED_OR_PHYSICS_NO_REPLAY -> (simulated || physics) && !replay;
          };
      bits |= holds ? bit(condition) : 0;
    }
    return bits;
  }

  /** Returns whether {@code condition} is among {@code conditions}. */
  public static boolean holds(int conditions, RepCondition condition) {
    return (conditions & bit(condition)) != 0;
  }

  /** Returns the set of just one condition. */
  public static int bit(RepCondition condition) {
    return 1 << condition.ordinal();
  }
}
