package dev.replication.internal.wire;

import dev.replication.internal.layout.value.ValueCodec;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The versions of one field's value that a client has, and that the server may build on. */
final class ValueHistory {
  // Both lie beyond what a server keeps for one connection, so none of its bases is ever dropped.
  private static final int MAX_VERSIONS = 8_192;
  private static final long MAX_BYTES = 64L << 20;
  private static final int LEAST_KEPT = 4;

  private final ValueCodec codec;
  private final TreeMap<Long, @Nullable Object> byTick = new TreeMap<>();
  private long weight;
  private long keptFrom;

  ValueHistory(ValueCodec codec) {
    this.codec = codec;
  }

  @Nullable Object at(long baseline) {
    Map.Entry<Long, @Nullable Object> base = byTick.floorEntry(baseline);
    if (base == null) {
      throw new StaleBunchException();
    }
    return base.getValue();
  }

  /** Keeps a version, and drops those that are older than the one at {@code baseline}. */
  void keep(long tick, @Nullable Object value, long baseline) {
    if (tick < keptFrom || byTick.containsKey(tick)) {
      return;
    }
    byTick.put(tick, value);
    weight += codec.weight(value);
    Long base = byTick.floorKey(baseline);
    while (base != null && byTick.firstKey() < base) {
      weight -= codec.weight(byTick.pollFirstEntry().getValue());
      keptFrom = base;
    }
    while (byTick.size() > MAX_VERSIONS || (byTick.size() > LEAST_KEPT && weight > MAX_BYTES)) {
      weight -= codec.weight(byTick.remove(byTick.higherKey(byTick.firstKey())));
    }
  }
}
