package dev.replication.internal.channel;

import dev.replication.internal.state.NetworkObjectList;
import java.util.Arrays;

/**
 * For each actor, where its newest bunch and its row of {@link Detours} were last put. The two are
 * looked up together, and so share a line of the cache. Either may be stale, which its user checks.
 */
final class ActorMemos {
  /** Lies outside any table. */
  static final int NONE = -1;

  private static final int BUNCH = 0;
  private static final int DETOUR = 1;
  private static final int STRIDE = 2;

  private int[] memos = new int[0];

  int bunch(int actorIndex) {
    return get(actorIndex * STRIDE + BUNCH);
  }

  int detour(int actorIndex) {
    return get(actorIndex * STRIDE + DETOUR);
  }

  void setBunch(int actorIndex, int bunch) {
    cover(actorIndex);
    memos[actorIndex * STRIDE + BUNCH] = bunch;
  }

  void setDetour(int actorIndex, int row) {
    cover(actorIndex);
    memos[actorIndex * STRIDE + DETOUR] = row;
  }

  /** Must follow each change of an actor, other than a step on its course. */
  void forget(int actorIndex) {
    if (actorIndex * STRIDE < memos.length) {
      memos[actorIndex * STRIDE + BUNCH] = NONE;
      memos[actorIndex * STRIDE + DETOUR] = NONE;
    }
  }

  private int get(int place) {
    return place < memos.length ? memos[place] : NONE;
  }

  private void cover(int actorIndex) {
    int known = memos.length;
    if (actorIndex * STRIDE >= known) {
      memos = Arrays.copyOf(memos, NetworkObjectList.capacityFor(actorIndex) * STRIDE);
      Arrays.fill(memos, known, memos.length, NONE);
    }
  }
}
