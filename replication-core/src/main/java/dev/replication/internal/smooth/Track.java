package dev.replication.internal.smooth;

import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The recent states of a pose or a number, readable at any render time.
 *
 * <p>Each state has a time at which it is shown: its own, plus a delay that suits the update rate.
 * All adapting happens when a state is added, and never alters what was already drawn. So reading
 * is a plain blend of two neighbours, and cannot jump.
 */
final class Track {
  /**
   * What is shown at one time.
   *
   * @param serverNanos when the server got to this pose
   * @param heldNanos until when it still had it
   * @param jumps how often the track has jumped; no blend crosses a change in this or in the base
   */
  record Key(
      long shownNanos,
      long serverNanos,
      long heldNanos,
      Pose pose,
      Relations.@Nullable Base base,
      int jumps) {
    boolean leadsTo(Key next) {
      return jumps == next.jumps && State.guidOf(base) == State.guidOf(next.base);
    }

    private static Key of(State state, long shownNanos, int jumps) {
      long nanos = state.serverNanos();
      return new Key(shownNanos, nanos, nanos, state.pose(), state.base(), jumps);
    }
  }

  /** How much faster than life a track may play, to make up for late states. */
  private static final double MAX_CATCH_UP = 1.5;

  /** How many intervals to wait at the limit of extrapolation before going back. */
  private static final int PATIENCE = 4;

  /** A delay that is off by less than this is eased in, by a tenth of each interval. */
  private static final long EASED_NANOS = 100_000_000;

  /** A move at this many times the top speed so far is a jump, such as a respawn. */
  private static final double JUMP_SPEEDS = 20;

  /** What stands in for the top speed of an actor that has never moved. */
  private static final double UNKNOWN_SPEED = 500;

  /** No move is taken to have lasted longer, as the rest of a longer interval was a rest. */
  static final long LONGEST_MOVE_NANOS = 250_000_000;

  /** How far back a track can be read once {@link #keepHistory} was called. */
  private static final long HISTORY_NANOS = 2_000_000_000;

  /** Bounds memory, should the render time stand still while states keep coming. */
  private static final int MAX_KEYS = 4096;

  private final boolean isMovement;
  private final List<Key> keys = new ArrayList<>(4);
  private final UpdateRate rate = new UpdateRate();
  private State previous;
  private State newest;
  private State lastChange;
  private long delayNanos;
  private long historyNanos;
  private double topSpeed;
  private boolean jumped;

  /** Starts a track. Only a movement can jump by itself. */
  Track(boolean isMovement, State first) {
    this.isMovement = isMovement;
    previous = first;
    newest = first;
    lastChange = first;
    topSpeed = first.speed();
    keys.add(Key.of(first, first.nanos(), 0));
  }

  /** Adds a newer state, when everything up to {@code drawnNanos} has been drawn. */
  void add(State state, long drawnNanos, long maxExtrapolationNanos) {
    if (!state.pose().equals(newest.pose()) || !newest.leadsTo(state)) {
      rate.changedAfter(
          state.tick() - lastChange.tick(),
          state.serverNanos() - lastChange.serverNanos(),
          state.throttled() || (state.speed() > 0 && lastChange.speed() > 0));
      lastChange = state;
    } else if (isRepeated(state)) {
      return;
    }
    boolean late = drawnNanos > lastKey().shownNanos();
    adaptDelay(state.nanos() - newest.nanos(), late);
    long dueNanos = state.nanos() + delayNanos;
    if (late) {
      // After a rest or a loss, go on from what is on the screen.
      Key drawn = at(drawnNanos, maxExtrapolationNanos);
      long thenNanos = state.serverNanos() - Math.max(0, dueNanos - drawnNanos);
      long serverNanos = Math.min(drawn.serverNanos(), state.serverNanos());
      long heldNanos = Math.max(serverNanos, thenNanos);
      keys.add(
          new Key(drawnNanos, serverNanos, heldNanos, drawn.pose(), drawn.base(), drawn.jumps()));
    }
    noticeJump(state);
    Key last = lastKey();
    long shownNanos = Math.max(dueNanos, last.shownNanos() + Math.max(1, shortestPassage(state)));
    int jumps = last.jumps() + (jumped || state.teleports() != newest.teleports() ? 1 : 0);
    keys.add(Key.of(state, shownNanos, jumps));
    previous = newest;
    newest = state;
  }

  /** Drops what no time from {@code nanos} on needs. */
  void forgetBefore(long nanos) {
    while (keys.size() > MAX_KEYS
        || (keys.size() > 1 && keys.get(1).shownNanos() <= nanos - historyNanos)) {
      keys.remove(0);
    }
  }

  /** Keeps what has been drawn for a while, from now on. */
  void keepHistory() {
    historyNanos = HISTORY_NANOS;
  }

  /** Forgets all but the newest state, which then holds from {@code nanos} on. */
  void restartAt(long nanos) {
    int jumps = lastKey().jumps() + 1;
    newest = newest.restingAt(nanos);
    previous = newest;
    lastChange = newest;
    keys.clear();
    keys.add(Key.of(newest, nanos, jumps));
  }

  /** Returns what is shown at a render time. */
  Key at(long nanos, long maxExtrapolationNanos) {
    Key last = lastKey();
    if (nanos < last.shownNanos()) {
      return between(nanos, Key::shownNanos);
    }
    long lateNanos = nanos - last.shownNanos();
    long ahead = extrapolatedNanos(lateNanos, maxExtrapolationNanos);
    Pose pose =
        ahead == 0
            ? last.pose()
            : previous.pose().towards(last.pose(), 1 + (double) ahead / lastInterval());
    return new Key(
        nanos,
        last.serverNanos() + ahead,
        last.heldNanos() + lateNanos,
        pose,
        last.base(),
        last.jumps());
  }

  /** Returns what the server had at one of its own times, however late that is shown. */
  Key atServerTime(long nanos) {
    return nanos >= lastKey().serverNanos() ? lastKey() : between(nanos, Key::serverNanos);
  }

  /** Returns the first of what is shown that the server still had at one of its own times. */
  Key heldAt(long nanos) {
    return nanos >= lastKey().heldNanos() ? lastKey() : between(nanos, Key::heldNanos);
  }

  /** Returns when the server last changed it. */
  long changedAtNanos() {
    return lastChange.serverNanos();
  }

  /** Returns how long after its own time a state is shown. */
  long delayNanos() {
    return delayNanos;
  }

  /** Returns whether covering a distance in a time is far beyond all that the actor has done. */
  boolean isJump(double distance, long nanos) {
    return distance > JUMP_SPEEDS * (topSpeed > 0 ? topSpeed : UNKNOWN_SPEED) * nanos / 1e9;
  }

  private Key between(long nanos, ToLongFunction<Key> time) {
    int next = keys.size() - 1;
    while (next > 0 && time.applyAsLong(keys.get(next - 1)) > nanos) {
      next--;
    }
    Key to = keys.get(next);
    if (next == 0) {
      return to;
    }
    Key from = keys.get(next - 1);
    long fromNanos = time.applyAsLong(from);
    double share = (double) (nanos - fromNanos) / (time.applyAsLong(to) - fromNanos);
    boolean blends = from.leadsTo(to);
    return new Key(
        from.shownNanos() + (long) (share * (to.shownNanos() - from.shownNanos())),
        from.serverNanos() + (long) (share * (to.serverNanos() - from.serverNanos())),
        from.heldNanos() + (long) (share * (to.heldNanos() - from.heldNanos())),
        blends ? from.pose().towards(to.pose(), share) : from.pose(),
        from.base(),
        from.jumps());
  }

  /** A sudden change of the delay shows as a change of speed, so it is kept for a real need. */
  private void adaptDelay(long intervalNanos, boolean late) {
    long wanted = rate.extraDelayNanos() - delayNanos;
    long most = Math.max(0, intervalNanos) / 10;
    boolean atOnce = (late && wanted > 0) || Math.abs(wanted) > EASED_NANOS;
    delayNanos += atOnce ? wanted : Math.max(-most, Math.min(most, wanted));
  }

  /** Two such moves in a row are no jumps, but a new top speed. */
  private void noticeJump(State state) {
    topSpeed = Math.max(topSpeed, state.speed());
    double distance = newest.leadsTo(state) ? newest.distanceTo(state) : 0;
    long longestNanos = LONGEST_MOVE_NANOS + rate.waitNanos();
    long nanos = Math.max(1, Math.min(longestNanos, state.serverNanos() - newest.serverNanos()));
    jumped = isMovement && !jumped && isJump(distance, nanos);
    if (!jumped) {
      topSpeed = Math.max(topSpeed, distance * 1e9 / nanos);
    }
  }

  /**
   * A lost state of a rarely updated actor goes out again under a later tick, and a predicted one
   * may have a tick with no input. Neither is news.
   */
  private boolean isRepeated(State state) {
    long patienceNanos = Math.max(delayNanos, state.leadNanos() == 0 ? 0 : EASED_NANOS);
    return state.serverNanos() - lastChange.serverNanos() < patienceNanos
        && (state.speed() > 0) == (newest.speed() > 0);
  }

  /** Carries on up to the limit, waits, and then returns to the last state that is known. */
  private long extrapolatedNanos(long lateNanos, long limitNanos) {
    long interval = lastInterval();
    if (newest.speed() == 0 || interval <= 0 || jumped || !previous.leadsTo(newest)) {
      return 0;
    }
    long backAt = 2 * limitNanos + Math.min(PATIENCE * interval, 1_000_000_000);
    return Math.max(0, Math.min(limitNanos, Math.min(lateNanos, backAt - lateNanos)));
  }

  /** Returns the least time in which to get to a state, judging by the speed so far. */
  private long shortestPassage(State state) {
    double before = previous.leadsTo(newest) ? previous.distanceTo(newest) : 0;
    long interval = state.nanos() - newest.nanos();
    // A long silence was a rest, or an outage that is better skipped than played late.
    long longNanos = (newest.speed() > 0 || state.throttled() ? 2 : 1) * LONGEST_MOVE_NANOS;
    if (before == 0 || jumped || !newest.leadsTo(state) || interval > longNanos + 2 * delayNanos) {
      return 0;
    }
    double distance = lastKey().pose().location().distanceTo(state.pose().location());
    double atOldSpeed = distance / before * lastInterval();
    // The state before may have been resent, and so be older than its time says.
    return (long) (Math.min(atOldSpeed, (double) (interval + delayNanos)) / MAX_CATCH_UP);
  }

  /** The interval after a resent state looks shorter than it was, so the usual one is the floor. */
  private long lastInterval() {
    return Math.max(rate.waitNanos(), newest.nanos() - previous.nanos());
  }

  private Key lastKey() {
    return keys.get(keys.size() - 1);
  }
}
