package dev.replication.internal.layout.value;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The frozen form of anything with parts: a struct, a collection, a map entry or a variant. */
sealed class Node permits Rope {
  static final @Nullable Object[] NO_PARTS = {};

  /** Every empty collection, so that one costs a reader no memory. */
  static final Node EMPTY = new Node(NO_PARTS, Codec.varBits(0));

  static final int HASH_FACTOR = 0x9e3779b1;

  final @Nullable Object[] parts;

  /** The size when written whole; 0 for a resolved node, which is never written. */
  final long bits;

  private final int hash;
  private final boolean holdsReference;

  Node(@Nullable Object[] parts, long bits) {
    this.parts = parts;
    this.bits = bits;
    int mixed = 0;
    boolean anyReference = false;
    for (Object part : parts) {
      mixed = mixed * HASH_FACTOR + hashOf(part) + 1;
      anyReference |= holdsReference(part);
    }
    hash = mixed;
    holdsReference = anyReference;
  }

  Node(Node[] chunks, long bits, int hash, boolean holdsReference) {
    this.parts = chunks;
    this.bits = bits;
    this.hash = hash;
    this.holdsReference = holdsReference;
  }

  /** A long's own hash folds its halves together, so that packed coordinates would collide. */
  static int hashOf(@Nullable Object frozen) {
    return frozen instanceof Long code
        ? (int) HashCommon.mix(code.longValue())
        : Objects.hashCode(frozen);
  }

  int size() {
    return parts.length;
  }

  @Nullable Object get(int index) {
    return parts[index];
  }

  /** Returns the parts or elements in one array, which must not be changed. */
  @Nullable Object[] flat() {
    return parts;
  }

  /** Appends the elements from {@code start} on to a list. */
  void appendTo(List<@Nullable Object> list, int start) {
    list.addAll(Arrays.asList(parts).subList(start, parts.length));
  }

  static Node resolved(@Nullable Object... parts) {
    return new Node(parts, 0);
  }

  static @Nullable Object[] partsOf(@Nullable Object node) {
    return node == null ? NO_PARTS : ((Node) node).flat();
  }

  static boolean holdsReference(@Nullable Object frozen) {
    return frozen instanceof Node node ? node.holdsReference : frozen instanceof NetRef;
  }

  static void forEachReference(@Nullable Object frozen, LongConsumer visitor) {
    if (frozen instanceof NetRef reference) {
      visitor.accept(reference.guid());
    } else if (frozen instanceof Node node && node.holdsReference) {
      for (Object part : node.parts) {
        forEachReference(part, visitor);
      }
    }
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Node node) || hash != node.hash) {
      return false;
    }
    // Ropes that are cut alike mostly share their chunks, which settles it without flattening.
    return (Arrays.equals(parts, node.parts) && getClass() == node.getClass())
        || ((this instanceof Rope || node instanceof Rope) && Arrays.equals(flat(), node.flat()));
  }

  @Override
  public final int hashCode() {
    return hash;
  }
}
