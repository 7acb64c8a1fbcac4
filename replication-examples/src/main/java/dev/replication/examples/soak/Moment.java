package dev.replication.examples.soak;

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

  /** The referents that have left the game, and so may read null on any client. */
  final Set<Long> gone = new HashSet<>();

  /** The seats that may be sent this state. */
  final Set<Integer> holders = new HashSet<>();

  private final List<Reading> readings = new ArrayList<>();
  @Nullable Moment next;

  Moment(long flush, Thing thing, List<Player> players) {
    this.flush = flush;
    snapshot = Snapshot.of(thing);
    noteIfGone(thing.target);
    thing.friends.forEach(this::noteIfGone);
    Guarded.ALL.forEach(field -> readings.add(new Reading(field.valueIn(thing), new HashSet<>())));
    for (Player player : players) {
      if (Relevancy.mayHold(player, thing)) {
        holders.add(player.seat);
        for (Guarded field : Guarded.ALL) {
          if (field.isReadable(thing, player)) {
            reading(field).readers().add(player.seat);
          }
        }
      }
    }
  }

  Reading reading(Guarded field) {
    return readings.get(field.ordinal());
  }

  boolean repeats(Moment earlier) {
    return snapshot.equals(earlier.snapshot)
        && gone.equals(earlier.gone)
        && holders.equals(earlier.holders)
        && readings.equals(earlier.readings);
  }

  private void noteIfGone(@Nullable Thing referent) {
    if (referent != null && referent.isGone()) {
      gone.add(referent.netGuid());
    }
  }

  @Override
  public String toString() {
    return "flush " + flush + ": " + snapshot + ", held by " + holders + ", " + readings;
  }
}
