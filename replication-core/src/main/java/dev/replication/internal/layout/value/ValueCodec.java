package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Freezes, encodes and rebuilds the values of one type. Immutable and shared between threads.
 *
 * <p>A value has three forms. The <em>live</em> one is the game's own. The <em>frozen</em> one is
 * an immutable copy in which objects are {@link NetRef}s. The <em>resolved</em> one is the frozen
 * one with each reference replaced by a client's object or null. Null is null in all three. Frozen
 * and resolved values compare with {@code equals}, and the objects in them by identity.
 *
 * @param codec the top level of the type
 * @param path the field or parameter, with which the path in an error starts
 * @param hasReferences whether values of this type can refer to objects
 * @param hasReferencesInKeys whether a set or map in one may have keys that refer to objects
 * @param isQuantized whether any number in one is quantized
 */
public record ValueCodec(
    Codec codec,
    String path,
    boolean hasReferences,
    boolean hasReferencesInKeys,
    boolean isQuantized) {
  /**
   * Returns the frozen form, which is {@code previous} itself if nothing changed.
   *
   * @throws ValueException if the value cannot replicate
   */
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

  /** Writes a frozen value whole. */
  public void write(BitWriter out, @Nullable Object frozen) {
    codec.write(out, frozen);
  }

  /** Reads what {@link #write} wrote. */
  public @Nullable Object read(BitReader in, NetLimits limits) {
    return codec.read(in, limits, 0);
  }

  /** Returns whether a delta can be smaller than the whole, so that old versions are of use. */
  public boolean supportsDelta() {
    return codec.hasPatches();
  }

  /** Writes {@code frozen} for a reader that has {@code base}. */
  public void writeDelta(BitWriter out, @Nullable Object base, @Nullable Object frozen) {
    codec.writeDelta(out, base, frozen);
  }

  /** Reads what {@link #writeDelta} wrote. */
  public @Nullable Object readDelta(BitReader in, @Nullable Object base, NetLimits limits) {
    Object frozen = codec.readDelta(in, base, limits, 0);
    Bounds.checkReceivedSize(codec.bits(frozen), limits);
    return frozen;
  }

  /** Returns, in constant time, roughly how many bytes a frozen value takes when written whole. */
  public long weight(@Nullable Object frozen) {
    return (codec.bits(frozen) + 7) / 8;
  }

  /** Visits the guid of every reference in a frozen value. */
  public void forEachReference(@Nullable Object frozen, LongConsumer visitor) {
    Node.forEachReference(frozen, visitor);
  }

  /** Returns the resolved form, which is {@code frozen} itself if the type has no references. */
  public @Nullable Object resolve(@Nullable Object frozen, Resolver resolver) {
    return codec.resolve(frozen, resolver);
  }

  /** Returns whether {@link #fill} can work, as a final field needs. */
  public boolean fillsInPlace() {
    return codec.fillsInPlace();
  }

  /**
   * Returns the next value of a field that is not final: {@code existing} filled in place, if the
   * thawer allows that.
   */
  public @Nullable Object thawOver(
      @Nullable Object resolved, @Nullable Object existing, Thawer thawer) {
    thawer.keysMayRefer = hasReferencesInKeys;
    try {
      return codec.thaw(resolved, existing, thawer);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).at(path);
    }
  }

  /**
   * Fills the value of a final field of {@code owner} in place.
   *
   * @throws ValueException if it does not fit, or is known to be shared
   */
  public void fill(
      @Nullable Object resolved, @Nullable Object existing, Class<?> owner, Thawer thawer) {
    thawer.keysMayRefer = hasReferencesInKeys;
    try {
      thawer.fillFinal(codec, resolved, existing, owner);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).at(path);
    }
  }

  /** Returns the live form of a resolved value, which shares nothing mutable. */
  public @Nullable Object thaw(@Nullable Object resolved) {
    return thawOver(resolved, null, Thawer.once());
  }

  /** Adds this type to a schema, and returns its place. */
  public int describe(TypeTable table) {
    return Shape.of(this).describe(table);
  }
}
