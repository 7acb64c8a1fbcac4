package dev.replication.internal.channel;

/**
 * Packs all that a bunch depends on, besides its baselines, into one word: the actor, the
 * conditions that hold, and the <em>unsettled</em> ones, which the acknowledged state may not yet
 * reflect.
 */
final class BunchKey {
  /** Among the unsettled conditions: the connection's groups have changed. */
  static final int GROUPS = 1 << 14;

  /** Among the unsettled conditions: the set of conditions has changed at all. */
  static final int VIEW = 1 << 15;

  private BunchKey() {}

  static long of(int actorIndex, int conditions, int unsettled) {
    return ((long) conditions << 48) | ((long) unsettled << 32) | actorIndex;
  }

  static long settled(long key) {
    return of(actorIndex(key), conditions(key), 0);
  }

  static int actorIndex(long key) {
    return (int) key;
  }

  static int conditions(long key) {
    return (char) (key >>> 48);
  }

  static int unsettled(long key) {
    return (char) (key >>> 32);
  }
}
