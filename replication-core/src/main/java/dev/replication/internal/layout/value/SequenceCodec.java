package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What arrays of objects, lists, sets and maps share. Each is frozen as its elements in order, and
 * every element takes at least one bit.
 *
 * <pre>
 * value  varUnsigned(count), then each element, whole
 * patch  {@link Edit}s
 * </pre>
 */
abstract class SequenceCodec extends Codec {
  /** The step that an element adds to an error's path. */
  static final String STEP = "[]";

  final Codec element;

  SequenceCodec(Codec element) {
    this.element = element;
  }

  /** Returns the frozen elements, which are {@code old} itself if none changed. */
  abstract @Nullable Object[] freezeElements(
      Object live, @Nullable Object[] old, Freezer freezer, int depth);

  abstract int sizeOf(Object live);

  /** Returns whether an element is left out for as long as it resolves this way. */
  boolean isLeftOut(@Nullable Object frozen, @Nullable Object resolved) {
    return false;
  }

  void writeElement(BitWriter out, @Nullable Object part, @Nullable Object before) {
    element.write(out, part);
  }

  @Nullable Object readElement(BitReader in, @Nullable Object before, NetLimits limits, int depth) {
    return element.read(in, limits, depth);
  }

  long elementBits(@Nullable Object part, @Nullable Object before) {
    return element.bits(part);
  }

  final boolean isKeyed() {
    return element instanceof EntryCodec;
  }

  @Override
  final boolean fillsInPlace() {
    return true;
  }

  @Override
  final boolean hasPatches() {
    return true;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    Bounds.checkDepth(depth, freezer.limits());
    Bounds.checkCount(sizeOf(live), freezer.limits());
    @Nullable Object[] old = Node.partsOf(previous);
    @Nullable Object[] parts;
    try {
      parts = freezeElements(live, old, freezer, depth + 1);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).within(STEP, live);
    }
    if (parts == old && previous != null) {
      return previous;
    }
    shareMoved(old, parts);
    Node node = node(parts);
    Bounds.checkSize(node.bits, freezer.limits());
    return node;
  }

  /** Elements that only moved were frozen anew, against a neighbour. Takes the old ones back. */
  private void shareMoved(@Nullable Object[] old, @Nullable Object[] parts) {
    for (Run run : new PartsDiff(old, parts, isKeyed()).runs()) {
      for (int i = 0; run.from() != run.to() && i < run.length(); i++) {
        if (Objects.equals(old[run.from() + i], parts[run.to() + i])) {
          parts[run.to() + i] = old[run.from() + i];
        }
      }
    }
  }

  /**
   * Stores a frozen element, making the array of {@code size} only at the first that differs.
   *
   * @param parts what the last call returned; at first, {@code old}
   */
  static @Nullable Object[] put(
      @Nullable Object[] parts,
      @Nullable Object[] old,
      int size,
      int index,
      @Nullable Object part) {
    if (parts == old && index < old.length && old[index] == part) {
      return old;
    }
    @Nullable Object[] target = parts == old ? Arrays.copyOf(old, size) : parts;
    target[index] = part;
    return target;
  }

  static @Nullable Object[] trim(@Nullable Object[] parts, int count) {
    return parts.length == count ? parts : Arrays.copyOf(parts, count);
  }

  static @Nullable Object at(@Nullable Object[] parts, int index) {
    return index < parts.length ? parts[index] : null;
  }

  @Override
  final void writeValue(BitWriter out, Object frozen) {
    out.writeVarUnsigned(Node.partsOf(frozen).length);
    Object before = null;
    for (Object part : Node.partsOf(frozen)) {
      writeElement(out, part, before);
      before = part;
    }
  }

  @Override
  final Object readValue(BitReader in, NetLimits limits, int depth) {
    Bounds.checkReceivedDepth(depth, limits);
    int count = in.readCount(limits.maxElements(), "a collection's size");
    List<@Nullable Object> parts = new ArrayList<>();
    readElements(in, count, parts, limits, depth);
    return node(parts.toArray());
  }

  /** The list grows as elements arrive, since a count is only a claim. */
  private void readElements(
      BitReader in, int count, List<@Nullable Object> parts, NetLimits limits, int depth) {
    for (int i = 0; i < count; i++) {
      Object before = parts.isEmpty() ? null : parts.get(parts.size() - 1);
      parts.add(readElement(in, before, limits, depth + 1));
    }
  }

  @Override
  final long valueBits(Object frozen) {
    return ((Node) frozen).bits;
  }

  @Override
  final boolean writePatch(BitWriter out, Object base, Object frozen) {
    new SequencePatcher(this, out, Node.partsOf(base), Node.partsOf(frozen)).write();
    return true;
  }

  @Override
  final Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    @Nullable Object[] old = Node.partsOf(base);
    List<@Nullable Object> parts = new ArrayList<>(old.length);
    Edit.Reader edits = new Edit.Reader(in, old.length, limits.maxElements());
    for (Edit edit = edits.next(); edit != null; edit = edits.next()) {
      if (edit.kind() == Edit.Kind.ADD) {
        readElements(in, edit.count(), parts, limits, depth);
        continue;
      }
      boolean kept = edit.kind() == Edit.Kind.KEEP;
      for (int i = edit.from(); i < edit.from() + edit.count(); i++) {
        parts.add(kept ? old[i] : element.readDelta(in, old[i], limits, depth + 1));
      }
    }
    return node(parts.toArray());
  }

  @Override
  final Object resolveValue(Object frozen, Resolver resolver) {
    List<@Nullable Object> parts = new ArrayList<>(Node.partsOf(frozen).length);
    for (Object part : Node.partsOf(frozen)) {
      Object resolved = element.resolve(part, resolver);
      if (!isLeftOut(part, resolved)) {
        parts.add(resolved);
      }
    }
    return Node.resolved(parts.toArray());
  }

  private Node node(@Nullable Object[] parts) {
    long bits = varBits(parts.length);
    Object before = null;
    for (Object part : parts) {
      bits += elementBits(part, before);
      before = part;
    }
    return parts.length == 0 ? Node.EMPTY : new Node(parts, bits);
  }
}
