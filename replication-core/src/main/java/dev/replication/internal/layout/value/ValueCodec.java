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
 * one with each reference replaced by a client's object or null. Null is null in all three.
 */
public interface ValueCodec {
  /**
   * Returns the frozen form, which is {@code previous} itself if nothing changed.
   *
   * @throws ValueException if the value cannot replicate
   */
  @Nullable Object freeze(@Nullable Object live, @Nullable Object previous, Freezer freezer);

  /** Writes a frozen value whole. */
  void write(BitWriter out, @Nullable Object frozen);

  /** Reads what {@link #write} wrote. */
  @Nullable Object read(BitReader in, NetLimits limits);

  /** Returns whether a delta can be smaller than the whole, so that old versions are of use. */
  boolean supportsDelta();

  /** Writes {@code frozen} for a reader that has {@code base}. */
  void writeDelta(BitWriter out, @Nullable Object base, @Nullable Object frozen);

  /** Reads what {@link #writeDelta} wrote. */
  @Nullable Object readDelta(BitReader in, @Nullable Object base, NetLimits limits);

  /** Returns, in constant time, roughly how many bytes a frozen value takes when written whole. */
  long weight(@Nullable Object frozen);

  /** Returns whether values of this type can refer to objects. */
  boolean hasReferences();

  /** Visits the guid of every reference in a frozen value. */
  void forEachReference(@Nullable Object frozen, LongConsumer visitor);

  /** Returns the resolved form, which is {@code frozen} itself if the type has no references. */
  @Nullable Object resolve(@Nullable Object frozen, Resolver resolver);

  /** Returns whether two resolved values are equal, comparing objects by identity. */
  boolean same(@Nullable Object resolved, @Nullable Object otherResolved);

  /** Returns whether a set or map in such a value may have keys that refer to objects. */
  boolean hasReferencesInKeys();

  /** Returns whether any number in such a value is quantized. */
  boolean isQuantized();

  /** Returns whether {@link #fill} can work, as a final field needs. */
  boolean fillsInPlace();

  /** Returns the live form of a resolved value, which shares nothing mutable. */
  @Nullable Object thaw(@Nullable Object resolved);

  /**
   * Returns the next value of a field that is not final: {@code existing} filled in place, if the
   * thawer allows that.
   */
  @Nullable Object thawOver(@Nullable Object resolved, @Nullable Object existing, Thawer thawer);

  /**
   * Fills the value of a final field of {@code owner} in place.
   *
   * @throws ValueException if it does not fit, or is known to be shared
   */
  void fill(@Nullable Object resolved, @Nullable Object existing, Class<?> owner, Thawer thawer);

  /** Adds this type to a schema, and returns its place. */
  int describe(TypeTable table);
}
