package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** A server's tracks of what it sent, from which it answers as a client's interpolator did. */
public final class Rewinder {
  private final World world;
  private final LongSupplier serverClock;
  private final IdentityHashMap<ActorState, Track> tracks = new IdentityHashMap<>();
  private final long[] words = new long[3 * StateLayout.AXES];
  private long maxRewindNanos = 500_000_000;
  private long lastFlushNanos;

  Rewinder(World world, LongSupplier serverClock) {
    this.world = world;
    this.serverClock = serverClock;
    lastFlushNanos = serverClock.getAsLong();
  }

  /** Starts an actor's track. */
  public void track(ActorState actor) {
    if (actor.world() != world) {
      throw new IllegalArgumentException(
          "That "
              + actor.className()
              + " was not spawned on this server. Track it from its beginPlay(), or after spawn.");
    }
    tracks.computeIfAbsent(
        actor, key -> new Track(Poses.FIRST_ANGLE, stateOf(key, lastFlushNanos)));
  }

  /** Returns where an actor was drawn. */
  public Vec3 location(ActorState actor, Duration renderTime) {
    return actor.isLive() ? Poses.location(pose(actor, renderTime)) : actor.movement().location();
  }

  /** Returns how an actor was turned. */
  public Rotator rotation(ActorState actor, Duration renderTime) {
    return actor.isLive() ? Poses.rotation(pose(actor, renderTime)) : actor.movement().rotation();
  }

  /** Returns the bound. */
  public long maxRewindNanos() {
    return maxRewindNanos;
  }

  /** Sets the bound. */
  public void setMaxRewind(Duration bound) {
    if (bound.isNegative() || bound.compareTo(Duration.ofSeconds(10)) > 0) {
      throw new IllegalArgumentException(
          "maxRewind must be between zero and ten seconds, but is " + bound + ".");
    }
    maxRewindNanos = bound.toNanos();
  }

  void record(Snapshots snapshots, long flushNanos) {
    // Payloads tell the time in whole milliseconds.
    long nanos = flushNanos - flushNanos % 1_000_000;
    long drawnNanos = nanos - RenderClock.TICKS_BEHIND * (nanos - lastFlushNanos);
    lastFlushNanos = nanos;
    tracks.keySet().removeIf(actor -> !actor.isLive());
    for (Map.Entry<ActorState, Track> entry : tracks.entrySet()) {
      ActorState actor = entry.getKey();
      if (snapshots.mayHaveChanged(actor)) {
        entry.getValue().add(stateOf(actor, nanos), drawnNanos, 0);
        entry.getValue().forgetBefore(nanos - maxRewindNanos);
      }
    }
  }

  private Track.State stateOf(ActorState actor, long nanos) {
    actor.movement().quantize(world.precision(), words);
    return Poses.state(world.tick(), nanos, words, world.precision(), actor.teleports());
  }

  private double[] pose(ActorState actor, Duration renderTime) {
    Track track = tracks.get(actor);
    if (track == null) {
      throw new IllegalArgumentException(
          "That "
              + actor.className()
              + " has no history. Call LagCompensation.track for it first, such as in beginPlay().");
    }
    // The bound is on the age of the state, which for a rarely updated actor is drawn late.
    long now = serverClock.getAsLong() + track.extraDelayNanos();
    // Compared as durations, since a client's claim may not fit into a long of nanoseconds.
    long nanos =
        renderTime.compareTo(Duration.ofNanos(now)) > 0
            ? now
            : Math.max(now - maxRewindNanos, renderTime.isNegative() ? 0 : renderTime.toNanos());
    return track.at(nanos, 0);
  }
}
