package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An array of primitives. Frozen as a copy, or if it is quantized as an array of codes.
 *
 * <pre>
 * value  varUnsigned(count), then one block
 * patch  {@link Edit}s of the kinds KEEP and ADD, each ADD with one block
 * block  elements in a fixed number of bits each. For int and long that is the width of the
 *        block's largest zigzag form, which comes first, less one, in 6 bits.
 * </pre>
 */
final class PrimitiveArrayCodec extends Codec {
  /** About what one step of a patch costs; a shorter run is cheaper to send again. */
  private static final int STEP_BITS = 24;

  private static final int WIDTH_BITS = 6;

  /** The hash samples long arrays, so that freezing one is no slower than copying it. */
  private static final int HASHED_ELEMENTS = 256;

  private record Block(Primitive kind, Object array, int length, long bits, int hash) {
    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Block block
              && hash == block.hash
              && kind == block.kind
              && holds(block.array));
    }

    @Override
    public int hashCode() {
      return hash;
    }

    boolean holds(Object other) {
      return length == Array.getLength(other)
          && kind.matchLength(array, 0, other, 0, length) == length;
    }
  }

  final PrimitiveCodec element;
  private final Primitive stored;
  private final boolean isBytes;

  PrimitiveArrayCodec(PrimitiveCodec element) {
    this.element = element;
    stored = element.quantizer == null ? element.kind : Primitive.LONG;
    isBytes = stored == Primitive.BYTE;
  }

  @Override
  boolean fillsInPlace() {
    return true;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    int length = Array.getLength(live);
    if (!isBytes) {
      Bounds.checkCount(length, freezer.limits());
    }
    Bounds.checkSize((long) length * leastBits(), null, freezer);
    Block old = (Block) previous;
    if (element.quantizer != null) {
      return freezeCodes(live, length, old, freezer);
    }
    if (old != null && old.holds(live)) {
      return old;
    }
    Object copy = Array.newInstance(stored.type, length);
    System.arraycopy(live, 0, copy, 0, length);
    return block(copy);
  }

  private Block freezeCodes(Object live, int length, @Nullable Block old, Freezer freezer) {
    long[] unchanged = old != null && old.length == length ? (long[]) old.array : null;
    long[] codes = unchanged == null ? new long[length] : unchanged;
    for (int i = 0; i < length; i++) {
      long code = element.encode(element.kind.get(live, i), freezer);
      if (code != codes[i]) {
        codes = codes == unchanged ? codes.clone() : codes;
        codes[i] = code;
      }
    }
    return old != null && codes == unchanged ? old : block(codes);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    Block block = (Block) frozen;
    out.writeVarUnsigned(block.length);
    writeBlock(out, block.array, 0, block.length);
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    return block(readBlock(in, in.readCount(mostElements(limits), "an array's length")));
  }

  @Override
  long valueBits(Object frozen) {
    return ((Block) frozen).bits;
  }

  @Override
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    Block old = (Block) base;
    Block block = (Block) frozen;
    Diff diff =
        new Diff(old.length, block.length) {
          @Override
          int matchLength(int from, int to, int most) {
            return stored.matchLength(old.array, from, block.array, to, most);
          }
        };
    Edit.Writer edits = new Edit.Writer(out);
    int to = 0;
    for (Run run : diff.runs()) {
      if (run.length() * block.bits >= (long) STEP_BITS * block.length) {
        edits.write(Edit.Kind.ADD, 0, run.to() - to);
        writeBlock(out, block.array, to, run.to());
        edits.write(Edit.Kind.KEEP, run.from(), run.length());
        to = run.to() + run.length();
      }
    }
    edits.write(Edit.Kind.ADD, 0, block.length - to);
    writeBlock(out, block.array, to, block.length);
    edits.end();
    return true;
  }

  @Override
  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    record Piece(Object array, int from, int count) {}
    Block old = (Block) base;
    List<Piece> pieces = new ArrayList<>();
    Edit.Reader edits = new Edit.Reader(in, old.length, mostElements(limits));
    for (Edit edit = edits.next(); edit != null; edit = edits.next()) {
      if (edit.kind() == Edit.Kind.CHANGE) {
        throw new MalformedDataException("a patch changes part of a primitive");
      }
      Object source = edit.kind() == Edit.Kind.KEEP ? old.array : readBlock(in, edit.count());
      pieces.add(new Piece(source, edit.from(), edit.count()));
    }
    Object array = Array.newInstance(stored.type, pieces.stream().mapToInt(Piece::count).sum());
    int to = 0;
    for (Piece piece : pieces) {
      System.arraycopy(piece.array, piece.from, array, to, piece.count);
      to += piece.count;
    }
    return block(array);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    if (existing != null && thawer.take(existing) && fillValue(resolved, existing, thawer)) {
      return thawer.own(existing);
    }
    Object array = Array.newInstance(element.kind.type, ((Block) resolved).length);
    fillValue(resolved, array, thawer);
    return thawer.own(array);
  }

  @Override
  boolean fillValue(Object resolved, Object array, Thawer thawer) {
    Block block = (Block) resolved;
    if (Array.getLength(array) != block.length) {
      return false;
    }
    if (element.quantizer == null) {
      System.arraycopy(block.array, 0, array, 0, block.length);
    } else {
      for (int i = 0; i < block.length; i++) {
        element.kind.set(array, i, element.decode(stored.get(block.array, i)));
      }
    }
    return true;
  }

  /** Returns the elements of a frozen array, each frozen. */
  Object[] codesOf(Object frozen) {
    Block block = (Block) frozen;
    return IntStream.range(0, block.length).mapToObj(i -> stored.get(block.array, i)).toArray();
  }

  private void writeBlock(BitWriter out, Object array, int start, int end) {
    if (start == end) {
      return;
    }
    if (isBytes) {
      out.writeBytes((byte[]) array, start, end - start);
      return;
    }
    int width = widthOf(array, start, end);
    if (element.isVariable()) {
      out.writeBits(width - 1L, WIDTH_BITS);
    }
    for (int i = start; i < end; i++) {
      long code = stored.get(array, i);
      out.writeBits(element.isVariable() ? BitWriter.zigzag(code) : code, width);
    }
  }

  private Object readBlock(BitReader in, int count) {
    if (isBytes) {
      return in.readBytes(count);
    }
    boolean variable = element.isVariable();
    int width = variable && count > 0 ? (int) in.readBits(WIDTH_BITS) + 1 : element.fixedBits();
    if (width < leastBits() || (long) count * width > in.remainingBits()) {
      throw new MalformedDataException("an array is longer than its data");
    }
    Object array = Array.newInstance(stored.type, count);
    for (int i = 0; i < count; i++) {
      long code =
          variable
              ? element.checkFits(BitReader.unzigzag(in.readBits(width)))
              : element.readFixed(in);
      stored.set(array, i, code);
    }
    return array;
  }

  private int widthOf(Object array, int start, int end) {
    if (!element.isVariable()) {
      return element.fixedBits();
    }
    long anyBits = 0;
    for (int i = start; i < end; i++) {
      anyBits |= BitWriter.zigzag(stored.get(array, i));
    }
    return Math.max(leastBits(), Long.SIZE - Long.numberOfLeadingZeros(anyBits));
  }

  /** A floor under variable widths keeps an array within eight times the bytes that carried it. */
  private int leastBits() {
    return element.isVariable() ? stored.width / 8 : element.fixedBits();
  }

  /** A byte array is a blob rather than a collection, so only its size is limited. */
  private int mostElements(NetLimits limits) {
    return isBytes ? Bounds.mostBytes(limits) : limits.maxElements();
  }

  private Block block(Object array) {
    int length = Array.getLength(array);
    int hash = length;
    for (int i = 0; i < length; i += 1 + length / HASHED_ELEMENTS) {
      hash = hash * 0x9e3779b1 + Long.hashCode(stored.get(array, i));
    }
    int headBits = varBits(length) + (element.isVariable() && length > 0 ? WIDTH_BITS : 0);
    long bits = headBits + (long) length * widthOf(array, 0, length);
    return new Block(stored, array, length, bits, hash);
  }
}
