package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a map, frozen as its key and its value.
 *
 * <pre>
 * value  the key, then the value
 * patch  the value's delta; only between entries with the same key
 * </pre>
 */
final class EntryCodec extends Codec {
  final Codec key;
  final Codec value;

  EntryCodec(Codec key, Codec value) {
    this.key = key;
    this.value = value;
  }

  static @Nullable Object keyOf(@Nullable Object entry) {
    return entry == null ? null : Node.partsOf(entry)[0];
  }

  static @Nullable Object valueOf(@Nullable Object entry) {
    return entry == null ? null : Node.partsOf(entry)[1];
  }

  /** Returns the entry of two frozen parts, which is {@code previous} if it holds just those. */
  Object entry(
      @Nullable Object frozenKey, @Nullable Object frozenValue, @Nullable Object previous) {
    if (previous != null && keyOf(previous) == frozenKey && valueOf(previous) == frozenValue) {
      return previous;
    }
    return new Node(
        new Object[] {frozenKey, frozenValue}, key.bits(frozenKey) + value.bits(frozenValue));
  }

  @Override
  boolean isNullable() {
    return false;
  }

  /** Returns null for an entry whose key is an object that is gone. */
  @Override
  @Nullable Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) live;
    Object frozenKey = null;
    try {
      frozenKey = key.freeze(entry.getKey(), keyOf(previous), freezer, depth);
      if (frozenKey == null && entry.getKey() != null) {
        return null;
      }
      return entry(
          frozenKey, value.freeze(entry.getValue(), valueOf(previous), freezer, depth), previous);
    } catch (Refusal refusal) {
      throw refusal.after(frozenKey == null ? null : entry(frozenKey, refusal.attempt, previous));
    }
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    key.write(out, keyOf(frozen));
    value.write(out, valueOf(frozen));
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return entry(key.read(in, limits, depth), value.read(in, limits, depth), null);
  }

  @Override
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    value.writeDelta(out, valueOf(base), valueOf(frozen));
    return Objects.equals(keyOf(base), keyOf(frozen));
  }

  @Override
  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    return entry(keyOf(base), value.readDelta(in, valueOf(base), limits, depth), base);
  }

  @Override
  Object resolveValue(Object frozen, Resolver resolver) {
    return Node.resolved(
        key.resolve(keyOf(frozen), resolver), value.resolve(valueOf(frozen), resolver));
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return new AbstractMap.SimpleImmutableEntry<>(
        key.thaw(keyOf(resolved), null, thawer), value.thaw(valueOf(resolved), null, thawer));
  }
}
