package dev.replication.internal.wire;

/**
 * Packs what a bunch depends on, besides its baseline, into one word: the actor, the conditions
 * that hold, and the <em>unsettled</em> ones, which the acknowledged state may not yet reflect.
 */
public final class BunchKey {
  /** Among the unsettled conditions: the connection's groups have changed. */
  public static final int GROUPS = 1 << 14;

  /** Among the unsettled conditions: the set of conditions has changed at all. */
  public static final int VIEW = 1 << 15;

  /** A flag: the bunch precedes calls, and so still has the components that are leaving. */
  public static final long FOR_CALLS = 1L << 62;

  private BunchKey() {}

  /** Returns a key. */
  public static long of(int actorIndex, int conditions, int unsettled) {
    return ((long) conditions << 48) | ((long) unsettled << 32) | actorIndex;
  }

  /** Returns the actor's index. */
  public static int actorIndex(long key) {
    return (int) key;
  }

  /** Returns the conditions that hold. */
  public static int conditions(long key) {
    return (int) (key >>> 48) & (GROUPS - 1);
  }

  /** Returns the unsettled ones. */
  public static int unsettled(long key) {
    return (char) (key >>> 32);
  }
}
