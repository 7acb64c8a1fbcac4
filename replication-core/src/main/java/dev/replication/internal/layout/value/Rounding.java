package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shows some code the quantized numbers inside structs as they travel. Afterwards those that it
 * wrote stay rounded, and the others are exact again. Used once.
 */
public final class Rounding implements AutoCloseable {
  private final Freezer freezer;
  private final List<Runnable> endings = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));

  /** Makes one that tells {@code freezer} of numbers out of range. */
  public Rounding(Freezer freezer) {
    this.freezer = freezer;
  }

  /** Rounds a field of {@code owner}, if it has quantized numbers. */
  public void begin(ValueCodec codec, FieldAccess field, Object owner) {
    if (codec.isQuantized()) {
      begin(codec.codec(), field, owner);
    }
  }

  /** Rounds what was written since {@link #begin}, and restores the rest. */
  @Override
  public void close() {
    endings.forEach(Runnable::run);
  }

  private void begin(Codec codec, FieldAccess field, Object owner) {
    Object exact = field.get(owner);
    if (exact != null
        && variantOf(codec, exact) instanceof StructCodec struct
        && !struct.isRecord
        && seen.add(exact)) {
      for (StructMember member : struct.members) {
        begin(member.codec(), member.access(), exact);
      }
    }
    if (!field.isFinal()) {
      Object rounded = rounded(codec, exact);
      field.set(owner, rounded);
      endings.add(
          () -> {
            Object now = field.get(owner);
            field.set(owner, isSame(now, rounded, codec) ? exact : rounded(codec, now));
          });
    }
  }

  /** Returns a number or record rounded, or else, or if that changes nothing, the value itself. */
  private @Nullable Object rounded(Codec declared, @Nullable Object live) {
    Codec codec = live == null ? null : variantOf(declared, live);
    if (codec instanceof PrimitiveCodec number && number.quantizer != null) {
      return number.thaw(number.freeze(live, null, freezer, 0), null, Thawer.once());
    }
    if (live == null || !(codec instanceof StructCodec struct) || !struct.isRecord) {
      return live;
    }
    @Nullable Object[] components = new Object[struct.members.length];
    boolean same = true;
    for (int i = 0; i < components.length; i++) {
      StructMember member = struct.members[i];
      Object component = member.access().get(live);
      components[i] = rounded(member.codec(), component);
      same &= isSame(component, components[i], member.codec());
    }
    // Building it anew would lose the components that do not replicate.
    return same || struct.hasLocalComponents ? live : struct.create(components);
  }

  private static boolean isSame(@Nullable Object first, @Nullable Object second, Codec codec) {
    return first == second || (codec instanceof PrimitiveCodec && Objects.equals(first, second));
  }

  private static Codec variantOf(Codec codec, Object live) {
    if (codec instanceof SealedCodec sealed) {
      for (SealedCodec.Variant variant : sealed.variants) {
        if (variant.type().isInstance(live)) {
          return variantOf(variant.codec(), live);
        }
      }
    }
    return codec;
  }
}
