package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.ReplicatedList;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ReplicatedList}, frozen as entries from id to element. Wherever an element is written
 * whole, gamma(zigzag(its id - the id before it - 1)) comes first, so most ids take one bit.
 */
final class ReplicatedListCodec extends SequenceCodec {
  private final EntryCodec entries;

  ReplicatedListCodec(Codec element) {
    super(new EntryCodec(new PrimitiveCodec(Primitive.LONG, false, null, "id"), element));
    entries = (EntryCodec) this.element;
  }

  /** Returns an entry's id, or -1 for the null that stands before the first entry. */
  static long idOf(@Nullable Object entry) {
    return EntryCodec.keyOf(entry) instanceof Long id ? id : -1;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    TrackedList<?> list = TrackedList.of(live);
    if (previous != null && previous == list.frozen) {
      return previous;
    }
    Object frozen = super.freezeValue(live, previous, freezer, depth);
    list.frozen = frozen;
    return frozen;
  }

  @Override
  int sizeOf(Object live) {
    return TrackedList.of(live).size();
  }

  @Override
  @Nullable Object[] freezeElements(
      Object live, @Nullable Object[] old, Freezer freezer, int depth) {
    TrackedList<?> list = TrackedList.of(live);
    @Nullable Object[] parts = old;
    for (int i = 0; i < list.size(); i++) {
      Object was = at(old, i);
      Object id =
          ((PrimitiveCodec) entries.key)
              .freezeRaw(list.ids.getLong(i), EntryCodec.keyOf(was), freezer);
      Object value = entries.value.freeze(list.get(i), EntryCodec.valueOf(was), freezer, depth);
      parts = put(parts, old, list.size(), i, entries.entry(id, value, was));
    }
    return trim(parts, list.size());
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
    int gammaBits = 2 * (63 - Long.numberOfLeadingZeros(idGap(part, before) + 1)) + 1;
    return gammaBits + entries.value.bits(EntryCodec.valueOf(part));
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Consumer<Runnable> callbacks) {
    Object live = existing == null ? new ReplicatedList<>() : existing;
    TrackedList<@Nullable Object> list = TrackedList.of(live);
    @Nullable Object[] parts = Node.partsOf(resolved);
    int[] sources = list.sourcesOf(parts);
    forgetMoved(sources);
    @Nullable Object[] values = list.thawValues(entries.value, parts, sources, callbacks);
    if (!list.listeners.isEmpty()) {
      tellRemoved(list, sources, callbacks);
      tellAddedAndChanged(list, parts, sources, values, callbacks);
    }
    list.replace(parts, values);
    return live;
  }

  /** Ids change places only when a field is given another list. Those count as new elements. */
  private static void forgetMoved(int[] sources) {
    int last = -1;
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] > last) {
        last = sources[i];
      } else {
        sources[i] = -1;
      }
    }
  }

  private static void tellRemoved(
      TrackedList<@Nullable Object> list, int[] sources, Consumer<Runnable> callbacks) {
    BitSet removed = list.removedBy(sources);
    for (int i = removed.length() - 1; i >= 0; i = removed.previousSetBit(i - 1)) {
      int index = i;
      Object old = list.appliedValues[i];
      list.tell(callbacks, listener -> listener.removed(index, old));
    }
  }

  @SuppressWarnings("NullAway") // It does not see that the listeners here accept null.
  private void tellAddedAndChanged(
      TrackedList<@Nullable Object> list,
      @Nullable Object[] parts,
      int[] sources,
      @Nullable Object[] values,
      Consumer<Runnable> callbacks) {
    for (int i = 0; i < parts.length; i++) {
      int index = i;
      if (sources[i] < 0) {
        list.tell(callbacks, listener -> listener.added(index, values[index]));
      } else if (!list.isUnchanged(parts[i], sources[i])) {
        Object old = list.oldValue(entries.value, sources[i]);
        list.tell(callbacks, listener -> listener.changed(index, old, values[index]));
      }
    }
  }

  @Override
  int describe(TypeTable table) {
    return table.add(Kind.REPLICATED_LIST, entries.value.describe(table));
  }

  private static long idGap(@Nullable Object part, @Nullable Object before) {
    return BitWriter.zigzag(idOf(part) - idOf(before) - 1);
  }
}
