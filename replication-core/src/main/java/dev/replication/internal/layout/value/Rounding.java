package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

  /** Rounds a field, which has no setter if it is final. */
  public void begin(
      ValueCodec codec,
      Supplier<@Nullable Object> getter,
      @Nullable Consumer<@Nullable Object> setter) {
    begin(((MemberCodec) codec).codec(), getter, setter);
  }

  /** Rounds what was written since {@link #begin}, and restores the rest. */
  @Override
  public void close() {
    endings.forEach(Runnable::run);
  }

  private void begin(
      Codec codec, Supplier<@Nullable Object> getter, @Nullable Consumer<@Nullable Object> setter) {
    Object exact = getter.get();
    if (exact != null
        && variantOf(codec, exact) instanceof StructCodec struct
        && !struct.isRecord
        && seen.add(exact)) {
      for (StructMember member : struct.members) {
        begin(
            member.codec,
            () -> member.get(exact),
            member.isFinal() ? null : value -> member.set(exact, value));
      }
    }
    if (setter != null) {
      Object rounded = rounded(codec, exact);
      setter.accept(rounded);
      endings.add(
          () -> {
            Object now = getter.get();
            setter.accept(isSame(now, rounded, codec) ? exact : rounded(codec, now));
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
      Object component = member.get(live);
      components[i] = rounded(member.codec, component);
      same &= isSame(component, components[i], member.codec);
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
