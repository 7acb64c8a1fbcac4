package dev.replication.internal.smooth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The recent states of a few numbers that change together, readable at any render time.
 *
 * <p>Each state has a time at which it is shown: its own, plus a delay that suits the update rate.
 * All adapting happens when a state is added, and never alters what was already drawn. So reading
 * is a plain blend of two neighbours, and cannot jump.
 */
final class Track {
  /**
   * One state.
   *
   * @param teleports the actor's count of them; no blend crosses a change in it
   * @param moving whether to carry on past this state if the next is late
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record State(long tick, long serverNanos, double[] values, int teleports, boolean moving) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Key(long shownNanos, double[] values, int teleports) {}

  /** How much faster than life a track may play, to make up for late states. */
  private static final double MAX_CATCH_UP = 1.5;

  /** How many intervals to wait at the limit of extrapolation before going back. */
  private static final int PATIENCE = 4;

  /** Bounds memory, should the render time stand still while states keep coming. */
  private static final int MAX_KEYS = 4096;

  private final int firstAngle;
  private final List<Key> keys = new ArrayList<>(4);
  private final UpdateRate rate = new UpdateRate();
  private State previous;
  private State newest;
  private State lastChange;

  /** Starts a track whose values are angles in degrees from {@code firstAngle} on. */
  Track(int firstAngle, State first) {
    this.firstAngle = firstAngle;
    previous = first;
    newest = first;
    lastChange = first;
    keys.add(new Key(first.serverNanos(), first.values(), first.teleports()));
  }

  /** Adds a newer state, when everything up to {@code drawnNanos} has been drawn. */
  void add(State state, long drawnNanos, long maxExtrapolationNanos) {
    if (!Arrays.equals(state.values(), newest.values())) {
      rate.changedAfter(
          state.tick() - lastChange.tick(), state.serverNanos() - lastChange.serverNanos());
      lastChange = state;
    } else if (isResent(state)) {
      return;
    }
    if (drawnNanos > lastKey().shownNanos()) {
      // After a rest or a loss, go on from what is on the screen.
      keys.add(new Key(drawnNanos, at(drawnNanos, maxExtrapolationNanos), newest.teleports()));
    }
    long earliest = lastKey().shownNanos() + Math.max(1, shortestPassage(state));
    long shown = Math.max(earliest, state.serverNanos() + rate.extraDelayNanos());
    keys.add(new Key(shown, state.values(), state.teleports()));
    previous = newest;
    newest = state;
  }

  /** Drops what no time from {@code nanos} on needs. */
  void forgetBefore(long nanos) {
    while (keys.size() > MAX_KEYS || (keys.size() > 1 && keys.get(1).shownNanos() <= nanos)) {
      keys.remove(0);
    }
  }

  /** Forgets all but the newest state, which then holds from {@code nanos} on. */
  void restartAt(long nanos) {
    newest = new State(newest.tick(), nanos, newest.values(), newest.teleports(), false);
    previous = newest;
    lastChange = newest;
    keys.clear();
    keys.add(new Key(nanos, newest.values(), newest.teleports()));
  }

  /** Returns the values at a render time, in an array that the caller must not change. */
  double[] at(long nanos, long maxExtrapolationNanos) {
    if (nanos >= lastKey().shownNanos()) {
      return extrapolate(nanos - lastKey().shownNanos(), maxExtrapolationNanos);
    }
    int next = keys.size() - 1;
    while (next > 0 && keys.get(next - 1).shownNanos() > nanos) {
      next--;
    }
    Key to = keys.get(next);
    Key from = keys.get(Math.max(0, next - 1));
    if (next == 0 || from.teleports() != to.teleports()) {
      return from.values();
    }
    double share = (double) (nanos - from.shownNanos()) / (to.shownNanos() - from.shownNanos());
    return blend(from.values(), to.values(), share);
  }

  /** Returns how long after its own time a state is usually shown. */
  long extraDelayNanos() {
    return rate.extraDelayNanos();
  }

  /** A lost state of a rarely updated actor goes out again under a later tick, and is no news. */
  private boolean isResent(State state) {
    return state.serverNanos() - lastChange.serverNanos() < rate.extraDelayNanos()
        && state.teleports() == newest.teleports()
        && state.moving() == newest.moving();
  }

  /** Carries on up to the limit, waits, and then returns to the last state that is known. */
  private double[] extrapolate(long lateNanos, long limitNanos) {
    long interval = lastInterval();
    if (!newest.moving() || interval <= 0 || previous.teleports() != newest.teleports()) {
      return newest.values();
    }
    long backAt = 2 * limitNanos + Math.min(PATIENCE * interval, 1_000_000_000);
    long ahead = Math.min(limitNanos, Math.min(lateNanos, backAt - lateNanos));
    return ahead <= 0
        ? newest.values()
        : blend(previous.values(), newest.values(), 1 + (double) ahead / interval);
  }

  /** Returns the least time in which to get to a state, judging by the speed so far. */
  private long shortestPassage(State state) {
    double before = distance(previous.values(), newest.values());
    if (before == 0 || state.teleports() != newest.teleports()) {
      return 0;
    }
    double atOldSpeed = distance(lastKey().values(), state.values()) / before * lastInterval();
    long interval = state.serverNanos() - newest.serverNanos();
    // A long silence was a rest, or an outage that is better skipped than played late.
    if (interval > 500_000_000 + rate.extraDelayNanos()) {
      return 0;
    }
    // The state before may have been resent, and so be older than its time says.
    double longest = (double) (interval + rate.extraDelayNanos());
    return (long) (Math.min(atOldSpeed, longest) / MAX_CATCH_UP);
  }

  /** The interval after a resent state looks shorter than it was, so the usual one is the floor. */
  private long lastInterval() {
    return Math.max(rate.waitNanos(), newest.serverNanos() - previous.serverNanos());
  }

  private double distance(double[] from, double[] to) {
    double sum = 0;
    for (int i = 0; i < firstAngle; i++) {
      sum += (to[i] - from[i]) * (to[i] - from[i]);
    }
    return Math.sqrt(sum);
  }

  private double[] blend(double[] from, double[] to, double share) {
    double[] values = new double[from.length];
    for (int i = 0; i < values.length; i++) {
      double change = i < firstAngle ? to[i] - from[i] : Math.IEEEremainder(to[i] - from[i], 360);
      values[i] = Double.isFinite(change) ? from[i] + change * share : from[i];
    }
    return values;
  }

  private Key lastKey() {
    return keys.get(keys.size() - 1);
  }
}
