package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sealed type. Frozen as the index of its variant and that variant's frozen form.
 *
 * <pre>
 * value  the index, in as few bits as tell the variants apart, then the variant's value
 * patch  the variant's patch; only between values of the same variant
 * </pre>
 */
final class SealedCodec extends Codec {
  /** One of the classes that the type permits. */
  record Variant(Class<?> type, Codec codec) {}

  final Class<?> type;
  List<Variant> variants = List.of();

  SealedCodec(Class<?> type) {
    this.type = type;
  }

  /** Completes the codec. This is a second step because a type may contain itself. */
  void define(List<Variant> allVariants) {
    variants = List.copyOf(allVariants);
  }

  @Override
  @Nullable Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    for (int index = 0; index < variants.size(); index++) {
      Variant variant = variants.get(index);
      if (variant.type.isInstance(live)) {
        Object old = previous != null && indexOf(previous) == index ? valueOf(previous) : null;
        Object value;
        try {
          value = variant.codec.freezeValue(live, old, freezer, depth);
        } catch (Refusal refusal) {
          Object attempt = refusal.attempt;
          throw refusal.after(
              attempt == null ? null : attempt == old ? previous : node(index, attempt));
        }
        if (value == null) {
          return null;
        }
        return value == old ? previous : node(index, value);
      }
    }
    throw new Refusal("holds a " + live.getClass().getName() + ". Pass a " + type.getName() + ".");
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    out.writeBits(indexOf(frozen), indexBits());
    codecOf(frozen).writeValue(out, valueOf(frozen));
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    int index = BitReader.atMost(in.readBits(indexBits()), variants.size() - 1, "a variant");
    return node(index, variants.get(index).codec.readValue(in, limits, depth));
  }

  @Override
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    return indexOf(base) == indexOf(frozen)
        && codecOf(base).writePatch(out, valueOf(base), valueOf(frozen));
  }

  @Override
  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    return node(indexOf(base), codecOf(base).readPatch(in, valueOf(base), limits, depth));
  }

  @Override
  @Nullable Object resolveValue(Object frozen, Resolver resolver) {
    Object value = codecOf(frozen).resolve(valueOf(frozen), resolver);
    return value == null ? null : Node.resolved(indexOf(frozen), value);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return codecOf(resolved).thawValue(valueOf(resolved), existing, thawer);
  }

  Node node(int index, Object value) {
    long bits = indexBits() + variants.get(index).codec.valueBits(value);
    return new Node(new Object[] {index, value}, bits);
  }

  private int indexBits() {
    return BitWriter.bitsFor(variants.size());
  }

  private Codec codecOf(Object frozen) {
    return variants.get(indexOf(frozen)).codec;
  }

  private static int indexOf(Object frozen) {
    return (Integer) Objects.requireNonNull(Node.partsOf(frozen)[0]);
  }

  private static Object valueOf(Object frozen) {
    return Objects.requireNonNull(Node.partsOf(frozen)[1]);
  }

  /** Returns the codec of the variant that a value is, or {@code codec} if that has none. */
  static Codec variantOf(Codec codec, Object live) {
    if (codec instanceof SealedCodec sealed) {
      for (Variant variant : sealed.variants) {
        if (variant.type().isInstance(live)) {
          return variantOf(variant.codec(), live);
        }
      }
    }
    return codec;
  }
}
