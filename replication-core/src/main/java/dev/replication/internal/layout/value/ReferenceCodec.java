package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import org.jspecify.annotations.Nullable;

/** A reference to a {@code NetObject}, which travels as its guid. */
final class ReferenceCodec extends ScalarCodec {
  /** The resolved form. It compares by identity, whatever {@code equals} the game has defined. */
  private record Found(Object object) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Found found && found.object == object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  final Class<?> type;

  ReferenceCodec(Class<?> type) {
    this.type = type;
  }

  /** Returns whether resolving turned any reference in {@code frozen} into null. */
  static boolean anyMissing(@Nullable Object frozen, @Nullable Object resolved) {
    return Node.holdsReference(frozen)
        && count(frozen, NetRef.class) != count(resolved, Found.class);
  }

  private static int count(@Nullable Object tree, Class<?> leaf) {
    if (!(tree instanceof Node node)) {
      return leaf.isInstance(tree) ? 1 : 0;
    }
    int total = 0;
    for (Object part : node.parts) {
      total += count(part, leaf);
    }
    return total;
  }

  @Override
  @Nullable Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    long guid;
    try {
      guid = freezer.guidOf(type.cast(live));
    } catch (ValueException neverSpawned) {
      throw new Refusal(String.valueOf(neverSpawned.getMessage()));
    }
    if (guid == 0) {
      return null;
    }
    return previous instanceof NetRef old && old.guid() == guid ? old : new NetRef(guid);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    out.writeVarUnsigned(((NetRef) frozen).guid());
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    long guid = in.readVarUnsigned();
    if (guid == 0) {
      throw new MalformedDataException("a reference has guid 0");
    }
    return new NetRef(guid);
  }

  @Override
  long valueBits(Object frozen) {
    return varBits(((NetRef) frozen).guid());
  }

  @Override
  @Nullable Object resolveValue(Object frozen, Resolver resolver) {
    Object object = resolver.find(((NetRef) frozen).guid());
    return object != null && type.isInstance(object) ? new Found(object) : null;
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return ((Found) resolved).object;
  }
}
