package dev.replication.examples.soak;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The history of every thing on the server: a chain of {@link Moment}s for each. */
final class Chronicle {
  private final Map<Long, Thing> living = new LinkedHashMap<>();
  private final Map<Long, Moment> oldest = new HashMap<>();
  private final Map<Long, Moment> latest = new HashMap<>();
  private long flush;

  void follow(Thing thing) {
    living.put(thing.netGuid(), thing);
  }

  /** Returns the things that still replicate, oldest first. */
  List<Thing> things() {
    return living.values().stream().filter(thing -> !thing.isGone()).toList();
  }

  /** The coming flush cuts destroyed things from their owners, so they are recorded first. */
  void beforeFlush(List<Seat> seats) {
    for (Thing thing : living.values()) {
      if (thing.isDestroyed()) {
        record(thing, seats);
      }
    }
    living.values().removeIf(Thing::isDestroyed);
  }

  void recordFlush(List<Seat> seats) {
    living.values().forEach(thing -> record(thing, seats));
    living.values().removeIf(Thing::isGone);
    flush++;
  }

  private void record(Thing thing, List<Seat> seats) {
    Moment now = new Moment(flush, thing, seats);
    Moment last = latest.get(thing.netGuid());
    if (last == null) {
      oldest.put(thing.netGuid(), now);
    } else if (now.repeats(last)) {
      return;
    } else {
      last.next = now;
    }
    latest.put(thing.netGuid(), now);
  }

  Moment oldest(long guid) {
    return known(oldest.get(guid), guid);
  }

  Moment latest(long guid) {
    return known(latest.get(guid), guid);
  }

  /** Forgets all but the present, which is safe once every client has caught up. */
  void forgetPast() {
    latest.keySet().retainAll(living.keySet());
    oldest.clear();
    oldest.putAll(latest);
  }

  private static Moment known(@Nullable Moment moment, long guid) {
    if (moment == null) {
      throw new Violation("a client has Thing#%s, which the server does not know", guid);
    }
    return moment;
  }
}
