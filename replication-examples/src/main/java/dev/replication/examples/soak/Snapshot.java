package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A copy of all that every holder of a thing sees, its parts included.
 *
 * @param values compared for equality
 * @param references guids, or 0 for null; compared after resolving
 * @param ties keys that refer to things, which a client leaves out while it lacks those
 */
record Snapshot(
    List<Object> values, List<PartState> parts, List<Long> references, List<Belongings.Tie> ties) {
  /** The core part has the guid 0 here, since a level's things have no guids at first. */
  record PartState(long guid, int depth, int charge, long heatSteps) {}

  static final Snapshot AS_CONSTRUCTED = of(new Thing());

  static Snapshot of(Thing thing) {
    List<Long> references = new ArrayList<>();
    referents(thing).forEach(referent -> references.add(guidOf(referent)));
    List<PartState> parts = new ArrayList<>();
    addParts(thing, thing, 0, parts);
    CRC32 mural = new CRC32();
    mural.update(thing.mural);
    return new Snapshot(
        List.of(
            thing.score,
            thing.pushed,
            thing.wealth,
            thing.mass,
            thing.crouched,
            thing.belongings.values(),
            List.copyOf(thing.bag),
            new HashMap<>(thing.notes),
            List.copyOf(thing.queue),
            new HashMap<>(thing.slots),
            List.of(thing.scroll.length(), thing.scroll.hashCode()),
            List.of(thing.mural.length, mural.getValue())),
        parts,
        references,
        thing.belongings.ties());
  }

  static List<@Nullable Actor> referents(Thing thing) {
    List<@Nullable Actor> referents = new ArrayList<>(thing.friends);
    referents.add(thing.target);
    referents.add(thing.owner());
    referents.add(thing.instigator());
    referents.add(thing.attachParent());
    return referents;
  }

  /**
   * Returns whether a client that got this state would show {@code seen}.
   *
   * @param gone the referents that may read null
   */
  boolean looksLike(Snapshot seen, Terminal client, Set<Long> gone) {
    if (!values.equals(seen.values)
        || references.size() != seen.references.size()
        || !parts.equals(seen.parts)) {
      return false;
    }
    for (int i = 0; i < references.size(); i++) {
      long guid = references.get(i);
      long shown = seen.references.get(i);
      if (shown != guid && !(shown == 0 && (gone.contains(guid) || !client.holds(guid)))) {
        return false;
      }
    }
    List<Belongings.Tie> owed = new ArrayList<>(ties);
    owed.removeIf(
        tie ->
            !seen.ties.contains(tie) && (gone.contains(tie.guid()) || !client.holds(tie.guid())));
    return owed.equals(seen.ties);
  }

  Set<Long> mentionedGuids() {
    Set<Long> guids = new HashSet<>(references);
    ties.forEach(tie -> guids.add(tie.guid()));
    return guids;
  }

  static long guidOf(@Nullable Actor actor) {
    return actor == null ? 0 : actor.netGuid();
  }

  private static void addParts(Thing thing, NetObject parent, int depth, List<PartState> parts) {
    for (Part part : parent.netComponents(Part.class)) {
      long guid = part == thing.core ? 0 : part.netGuid();
      parts.add(new PartState(guid, depth, part.charge, Math.round(part.heat / Part.HEAT_STEP)));
      addParts(thing, part, depth + 1, parts);
    }
  }
}
