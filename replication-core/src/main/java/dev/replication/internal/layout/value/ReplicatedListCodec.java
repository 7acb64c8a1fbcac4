package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.ReplicatedList;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ReplicatedList}, frozen as entries from id to element. Wherever an element is written
 * whole, gamma(zigzag(its id - the id before it - 1)) comes first, so most ids take one bit.
 */
final class ReplicatedListCodec extends TrackedCodec {
  ReplicatedListCodec(Codec element) {
    super(new EntryCodec(new PrimitiveCodec(Primitive.LONG, false, null, "id"), element));
  }

  /** Returns an entry's id, or -1 for the null that stands before the first entry. */
  static long idOf(@Nullable Object entry) {
    return EntryCodec.keyOf(entry) instanceof Long id ? id : -1;
  }

  @Override
  Tracked<?> insideOf(Object live) {
    return TrackedList.of(live);
  }

  @Override
  Object create() {
    return new ReplicatedList<>();
  }

  /** A chunk counts its first id from the start, and the wire from the id before it. */
  @Override
  Node join(List<Node> chunks) {
    long seamBits = 0;
    for (int i = 1; i < chunks.size(); i++) {
      Object first = chunks.get(i).get(0);
      Node before = chunks.get(i - 1);
      seamBits += idBits(first, before.get(before.size() - 1)) - idBits(first, null);
    }
    return Rope.join(chunks, seamBits);
  }

  @Override
  void writeElement(BitWriter out, @Nullable Object part, @Nullable Object before) {
    out.writeGamma(idGap(part, before));
    entries.value.write(out, EntryCodec.valueOf(part));
  }

  @Override
  Object readElement(BitReader in, @Nullable Object before, NetLimits limits, int depth) {
    long id = idOf(before) + 1 + BitReader.unzigzag(in.readGamma());
    if (id < 0 || id > 1L << 60) {
      throw new MalformedDataException("an element's id is out of range");
    }
    return entries.entry(id, entries.value.read(in, limits, depth), null);
  }

  @Override
  long elementBits(@Nullable Object part, @Nullable Object before) {
    return idBits(part, before) + entries.value.bits(EntryCodec.valueOf(part));
  }

  private static long idGap(@Nullable Object part, @Nullable Object before) {
    return BitWriter.zigzag(idOf(part) - idOf(before) - 1);
  }

  private static int idBits(@Nullable Object part, @Nullable Object before) {
    return 2 * (63 - Long.numberOfLeadingZeros(idGap(part, before) + 1)) + 1;
  }
}
