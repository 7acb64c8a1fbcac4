package dev.replication.internal.layout.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A long frozen sequence, cut into chunks that its versions share.
 *
 * <p>One edit among 100,000 elements makes a chunk or two and a new index of some 800, so freezing,
 * comparing, patching and applying it pass over all other chunks by identity. Where the cuts lie
 * means nothing: a rope equals, and hashes like, a flat node with the same elements.
 */
final class Rope extends Node {
  /** The usual length of a chunk. None is more than twice as long. */
  static final int CHUNK = 128;

  /** A shorter chunk is merged with a neighbour, so that edits cannot crumble a rope. */
  static final int LEAST_CHUNK = CHUNK / 2;

  private static final int[] HASH_POWERS =
      IntStream.iterate(1, power -> power * HASH_FACTOR).limit(2 * CHUNK + 1).toArray();

  final Node[] chunks;

  /** Where each chunk starts, and then the size. */
  private final int[] starts;

  private Rope(Node[] chunks, int[] starts, long bits, int hash, boolean holdsReference) {
    super(chunks, bits, hash, holdsReference);
    this.chunks = chunks;
    this.starts = starts;
  }

  /**
   * Returns the sequence of some chunks, none of them empty.
   *
   * @param seamBits what the whole takes on the wire beyond its count and its chunks
   */
  static Node join(List<Node> chunks, long seamBits) {
    int[] starts = new int[chunks.size() + 1];
    long bits = seamBits;
    int hash = 0;
    boolean anyReference = false;
    for (int i = 0; i < chunks.size(); i++) {
      Node chunk = chunks.get(i);
      starts[i + 1] = starts[i] + chunk.size();
      bits += chunk.bits;
      hash = hash * HASH_POWERS[chunk.size()] + chunk.hashCode();
      anyReference |= holdsReference(chunk);
    }
    bits += Codec.varBits(starts[chunks.size()]);
    return switch (chunks.size()) {
      case 0 -> EMPTY;
      case 1 -> new Node(chunks.get(0).parts, bits);
      default -> new Rope(chunks.toArray(new Node[0]), starts, bits, hash, anyReference);
    };
  }

  int startOf(int chunk) {
    return starts[chunk];
  }

  int chunkAt(int index) {
    int found = Arrays.binarySearch(starts, index);
    return found < 0 ? -found - 2 : found;
  }

  @Override
  int size() {
    return starts[chunks.length];
  }

  @Override
  @Nullable Object get(int index) {
    int chunk = chunkAt(index);
    return chunks[chunk].parts[index - starts[chunk]];
  }

  @Override
  @Nullable Object[] flat() {
    @Nullable Object[] all = new Object[size()];
    for (int i = 0; i < chunks.length; i++) {
      System.arraycopy(chunks[i].parts, 0, all, starts[i], chunks[i].size());
    }
    return all;
  }

  @Override
  void appendTo(List<@Nullable Object> list, int start) {
    for (int i = chunkAt(start); i < chunks.length; i++) {
      chunks[i].appendTo(list, Math.max(0, start - starts[i]));
    }
  }

  /** Cuts new elements, and stretches of an old sequence, into chunks. */
  static final class Builder {
    private final Function<@Nullable Object[], Node> chunkOf;
    private final List<Node> chunks = new ArrayList<>();
    private final List<@Nullable Object> loose = new ArrayList<>();
    private @Nullable Object last;

    Builder(Function<@Nullable Object[], Node> chunkOf) {
      this.chunkOf = chunkOf;
    }

    @Nullable Object last() {
      return last;
    }

    void add(@Nullable Object element) {
      loose.add(element);
      last = element;
      if (loose.size() == 2 * CHUNK) {
        cut(CHUNK);
      }
    }

    /** Adds a stretch of {@code base}, and shares the chunks that lie wholly inside it. */
    void keep(Node base, int start, int count) {
      if (!(base instanceof Rope rope)) {
        for (int i = start; i < start + count; i++) {
          add(base.get(i));
        }
        return;
      }
      int end = start + count;
      for (int i = rope.chunkAt(start); rope.starts[i] < end; i++) {
        Node chunk = rope.chunks[i];
        int from = Math.max(0, start - rope.starts[i]);
        int taken = Math.min(chunk.size(), end - rope.starts[i]) - from;
        if (taken == chunk.size()
            && taken >= LEAST_CHUNK
            && (loose.isEmpty() || loose.size() >= LEAST_CHUNK)) {
          cut(loose.size());
          chunks.add(chunk);
        } else {
          keep(chunk, from, taken);
        }
      }
      last = rope.get(end - 1);
    }

    List<Node> finish() {
      cut(loose.size());
      return chunks;
    }

    private void cut(int count) {
      if (count > 0) {
        List<@Nullable Object> head = loose.subList(0, count);
        chunks.add(chunkOf.apply(head.toArray()));
        head.clear();
      }
    }
  }
}
