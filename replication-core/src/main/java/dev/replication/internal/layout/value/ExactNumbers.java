package dev.replication.internal.layout.value;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the quantized numbers in a field as they really are, or writes them back over a copy that
 * has them rounded. A number is written back only where it rounds to the one that is there, so a
 * copy of another shape or age is never harmed. Used once.
 */
public final class ExactNumbers {
  private static final int MOST_NUMBERS = 1_024;
  private static final int MOST_VALUES = 16 * MOST_NUMBERS;
  private static final int DEEPEST = 32;

  private final LongArrayList numbers;
  private final boolean writes;
  private int next;
  private int valuesLeft = MOST_VALUES;

  private ExactNumbers(LongArrayList numbers, boolean writes) {
    this.numbers = numbers;
    this.writes = writes;
  }

  /** Returns the raw bits of a field's first 1,024 quantized numbers. */
  public static long[] read(ValueCodec codec, FieldAccess field, Object owner) {
    ExactNumbers reader = new ExactNumbers(new LongArrayList(), false);
    reader.visitField(codec.codec(), field, owner, 0);
    return reader.numbers.toLongArray();
  }

  /** Writes back what {@link #read} returned. */
  public static void write(ValueCodec codec, FieldAccess field, Object owner, long[] numbers) {
    new ExactNumbers(LongArrayList.wrap(numbers), true).visitField(codec.codec(), field, owner, 0);
  }

  private void visitField(Codec codec, FieldAccess field, Object owner, int depth) {
    Object live = field.get(owner);
    Object replaced = visit(codec, live, depth);
    if (replaced != live && !field.isFinal()) {
      field.set(owner, replaced);
    }
  }

  /** Returns the value itself, perhaps changed in place, or another to put in its place. */
  private @Nullable Object visit(Codec declared, @Nullable Object live, int depth) {
    if (live == null || isDone() || depth > DEEPEST) {
      return live;
    }
    valuesLeft--;
    Codec codec = SealedCodec.variantOf(declared, live);
    if (codec instanceof PrimitiveCodec number && number.quantizer != null) {
      return visitNumber(number, live);
    } else if (codec instanceof StructCodec struct && struct.isRecord) {
      return visitRecord(struct, live, depth + 1);
    } else if (codec instanceof StructCodec struct) {
      for (StructMember member : struct.members) {
        visitField(member.codec(), member.access(), live, depth + 1);
      }
    } else if (codec instanceof PrimitiveArrayCodec array && array.element.quantizer != null) {
      visitArray(array.element, live, depth + 1);
    } else if (codec instanceof ObjectArrayCodec array) {
      visitArray(array.element, live, depth + 1);
    } else if (codec instanceof CollectionCodec list && live instanceof List<?> elements) {
      visitList(list.element, elements, depth + 1);
    } else if (codec instanceof MapCodec map && live instanceof Map<?, ?> entries) {
      visitMap(((EntryCodec) map.element).value, entries, depth + 1);
    }
    return live;
  }

  private Object visitNumber(PrimitiveCodec codec, Object live) {
    long raw = codec.kind.unbox(live);
    if (!writes) {
      numbers.add(raw);
    }
    long exact = numbers.getLong(next++);
    return exact != raw && codec.codeOf(exact) == codec.codeOf(raw) ? codec.kind.box(exact) : live;
  }

  private Object visitRecord(StructCodec struct, Object live, int depth) {
    @Nullable Object[] components = new Object[struct.members.length];
    Arrays.setAll(components, i -> struct.members[i].access().get(live));
    boolean same = true;
    for (int i = 0; i < components.length; i++) {
      Object replaced = visit(struct.members[i].codec(), components[i], depth);
      same &= replaced == components[i];
      components[i] = replaced;
    }
    // Building it anew would lose the components that do not replicate.
    return same || struct.hasLocalComponents ? live : struct.create(components);
  }

  private void visitArray(Codec element, Object array, int depth) {
    for (int i = 0; i < Array.getLength(array) && !isDone(); i++) {
      Object live = Array.get(array, i);
      Object replaced = visit(element, live, depth);
      if (replaced != live) {
        Array.set(array, i, replaced);
      }
    }
  }

  @SuppressWarnings("unchecked") // The replacement is of the element's own class.
  private <E extends @Nullable Object> void visitList(Codec element, List<E> list, int depth) {
    for (ListIterator<E> at = list.listIterator(); at.hasNext() && !isDone(); ) {
      Object live = at.next();
      Object replaced = visit(element, live, depth);
      if (replaced != live) {
        at.set((E) replaced);
      }
    }
  }

  @SuppressWarnings("unchecked") // As above.
  private <V extends @Nullable Object> void visitMap(Codec value, Map<?, V> map, int depth) {
    for (Map.Entry<?, V> entry : map.entrySet()) {
      if (isDone()) {
        return;
      }
      Object replaced = visit(value, entry.getValue(), depth);
      if (replaced != entry.getValue()) {
        entry.setValue((V) replaced);
      }
    }
  }

  private boolean isDone() {
    return valuesLeft == 0 || next == (writes ? numbers.size() : MOST_NUMBERS);
  }
}
