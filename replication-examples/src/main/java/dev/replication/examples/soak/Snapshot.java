package dev.replication.examples.soak;

import dev.replication.NetClient;
import dev.replication.NetObject;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A copy of all that every holder of a thing sees, its parts included.
 *
 * @param values compared for equality
 * @param references guids, or 0 for null; compared after resolving
 */
record Snapshot(List<Object> values, List<Long> references) {
  static final Snapshot AS_CONSTRUCTED = of(new Thing());

  static Snapshot of(Thing thing) {
    Vec3 at = thing.location();
    List<Long> references = new ArrayList<>();
    references.add(guidOf(thing.target));
    thing.friends.forEach(friend -> references.add(guidOf(friend)));
    return new Snapshot(
        List.of(
            thing.score,
            thing.pushed,
            List.of(Math.round(at.x()), Math.round(at.y())),
            List.copyOf(thing.bag),
            new HashMap<>(thing.notes),
            List.copyOf(thing.queue),
            new HashMap<>(thing.slots),
            List.of(thing.scroll.length(), thing.scroll.hashCode()),
            partsOf(thing)),
        references);
  }

  /** Returns whether a client that got this state would show {@code seen}. */
  boolean looksLike(Snapshot seen, NetClient client, Set<Long> gone) {
    if (!values.equals(seen.values) || references.size() != seen.references.size()) {
      return false;
    }
    for (int i = 0; i < references.size(); i++) {
      long guid = references.get(i);
      long shown = seen.references.get(i);
      boolean mayBeNull = gone.contains(guid) || client.find(guid).isEmpty();
      if (shown != guid && !(shown == 0 && mayBeNull)) {
        return false;
      }
    }
    return true;
  }

  static long guidOf(@Nullable Thing thing) {
    return thing == null ? 0 : thing.netGuid();
  }

  private static List<Object> partsOf(NetObject parent) {
    List<Object> parts = new ArrayList<>();
    for (Part part : parent.netComponents(Part.class)) {
      parts.add(part.charge);
      parts.add(partsOf(part));
    }
    return parts;
  }
}
