package dev.replication.examples.soak;

import dev.replication.Actor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one thing was, and who could see it, from one flush until the {@link #next} moment. */
final class Moment {
  /** A guarded field's value, and the seats that may read it. */
  record Reading(int value, Set<Integer> readers) {}

  final long flush;
  final Snapshot snapshot;
  final Pose pose;
  final boolean destroyed;

  /** The referents that have left the game, and so may read null on any client. */
  final Set<Long> gone = new HashSet<>();

  /** The seats that may be sent this state. */
  final Set<Integer> holders = new HashSet<>();

  /** The holders that get its movement after the spawn. */
  final Set<Integer> followers = new HashSet<>();

  private final List<Reading> readings = new ArrayList<>();
  @Nullable Moment next;

  Moment(long flush, Thing thing, List<Seat> seats) {
    this.flush = flush;
    snapshot = Snapshot.of(thing);
    pose = Pose.of(thing);
    destroyed = thing.isDestroyed();
    List<@Nullable Actor> referents = Snapshot.referents(thing);
    referents.addAll(thing.belongings.keys());
    for (Actor referent : referents) {
      if (referent instanceof Thing other && other.isGone()) {
        gone.add(other.netGuid());
      }
    }
    Guarded.ALL.forEach(field -> readings.add(new Reading(field.valueIn(thing), new HashSet<>())));
    for (Seat seat : seats) {
      if (Relevancy.mayHold(seat, thing)) {
        addHolder(seat, thing);
      }
    }
  }

  Reading reading(Guarded field) {
    return readings.get(field.ordinal());
  }

  boolean repeats(Moment earlier) {
    return destroyed == earlier.destroyed
        && pose.equals(earlier.pose)
        && snapshot.equals(earlier.snapshot)
        && gone.equals(earlier.gone)
        && holders.equals(earlier.holders)
        && followers.equals(earlier.followers)
        && readings.equals(earlier.readings);
  }

  private void addHolder(Seat seat, Thing thing) {
    holders.add(seat.id);
    if (Relevancy.getsMovement(seat, thing)) {
      followers.add(seat.id);
    }
    for (Guarded field : Guarded.ALL) {
      if (field.isReadable(thing, seat)) {
        reading(field).readers().add(seat.id);
      }
    }
  }

  @Override
  public String toString() {
    return "flush %s: %s, held by %s, %s for %s, %s"
        .formatted(flush, snapshot, holders, pose, followers, readings);
  }
}
