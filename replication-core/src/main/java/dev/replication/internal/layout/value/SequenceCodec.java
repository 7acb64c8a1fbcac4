package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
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

  abstract Collection<?> elementsOf(Object live);

  boolean isSet() {
    return false;
  }

  /**
   * A set's element or a map's entry is left out for as long as an object in its key is missing.
   */
  private boolean isLeftOut(@Nullable Object frozen, @Nullable Object resolved) {
    return isKeyed()
        ? ReferenceCodec.anyMissing(EntryCodec.keyOf(frozen), EntryCodec.keyOf(resolved))
        : isSet() && ReferenceCodec.anyMissing(frozen, resolved);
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

  /** Returns the sequence that is made of some chunks. */
  Node join(List<Node> chunks) {
    return Rope.join(chunks, 0);
  }

  final Node chunk(@Nullable Object[] parts) {
    return new Node(parts, bitsOf(parts));
  }

  final boolean isKeyed() {
    return element instanceof EntryCodec;
  }

  @Override
  final boolean fillsInPlace() {
    return true;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    Collection<?> values = elementsOf(live);
    int size = values.size();
    Bounds.checkDepth(depth, freezer.limits());
    Bounds.checkCount(size, freezer.limits());
    Iterator<?> iterator =
        values instanceof List && values instanceof RandomAccess ? null : values.iterator();
    @Nullable Object[] old = Node.partsOf(previous);
    @Nullable Object[] parts = old;
    int count = 0;
    Refusal refusal = null;
    for (int i = 0; refusal == null && (iterator == null ? i < size : iterator.hasNext()); i++) {
      Object part;
      try {
        Object value = iterator == null ? ((List<?>) values).get(i) : iterator.next();
        part = element.freeze(value, at(old, count), freezer, depth + 1);
        if (part == null && value != null && (isSet() || isKeyed())) {
          continue; // An object that is gone is no key, and anywhere else is sent as null.
        }
      } catch (RuntimeException failure) {
        refusal = Refusal.of(failure).within(STEP, live);
        part = refusal.attempt;
      }
      if (parts != old || count >= old.length || old[count] != part) {
        parts = parts == old ? Arrays.copyOf(old, size) : parts;
        parts[count] = part;
      }
      count++;
    }
    Node node =
        parts == old && count == old.length && previous != null
            ? (Node) previous
            : node(old, parts, count);
    if (refusal != null) {
      throw refusal.after(node);
    }
    return Bounds.checkSize(node, freezer);
  }

  private Node node(@Nullable Object[] old, @Nullable Object[] frozen, int count) {
    @Nullable Object[] parts = frozen.length == count ? frozen : Arrays.copyOf(frozen, count);
    // Elements that only moved were frozen anew, against a neighbour. This takes the old ones back.
    for (Run run : new PartsDiff(old, parts, isKeyed()).runs()) {
      for (int i = 0; run.from() != run.to() && i < run.length(); i++) {
        if (Objects.equals(old[run.from() + i], parts[run.to() + i])) {
          parts[run.to() + i] = old[run.from() + i];
        }
      }
    }
    return count == 0 ? Node.EMPTY : new Node(parts, varBits(count) + bitsOf(parts));
  }

  static @Nullable Object at(@Nullable Object[] parts, int index) {
    return index < parts.length ? parts[index] : null;
  }

  @Override
  final void writeValue(BitWriter out, Object frozen) {
    out.writeVarUnsigned(((Node) frozen).size());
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
    if (count == 0) {
      return Node.EMPTY;
    }
    Rope.Builder parts = new Rope.Builder(this::chunk);
    readElements(in, count, parts, limits, depth);
    return join(parts.finish());
  }

  /** The sequence grows as elements arrive, since a count is only a claim. */
  private void readElements(
      BitReader in, int count, Rope.Builder parts, NetLimits limits, int depth) {
    for (int i = 0; i < count; i++) {
      parts.add(readElement(in, parts.last(), limits, depth + 1));
    }
  }

  @Override
  final boolean writePatch(BitWriter out, Object base, Object frozen) {
    new SequencePatcher(this, out, (Node) base, (Node) frozen).write();
    return true;
  }

  @Override
  final Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    Node old = (Node) base;
    Rope.Builder parts = new Rope.Builder(this::chunk);
    Edit.Reader edits = new Edit.Reader(in, old.size(), limits.maxElements());
    for (Edit edit = edits.next(); edit != null; edit = edits.next()) {
      switch (edit.kind()) {
        case ADD -> readElements(in, edit.count(), parts, limits, depth);
        case KEEP -> parts.keep(old, edit.from(), edit.count());
        default -> {
          for (int i = edit.from(); i < edit.from() + edit.count(); i++) {
            parts.add(element.readDelta(in, old.get(i), limits, depth + 1));
          }
        }
      }
    }
    return join(parts.finish());
  }

  @Override
  final Object resolveValue(Object frozen, Resolver resolver) {
    List<@Nullable Object> parts = new ArrayList<>(((Node) frozen).size());
    for (Object part : Node.partsOf(frozen)) {
      Object resolved = element.resolve(part, resolver);
      if (!isLeftOut(part, resolved)) {
        parts.add(resolved);
      }
    }
    return Node.resolved(parts.toArray());
  }

  /**
   * Thaws the elements into a new list, each into the one at its index in {@code old} if it may.
   */
  final List<@Nullable Object> thawElements(
      Object resolved, @Nullable Object[] old, Thawer thawer) {
    Node node = (Node) resolved;
    List<@Nullable Object> elements = new ArrayList<>(node.size());
    for (int i = 0; i < node.size(); i++) {
      elements.add(thawer.thawElement(element, node.get(i), at(old, i)));
    }
    return elements;
  }

  private long bitsOf(@Nullable Object[] parts) {
    long bits = 0;
    Object before = null;
    for (Object part : parts) {
      bits += elementBits(part, before);
      before = part;
    }
    return bits;
  }
}
