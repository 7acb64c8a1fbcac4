package dev.replication.internal.smooth;

import dev.replication.NetCounter;
import dev.replication.NetTypeException;
import dev.replication.Prediction;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.match.InputMatch;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.layout.match.UnsendableException;
import dev.replication.internal.layout.value.Blank;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Log;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads runs of inputs. They go newest first, and each costs little where it repeats the
 * one before.
 *
 * <pre>
 * batch = varUnsigned(newest number), varUnsigned(that - the oldest still offered), (1 input)+ 0
 * input = (0 | 1 value), (0 | 1 varUnsigned(micros)), varSigned(render ms - those before)
 * </pre>
 */
final class InputCodec<I> {
  private static final int MAX_INPUT_BYTES = 256;
  private static final int FULL_BYTES = 640;
  private static final int MAX_INPUTS = 256;

  /** Some consecutive inputs, oldest first. Those before {@code oldestOffered} will not come. */
  record Batch(List<Input> inputs, long oldestOffered) {}

  private static final Log LOG = new Log(Prediction.class);

  private final Class<I> type;
  private final World world;
  private final ValueCodec codec;
  private final int format;
  private final BitWriter out = new BitWriter();
  private boolean hasNoBlank;
  private int spoken;
  private @Nullable InputMatch match;

  InputCodec(Class<I> type, World world) {
    this.type = type;
    this.world = world;
    try {
      codec = world.layouts().codecFor(type);
    } catch (ValueException mistake) {
      throw new NetTypeException("The input of a Prediction: " + mistake.getMessage());
    }
    if (type.isPrimitive() || codec.hasReferences()) {
      throw new NetTypeException(
          type.getSimpleName()
              + ": the input of a Prediction cannot be a primitive or refer to objects. Use a"
              + " record, with a netGuid() in place of each object.");
    }
    format = RepLayoutCache.inputFormatOf(codec);
    spoken = format;
  }

  int format() {
    return format;
  }

  /** Returns whether this can write the inputs of a server that reads them in a format. */
  boolean speaks(int serverFormat) {
    ServerBuild build = world.serverBuild();
    if (serverFormat != spoken && match == null && build != null) {
      match = build.input(serverFormat, codec);
      spoken = match == null ? spoken : serverFormat;
    }
    return serverFormat == spoken;
  }

  /** Returns a frozen input as the server will see it, or null if its build cannot take it. */
  @Nullable Object asItArrives(Object frozen, @Nullable Object previous) {
    try {
      Object seen = match == null ? frozen : match.asItArrives(frozen);
      return seen.equals(previous) ? previous : seen;
    } catch (UnsendableException unfit) {
      world.counters().increment(NetCounter.INPUTS_DROPPED);
      Objects.requireNonNull(world.serverBuild())
          .report(
              "A %s was dropped, because %s. Further drops are only counted."
                  .formatted(type.getSimpleName(), unfit.getMessage()));
      return null;
    }
  }

  /** Returns the frozen form, which is {@code previous} itself if the two are equal. */
  Object freeze(I input, @Nullable Object previous) {
    Object frozen;
    try {
      frozen = Objects.requireNonNull(codec.freeze(input, previous, world.freezer()));
    } catch (ValueException mistake) {
      throw new IllegalArgumentException(mistake.getMessage(), mistake);
    }
    out.reset();
    codec.write(out, frozen);
    if (out.byteLength() > MAX_INPUT_BYTES) {
      throw new IllegalArgumentException(
          "%s: an input may take %d bytes, and this one takes %d. Send large values with an RPC."
              .formatted(type.getSimpleName(), MAX_INPUT_BYTES, out.byteLength()));
    }
    return frozen;
  }

  I thaw(Input input) {
    return type.cast(Objects.requireNonNull(codec.thaw(input.frozen())));
  }

  /** Returns the input that says nothing, or null if the type has none. */
  @Nullable I blankOf(Input sample) {
    try {
      return hasNoBlank ? null : type.cast(Blank.of(codec, thaw(sample)));
    } catch (RuntimeException none) {
      hasNoBlank = true;
      LOG.warn(
          "No step runs for a silent player, as the input {} has no blank value. Give one with Prediction.whenIdle.",
          type.getSimpleName());
      return null;
    }
  }

  /** Writes consecutive inputs, given oldest first, as one or more batches, the newest first. */
  List<byte[]> write(List<Input> inputs, long oldestOffered) {
    List<byte[]> batches = new ArrayList<>(1);
    for (int left = inputs.size(); left > 0; batches.add(out.toByteArray())) {
      left = writeNewest(inputs.subList(0, left), oldestOffered);
    }
    return batches;
  }

  /** Writes as many as fit, and returns how many are left. */
  @SuppressWarnings("ReferenceEquality") // See freeze.
  private int writeNewest(List<Input> inputs, long oldestOffered) {
    int i = inputs.size() - 1;
    out.reset();
    out.writeVarUnsigned(inputs.get(i).number());
    out.writeVarUnsigned(inputs.get(i).number() - oldestOffered);
    Input before = null;
    int oldest = Math.max(0, inputs.size() - MAX_INPUTS);
    for (; i >= oldest && out.byteLength() < FULL_BYTES; i--) {
      Input input = inputs.get(i);
      out.writeBit(true);
      boolean newValue = before == null || before.frozen() != input.frozen();
      out.writeBit(newValue);
      if (newValue && match != null) {
        match.write(out, input.frozen());
      } else if (newValue) {
        codec.write(out, input.frozen());
      }
      boolean newDuration = before == null || before.micros() != input.micros();
      out.writeBit(newDuration);
      if (newDuration) {
        out.writeVarUnsigned(input.micros());
      }
      out.writeVarSigned(input.renderMillis() - (before == null ? 0 : before.renderMillis()));
      before = input;
    }
    out.writeBit(false);
    return i + 1;
  }

  Batch read(byte[] batch) {
    BitReader.atMost(batch.length, FULL_BYTES + 2 * MAX_INPUT_BYTES, "a batch of inputs");
    BitReader in = new BitReader(batch);
    List<Input> inputs = new ArrayList<>();
    Object frozen = null;
    int micros = 0;
    long renderMillis = 0;
    long newest = in.readVarUnsigned();
    long oldestOffered = newest - Math.max(0, in.readVarUnsigned());
    for (long number = newest; in.readBit(); number--) {
      frozen = in.readBit() ? codec.read(in, world.limits()) : frozen;
      micros = in.readBit() ? in.readCount(Input.MAX_MICROS, "an input's duration") : micros;
      renderMillis += in.readVarSigned();
      if (frozen == null || number <= 0 || inputs.size() == MAX_INPUTS) {
        throw new MalformedDataException("a batch of inputs is impossible");
      }
      inputs.add(0, new Input(number, frozen, micros, renderMillis));
    }
    return new Batch(inputs, oldestOffered);
  }
}
