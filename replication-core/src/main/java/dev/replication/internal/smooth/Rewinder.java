package dev.replication.internal.smooth;

import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A server's tracks of what it sent, from which it answers as a client's interpolator did. */
public final class Rewinder {
  private final SmoothPlay play;
  private final World world;
  private final Map<ActorState, Track> tracks = new LinkedHashMap<>();
  private final Map<NumberField, Track> numbers = new LinkedHashMap<>();
  private final long[] words = new long[StateLayout.MOVEMENT_WORDS];
  private Consumer<ActorState> follower = actor -> {};
  private long maxRewindNanos = 500_000_000;
  private long lastFlushNanos;

  Rewinder(SmoothPlay play) {
    this.play = play;
    world = play.world;
    lastFlushNanos = play.nowNanos();
  }

  /** Starts an actor's track, and those of what it stands on or is attached to. */
  public void track(ActorState actor) {
    requireSpawnedHere(actor);
    List<ActorState> due = new ArrayList<>(List.of(actor));
    for (int i = 0; i < due.size(); i++) {
      ActorState next = due.get(i);
      tracks.computeIfAbsent(next, key -> new Track(true, stateOf(key, lastFlushNanos)));
      addIfUntracked(next.base(), due);
      addIfUntracked(next.linked(Link.ATTACH_PARENT), due);
    }
  }

  /** Starts the track of a numeric field, and that of its actor. */
  public void track(ObjectState object, String field, boolean angle) {
    requireSpawnedHere(object);
    NumberField number = NumberField.named(world, object, field, angle);
    track(Objects.requireNonNull(object.root()));
    numbers.computeIfAbsent(number, key -> new Track(false, stateOf(key, lastFlushNanos)));
  }

  /** Returns where an actor was drawn. */
  public Pose pose(ActorState actor, Duration renderTime) {
    if (!actor.isLive()) {
      return actor.movement().pose();
    }
    if (!tracks.containsKey(actor)) {
      throw new IllegalArgumentException(
          "That "
              + actor.className()
              + " has no history. Call LagCompensation.track for it first, such as in beginPlay().");
    }
    return pictureAt(renderTime).poseOf(actor);
  }

  /** Runs some code with all that is tracked as the calling player saw it. */
  public <T extends @Nullable Object> T rewind(Duration renderTime, Supplier<T> action) {
    Picture picture = pictureAt(renderTime);
    List<ActorState> live = tracks.keySet().stream().filter(ActorState::isLive).toList();
    Rewound rewound =
        new Rewound(live.stream().filter(one -> !picture.isPresent(one)).toList(), picture);
    try (rewound) {
      numbers.forEach(
          (number, track) -> {
            ActorState actor = Objects.requireNonNull(number.object().root());
            if (!number.object().isEnded() && !picture.isPresent(actor)) {
              rewound.set(number, number.numberAt(picture.read(track, false)));
            }
          });
      live.forEach(follower);
      return action.get();
    } finally {
      live.stream().filter(ActorState::isLive).forEach(follower);
    }
  }

  /** Names who hears of each actor that a rewind has moved, there and back. */
  public void setFollower(Consumer<ActorState> follower) {
    this.follower = follower;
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

  /** Returns what the player whose call or input is running saw at a render time. */
  Picture pictureAt(Duration renderTime) {
    long nowNanos = play.nowNanos();
    Connection player = world.caller();
    return new Picture(world) {
      @Override
      @Nullable Track trackOf(ActorState actor) {
        return tracks.get(actor);
      }

      @Override
      boolean isPresent(ActorState actor) {
        return player != null && play.isPredictedBy(player, actor);
      }

      @Override
      Track.Key read(Track track, boolean extrapolates) {
        // Compared as durations, since a client's claim may not fit into a long of nanoseconds.
        long nanos =
            renderTime.compareTo(Duration.ofNanos(nowNanos).plusSeconds(10)) > 0
                ? nowNanos + 10_000_000_000L
                : renderTime.isNegative() ? 0 : renderTime.toNanos();
        // The bound is on the age of the state, which for a rarely updated actor is drawn late.
        Track.Key key = track.at(nanos, 0);
        long oldestNanos = nowNanos - maxRewindNanos;
        return key.heldNanos() >= oldestNanos ? key : track.heldAt(oldestNanos);
      }
    };
  }

  void record(Snapshots snapshots, long flushNanos) {
    // Payloads tell the time in whole microseconds.
    long nanos = flushNanos - flushNanos % 1_000;
    long drawnNanos = nanos - RenderClock.TICKS_BEHIND * (nanos - lastFlushNanos);
    lastFlushNanos = nanos;
    tracks.keySet().removeIf(actor -> !actor.isLive());
    numbers.keySet().removeIf(number -> number.object().isEnded());
    List<ActorState> untracked = new ArrayList<>();
    tracks.forEach(
        (actor, track) -> {
          if (snapshots.mayHaveChanged(actor)) {
            add(track, stateOf(actor, nanos), drawnNanos);
            addIfUntracked(actor.base(), untracked);
            addIfUntracked(actor.linked(Link.ATTACH_PARENT), untracked);
          }
        });
    untracked.forEach(this::track);
    numbers.forEach(
        (number, track) -> {
          if (snapshots.mayHaveChanged(Objects.requireNonNull(number.object().root()))) {
            add(track, stateOf(number, nanos), drawnNanos);
          }
        });
  }

  private void add(Track track, State state, long drawnNanos) {
    track.add(state, drawnNanos, 0);
    track.forgetBefore(state.serverNanos() - maxRewindNanos - InputQueue.MAX_LAG_NANOS);
  }

  private void addIfUntracked(@Nullable ActorState actor, List<ActorState> due) {
    if (actor != null && actor.world() == world && actor.isLive() && !tracks.containsKey(actor)) {
      due.add(actor);
    }
  }

  private void requireSpawnedHere(ObjectState object) {
    if (object.world() != world) {
      throw new IllegalArgumentException(
          "That "
              + object.className()
              + " was not spawned on this server. Track it from its beginPlay(), or after spawn.");
    }
  }

  private State stateOf(ActorState actor, long nanos) {
    actor.quantizeMovement(world.precision(), words);
    return State.ofMovement(
        world.tick(),
        nanos,
        play.leadNanosOf(actor),
        words,
        world.precision(),
        actor.sentBase(),
        actor.teleports(),
        actor.isThrottled());
  }

  private State stateOf(NumberField number, long nanos) {
    long word = number.field().currentWord(number.object().object(), world.freezer());
    boolean throttled = Objects.requireNonNull(number.object().root()).isThrottled();
    return number.stateOf(word, world.tick(), nanos, throttled);
  }
}
