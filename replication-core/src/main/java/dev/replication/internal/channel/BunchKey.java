package dev.replication.internal.channel;

/** Packs all that a bunch depends on, besides its baselines, into one word. */
final class BunchKey {
  private BunchKey() {}

  static long of(int actorIndex, char conditions, char unsettled) {
    return ((long) conditions << 48) | ((long) unsettled << 32) | actorIndex;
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
