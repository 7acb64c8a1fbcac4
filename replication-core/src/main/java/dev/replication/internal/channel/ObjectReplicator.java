package dev.replication.internal.channel;

import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.state.StateLayout;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One object as a client's channel knows it: its class, and the values that deltas may build on.
 */
final class ObjectReplicator {
  /** Past either bound the client stops taking updates until the server moves its baseline. */
  private static final int MAX_VERSIONS = 1_024;

  private static final long MAX_VERSION_BYTES = 64L << 20;

  private static final class Versions {
    final TreeMap<Long, @Nullable Object> byTick = new TreeMap<>();
    long weight;
    boolean pruned;
  }

  final StateLayout layout;
  private final Int2ObjectOpenHashMap<Versions> versionsByField = new Int2ObjectOpenHashMap<>(0);

  /** The game's object, or null if the client has none: it is withheld, unloaded or failed. */
  @Nullable Mirror mirror;

  /** Whether it has had the fields that come only with creation. */
  boolean initialized;

  ObjectReplicator(StateLayout layout) {
    this.layout = layout;
  }

  /** Returns the value that a field had at a baseline. */
  @Nullable Object baseOf(int field, long baseline) {
    Versions versions = versionsByField.get(field);
    Map.Entry<Long, @Nullable Object> base =
        versions == null ? null : versions.byTick.floorEntry(baseline);
    if (base == null) {
      throw new StaleBunchException();
    }
    return base.getValue();
  }

  /** Refuses another version of a field that has too many, unless its baseline frees some. */
  void requireRoom(int field, long baseline) {
    Versions versions = versionsByField.get(field);
    if (versions == null
        || versions.byTick.size() < 4
        || (versions.byTick.size() < MAX_VERSIONS && versions.weight < MAX_VERSION_BYTES)) {
      return;
    }
    if (versions.byTick.higherKey(versions.byTick.firstKey()) > baseline) {
      throw new StaleBunchException();
    }
  }

  /** Keeps the values of a bunch, even a stale one, since the server may build on it. */
  void keep(List<Bunch.Change> changes, long tick) {
    for (Bunch.Change change : changes) {
      if (change.words() == null && layout.declared(change.field()).codec().supportsDelta()) {
        keep(change, tick);
      }
    }
  }

  private void keep(Bunch.Change change, long tick) {
    ValueCodec codec = layout.declared(change.field()).codec();
    Versions versions = versionsByField.computeIfAbsent(change.field(), field -> new Versions());
    TreeMap<Long, @Nullable Object> byTick = versions.byTick;
    if (byTick.containsKey(tick) || (versions.pruned && tick < byTick.firstKey())) {
      return;
    }
    byTick.put(tick, change.value());
    versions.weight += codec.weight(change.value());
    Long base = byTick.floorKey(change.baseline());
    while (base != null && byTick.firstKey() < base) {
      versions.weight -= codec.weight(byTick.pollFirstEntry().getValue());
      versions.pruned = true;
    }
  }
}
