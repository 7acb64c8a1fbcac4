package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The codec of one field or parameter: the top of a value, where errors get their path. */
record MemberCodec(
    Codec codec,
    String path,
    boolean hasReferences,
    boolean hasReferencesInKeys,
    boolean isQuantized)
    implements ValueCodec {
  @Override
  public @Nullable Object freeze(
      @Nullable Object live, @Nullable Object previous, Freezer freezer) {
    try {
      Object frozen = codec.freeze(live, previous, freezer, 0);
      Bounds.checkSize(codec.bits(frozen), frozen, freezer);
      return frozen;
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).at(path);
    }
  }

  @Override
  public void write(BitWriter out, @Nullable Object frozen) {
    codec.write(out, frozen);
  }

  @Override
  public @Nullable Object read(BitReader in, NetLimits limits) {
    return codec.read(in, limits, 0);
  }

  @Override
  public boolean supportsDelta() {
    return codec.hasPatches();
  }

  @Override
  public void writeDelta(BitWriter out, @Nullable Object base, @Nullable Object frozen) {
    codec.writeDelta(out, base, frozen);
  }

  @Override
  public @Nullable Object readDelta(BitReader in, @Nullable Object base, NetLimits limits) {
    Object frozen = codec.readDelta(in, base, limits, 0);
    Bounds.checkReceivedSize(codec.bits(frozen), limits);
    return frozen;
  }

  @Override
  public long weight(@Nullable Object frozen) {
    return (codec.bits(frozen) + 7) / 8;
  }

  @Override
  public void forEachReference(@Nullable Object frozen, LongConsumer visitor) {
    Node.forEachReference(frozen, visitor);
  }

  @Override
  public @Nullable Object resolve(@Nullable Object frozen, Resolver resolver) {
    return codec.resolve(frozen, resolver);
  }

  @Override
  public boolean same(@Nullable Object resolved, @Nullable Object otherResolved) {
    return Objects.equals(resolved, otherResolved);
  }

  @Override
  public boolean fillsInPlace() {
    return codec.fillsInPlace();
  }

  @Override
  public @Nullable Object thawOver(
      @Nullable Object resolved, @Nullable Object existing, Thawer thawer) {
    thawer.keysMayRefer = hasReferencesInKeys;
    try {
      return codec.thaw(resolved, existing, thawer);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).at(path);
    }
  }

  @Override
  public void fill(
      @Nullable Object resolved, @Nullable Object existing, Class<?> owner, Thawer thawer) {
    thawer.keysMayRefer = hasReferencesInKeys;
    try {
      thawer.fillFinal(codec, resolved, existing, owner);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).at(path);
    }
  }

  @Override
  public @Nullable Object thaw(@Nullable Object resolved) {
    return thawOver(resolved, null, Thawer.once());
  }

  @Override
  public int describe(TypeTable table) {
    return codec.describe(table);
  }
}
