package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import org.jspecify.annotations.Nullable;

/**
 * One level of a type. The final methods deal with null and with the choice between a delta and the
 * whole; subclasses see only values. Frozen forms compare with {@code equals}.
 *
 * <pre>
 * whole  a bit, set unless null (primitives have none), then the value
 * delta  1, then a patch; or 0, then the whole. Just the whole if the base is null
 *        or the type has no patches.
 * </pre>
 *
 * <p>A {@code depth} counts the structs and collections around the value.
 */
abstract class Codec {
  /** Made at the first short value inside another, since most codecs never meet one. */
  private volatile @Nullable ShortValues shortValues;

  /** Returns the frozen form, which is {@code previous} itself if nothing changed. */
  final @Nullable Object freeze(
      @Nullable Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return live == null && isNullable()
        ? null
        : freezeValue(require(live), previous, freezer, depth);
  }

  final void write(BitWriter out, @Nullable Object frozen) {
    if (isNullable()) {
      out.writeBit(frozen != null);
    }
    if (frozen != null) {
      writeValue(out, frozen);
    }
  }

  final @Nullable Object read(BitReader in, NetLimits limits, int depth) {
    ShortValues known = shortValues;
    if (known != null) {
      return known.read(in, limits, depth);
    }
    Object frozen = decode(in, limits, depth);
    if (depth > 0
        && frozen != null
        && !(frozen instanceof Long)
        && bits(frozen) <= ShortValues.BITS) {
      shortValues = new ShortValues(this);
    }
    return frozen;
  }

  final @Nullable Object decode(BitReader in, NetLimits limits, int depth) {
    return !isNullable() || in.readBit() ? readValue(in, limits, depth) : null;
  }

  /** Returns how many bits {@link #write} takes. */
  final long bits(@Nullable Object frozen) {
    return (isNullable() ? 1 : 0) + (frozen == null ? 0 : valueBits(frozen));
  }

  final void writeDelta(BitWriter out, @Nullable Object base, @Nullable Object frozen) {
    if (base != null && hasPatches()) {
      int start = out.bitLength();
      out.writeBit(true);
      if (frozen != null
          && writePatch(out, base, frozen)
          && out.bitLength() - start <= bits(frozen)) {
        return;
      }
      out.truncate(start);
      out.writeBit(false);
    }
    write(out, frozen);
  }

  final @Nullable Object readDelta(
      BitReader in, @Nullable Object base, NetLimits limits, int depth) {
    return base != null && hasPatches() && in.readBit()
        ? readPatch(in, base, limits, depth)
        : read(in, limits, depth);
  }

  final @Nullable Object resolve(@Nullable Object frozen, Resolver resolver) {
    return frozen != null && Node.holdsReference(frozen) ? resolveValue(frozen, resolver) : frozen;
  }

  final @Nullable Object thaw(@Nullable Object resolved, @Nullable Object existing, Thawer thawer) {
    if (resolved instanceof Node node && node.bits > 0 && node.bits < ShortValues.BITS) {
      return thawer.thawShort(this, node, existing);
    }
    return resolved == null ? null : thawValue(resolved, existing, thawer);
  }

  /** Thaws into the value of a final field, and returns whether that was possible. */
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    return false;
  }

  /** Gives a new value what the one that it replaces has beyond its replicated state. */
  void inherit(Object fresh, Object replaced) {}

  boolean isNullable() {
    return true;
  }

  /** Returns whether a final field can have this type. */
  boolean fillsInPlace() {
    return false;
  }

  /** Returns whether its values are immutable and have no parts. */
  final boolean isScalar() {
    return this instanceof ScalarCodec;
  }

  boolean hasPatches() {
    return !isScalar();
  }

  abstract @Nullable Object freezeValue(
      Object live, @Nullable Object previous, Freezer freezer, int depth);

  abstract void writeValue(BitWriter out, Object frozen);

  abstract Object readValue(BitReader in, NetLimits limits, int depth);

  long valueBits(Object frozen) {
    return ((Node) frozen).bits;
  }

  /** Returns false if there is no patch between the two; what was written is then taken back. */
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    return false;
  }

  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    throw new MalformedDataException("a patch names a value that has no parts");
  }

  /** Called only for values that hold a reference. */
  @Nullable Object resolveValue(Object frozen, Resolver resolver) {
    return frozen;
  }

  /** Returns {@code existing} filled in place, if the thawer allows that, or else a new value. */
  abstract Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer);

  /** Returns how many bits {@link BitWriter#writeVarUnsigned} takes. */
  static int varBits(long value) {
    int nibbles = Math.max(1, (67 - Long.numberOfLeadingZeros(value)) / 4);
    return 2 * (31 - Integer.numberOfLeadingZeros(nibbles)) + 1 + 4 * nibbles;
  }

  private static Object require(@Nullable Object live) {
    if (live == null) {
      throw new Refusal("is null, but its type is primitive. Pass a value.");
    }
    return live;
  }
}
