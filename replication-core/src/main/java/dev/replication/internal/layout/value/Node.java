package dev.replication.internal.layout.value;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The frozen form of anything with parts: a struct, a collection, a map entry or a variant. */
final class Node {
  static final @Nullable Object[] NO_PARTS = {};

  /** Every empty collection, so that one costs a reader no memory. */
  static final Node EMPTY = new Node(NO_PARTS, Codec.varBits(0));

  final @Nullable Object[] parts;

  /** The size when written whole; 0 for a resolved node, which is never written. */
  final long bits;

  private final int hash;
  private final boolean holdsReference;

  Node(@Nullable Object[] parts, long bits) {
    this.parts = parts;
    this.bits = bits;
    int mixed = 1;
    boolean anyReference = false;
    for (Object part : parts) {
      mixed = mixed * 0x9e3779b1 + Objects.hashCode(part);
      anyReference |= holdsReference(part);
    }
    hash = mixed;
    holdsReference = anyReference;
  }

  static Node resolved(@Nullable Object... parts) {
    return new Node(parts, 0);
  }

  static @Nullable Object[] partsOf(@Nullable Object node) {
    return node == null ? NO_PARTS : ((Node) node).parts;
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
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Node node && hash == node.hash && Arrays.equals(parts, node.parts));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
