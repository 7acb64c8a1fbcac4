package dev.replication.internal.layout.value;

import dev.replication.NetDeltaSerializer;
import dev.replication.NetLimits;
import dev.replication.NetSerializer;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A type with a {@link NetSerializer}. Its value and its patch are each one {@link Blob}. */
final class SerializerCodec extends Codec {
  private static final Logger LOG = LoggerFactory.getLogger(SerializerCodec.class);
  private static final int KEPT_SCRATCH_BYTES = 64 * 1024;

  /**
   * Lets an unchanged value be compared without garbage. Weak, or a host's thread would keep a
   * plugin that bundles this library from being unloaded.
   */
  private static final ThreadLocal<WeakReference<BitOutput>> SCRATCH =
      ThreadLocal.withInitial(() -> new WeakReference<>(null));

  final Class<?> type;
  private final NetSerializer<Object> serializer;
  private final @Nullable Overwriter overwriter;
  private final AtomicBoolean warned = new AtomicBoolean();

  SerializerCodec(
      Class<?> type, NetSerializer<Object> serializer, @Nullable Overwriter overwriter) {
    this.overwriter = overwriter;
    this.type = type;
    this.serializer = serializer;
  }

  /** Returns the serializer's version as the labels of its type. */
  List<String> version() {
    return serializer.version() == 0 ? List.of() : List.of(Integer.toString(serializer.version()));
  }

  @Override
  boolean hasPatches() {
    return serializer instanceof NetDeltaSerializer;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    return serialize(live, previous);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    ((Blob) frozen).write(out);
  }

  /** Runs the game's reader now, so that bad bits are refused before anything is applied. */
  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    Blob blob = Blob.read(in);
    try {
      blob.parse(serializer::read);
    } catch (MalformedDataException malformed) {
      throw malformed(malformed.getMessage());
    } catch (RuntimeException failure) {
      // It may be the game's bug rather than the peer's: thawing meets it again and reports it.
      LOG.trace("The NetSerializer of {} threw.", type.getName(), failure);
    }
    return blob;
  }

  @Override
  long valueBits(Object frozen) {
    return ((Blob) frozen).bitsOnWire();
  }

  /** Tries the patch out, since one that went wrong on a client could never be repaired. */
  @Override
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    if (!(serializer instanceof NetDeltaSerializer<Object> deltas)) {
      return false;
    }
    try {
      BitWriter written = new BitWriter();
      deltas.writeDelta(new BitOutput(written), deserialize(base), deserialize(frozen));
      Blob patch = Blob.copyOf(written);
      if (!apply(deltas, base, patch).equals(frozen)) {
        throw new IllegalStateException("readDelta did not give the value passed to writeDelta");
      }
      patch.write(out);
      return true;
    } catch (RuntimeException failure) {
      if (!warned.getAndSet(true)) {
        LOG.warn(
            "The NetDeltaSerializer of {} failed, so whole values are sent in place of its deltas."
                + " Make readDelta mirror writeDelta.",
            type.getName(),
            failure);
      }
      return false;
    }
  }

  @Override
  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    if (!(serializer instanceof NetDeltaSerializer<Object> deltas)) {
      return super.readPatch(in, base, limits, depth);
    }
    try {
      return apply(deltas, base, Blob.read(in));
    } catch (RuntimeException failure) {
      throw malformed("its readDelta threw " + failure.getClass().getName());
    }
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return thawer.own(deserialize(resolved));
  }

  @Override
  boolean fillsInPlace() {
    return overwriter != null;
  }

  @Override
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    Object value = deserialize(resolved);
    Objects.requireNonNull(overwriter).copy(value, target);
    // Not compared with what arrived, since a serializer that rounds need not write that again.
    return serialize(target, null).equals(serialize(value, null));
  }

  private Object apply(NetDeltaSerializer<Object> deltas, Object base, Blob patch) {
    return serialize(patch.parse(in -> deltas.readDelta(in, deserialize(base))), null);
  }

  private Object serialize(Object value, @Nullable Object previous) {
    BitOutput out = SCRATCH.get().get();
    if (out == null) {
      out = new BitOutput(new BitWriter());
      SCRATCH.set(new WeakReference<>(out));
    }
    try {
      serializer.write(out, value);
      return previous instanceof Blob old && old.holds(out.bits()) ? old : Blob.copyOf(out.bits());
    } finally {
      out.bits().resetAndShrinkTo(KEPT_SCRATCH_BYTES);
    }
  }

  private Object deserialize(Object frozen) {
    return ((Blob) frozen).parse(serializer::read);
  }

  private MalformedDataException malformed(@Nullable String problem) {
    return new MalformedDataException("the serializer of " + type.getName() + ": " + problem);
  }
}
