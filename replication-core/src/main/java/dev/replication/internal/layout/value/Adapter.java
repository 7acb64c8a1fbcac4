package dev.replication.internal.layout.value;

import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.value.Shape.Kind;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the frozen values of one build's type into those of another's, matching members, constants
 * and variants by name.
 *
 * <p>The versions of a long collection share their chunks. The result for each chunk is kept for as
 * long as the chunk lives, so the results share theirs too, and an edit costs about its own size.
 */
public final class Adapter {
  /** Stands for a value that the target's type cannot hold. */
  public static final Object LOST = new Object();

  private final Adapters all;
  private final Shape from;
  private final Shape to;
  private final Map<Node, List<Node>> knownChunks = new WeakHashMap<>(0);

  /** Values of a few bits are shared, or a peer could buy many objects with each byte. */
  private final Map<Node, Object> knownShort = new WeakHashMap<>(0);

  // By the source's label or part. Made at the first value, since a type may contain itself.
  private int @Nullable [] places;
  private @Nullable Adapter[] parts = {};
  private @Nullable Object @Nullable [] defaults;

  Adapter(Adapters all, Shape from, Shape to) {
    this.all = all;
    this.from = from;
    this.to = to;
  }

  /**
   * Returns the adapted value. One that is lost becomes null, or {@link #LOST} if there is no null.
   *
   * @throws ValueException if a default cannot be made, or the result is past a limit
   */
  public @Nullable Object adapt(@Nullable Object frozen) {
    Object value = adaptOver(frozen, null);
    return value == LOST && to.isNullable() ? null : value;
  }

  /** Returns an adapted argument. Only a constant or variant that is lost may become null. */
  public @Nullable Object adaptArgument(@Nullable Object frozen) {
    return to.kind() == Kind.ENUM || to.kind() == Kind.SEALED
        ? adapt(frozen)
        : adaptOver(frozen, null);
  }

  /**
   * Returns the adapted value, or {@link #LOST}.
   *
   * @param template a value of the target's type, for the members that the source lacks
   */
  public @Nullable Object adaptOver(@Nullable Object frozen, @Nullable Object template) {
    try {
      return convert(frozen, template);
    } catch (Refusal refusal) {
      throw refusal.at(to.toString());
    }
  }

  private @Nullable Object convert(@Nullable Object frozen, @Nullable Object template) {
    if (frozen == null) {
      if (to.isNullable()) {
        return null;
      }
      all.listener.approximated(from, to);
      return blank(to);
    }
    if (template == null
        && frozen instanceof Node node
        && node.bits > 0
        && node.bits <= ShortValues.BITS) {
      Object known = knownShort.get(node);
      if (known == null) {
        known = convertValue(node, null);
        knownShort.put(node, known);
      }
      return known;
    }
    return convertValue(frozen, template);
  }

  @SuppressWarnings("ReferenceEquality") // The mark is one instance.
  private Object convertValue(Object frozen, @Nullable Object template) {
    return switch (to.kind()) {
      case STRING, UUID, REFERENCE -> frozen;
      case CUSTOM -> frozen == ForeignTypes.UNREADABLE ? unfit() : frozen;
      case ENUM -> {
        int place = EnumCodec.placeOf(frozen);
        yield places()[place] < 0 ? unknown(place) : to.constant(places()[place]);
      }
      case STRUCT -> struct(Node.partsOf(frozen), template);
      case SEALED -> variant(Node.partsOf(frozen));
      case LIST, MAP, NUMBERED -> to.isPrimitiveArray() ? array(frozen) : sequence(frozen);
      default -> number(from.rawOf(frozen));
    };
  }

  private Object struct(@Nullable Object[] values, @Nullable Object template) {
    int[] targets = places();
    @Nullable Object[] members = (template != null ? Node.partsOf(template) : defaults()).clone();
    for (int i = 0; i < values.length; i++) {
      Adapter part = parts[i];
      if (part != null) {
        Object value = part.convert(values[i], template == null ? null : members[targets[i]]);
        if (value == LOST && !part.to.isNullable()) {
          return LOST;
        }
        members[targets[i]] = value == LOST ? null : value;
      }
    }
    return ((StructCodec) to.codec).node(members);
  }

  private Object variant(@Nullable Object[] chosen) {
    int place = (Integer) Objects.requireNonNull(chosen[0]);
    int target = places()[place];
    Adapter part = parts[place];
    if (part == null) {
      return unknown(place);
    }
    Object value = part.convertValue(Objects.requireNonNull(chosen[1]), null);
    return value == LOST ? LOST : ((SealedCodec) to.codec).node(target, value);
  }

  private Object sequence(Object frozen) {
    List<Node> chunks = new ArrayList<>();
    if (frozen instanceof Rope rope) {
      for (Node chunk : rope.chunks) {
        List<Node> known = knownChunks.get(chunk);
        if (known == null) {
          known = chunksOf(chunk.parts);
          knownChunks.put(chunk, known);
        }
        chunks.addAll(known);
      }
    } else {
      chunks = chunksOf(from.isPrimitiveArray() ? codesOf(frozen) : Node.partsOf(frozen));
    }
    return ((SequenceCodec) to.codec).join(chunks);
  }

  /** A lost element is left out, except of an array, whose places mean something. */
  private List<Node> chunksOf(@Nullable Object[] elements) {
    SequenceCodec codec = (SequenceCodec) to.codec;
    Rope.Builder chunks = new Rope.Builder(codec::chunk);
    for (Object element : elements) {
      Object value =
          codec.element instanceof EntryCodec entries
              ? entry(entries, element)
              : part(0).convert(element, null);
      if (value != LOST || to.isObjectArray()) {
        chunks.add(value == LOST ? null : value);
      }
    }
    return chunks.finish();
  }

  private Object entry(EntryCodec entries, @Nullable Object entry) {
    Object key = part(0).convert(EntryCodec.keyOf(entry), null);
    Object value = part(1).convert(EntryCodec.valueOf(entry), null);
    return key == LOST || value == LOST ? LOST : entries.entry(key, value, null);
  }

  private Object array(Object frozen) {
    Adapter element = part(0);
    if (from.isPrimitiveArray() && element.from.isSameAs(element.to)) {
      return frozen;
    }
    @Nullable Object[] codes = from.isPrimitiveArray() ? codesOf(frozen) : Node.partsOf(frozen);
    PrimitiveCodec target = (PrimitiveCodec) element.to.codec;
    Object array = Array.newInstance(target.kind.type, codes.length);
    for (int i = 0; i < codes.length; i++) {
      if (!(element.convert(codes[i], null) instanceof Long code)) {
        return LOST;
      }
      target.kind.set(array, i, target.decode(code));
    }
    return Objects.requireNonNull(to.freeze(array, all.freezer));
  }

  private Object[] codesOf(Object array) {
    return ((PrimitiveArrayCodec) from.codec).codesOf(array);
  }

  private Object number(long raw) {
    Primitive source = ((PrimitiveCodec) from.codec).kind;
    Primitive target = ((PrimitiveCodec) to.codec).kind;
    if (source == target || !source.isFloating()) {
      return target.narrow(raw) == raw ? frozenNumber(raw) : unfit();
    }
    double number = source.numberOf(raw);
    if (target == Primitive.DOUBLE) {
      return frozenNumber(Double.doubleToRawLongBits(number));
    }
    return Float.isInfinite((float) number) && !Double.isInfinite(number)
        ? unfit()
        : frozenNumber(Float.floatToRawIntBits((float) number));
  }

  private Object frozenNumber(long raw) {
    if (((PrimitiveCodec) to.codec).isOutOfRange(raw)) {
      all.listener.approximated(from, to);
    }
    return to.freezeRaw(raw, all.freezer);
  }

  private Adapter part(int index) {
    if (parts.length == 0) {
      parts =
          IntStream.range(0, from.parts.size())
              .mapToObj(i -> all.between(from.parts.get(i), to.parts.get(i)))
              .toArray(Adapter[]::new);
    }
    return Objects.requireNonNull(parts[index]);
  }

  private int[] places() {
    if (places != null) {
      return places;
    }
    int[] found = NameMatch.members(from.fullLabels(), to.fullLabels());
    parts = new Adapter[from.parts.size()];
    for (int i = 0; i < parts.length; i++) {
      if (found[i] >= 0) {
        Shape target = to.parts.get(found[i]);
        parts[i] = all.between(from.parts.get(i), target);
        if (parts[i] == null) {
          all.listener.retyped(
              to.name() + "." + to.labels().get(found[i]), from.parts.get(i), target);
        }
      }
    }
    places = found;
    return found;
  }

  /** Returns the members as constructed, or for a record zero, empty or null. */
  private @Nullable Object[] defaults() {
    if (defaults == null) {
      long matched = IntStream.range(0, parts.length).filter(i -> parts[i] != null).count();
      Object constructed = matched < to.parts.size() ? to.constructed(all.freezer) : null;
      defaults =
          constructed != null
              ? Node.partsOf(constructed)
              : to.parts.stream().map(this::blank).toArray();
    }
    return defaults;
  }

  private @Nullable Object blank(Shape shape) {
    if (shape.isPrimitiveArray()) {
      return shape.freezeRaws(0, () -> 0, all.freezer);
    } else if (shape.wireKind == SchemaType.Kind.OPTIONAL) {
      return ((StructCodec) shape.codec).node(new Object[1]);
    } else if (shape.codec instanceof PrimitiveCodec primitive) {
      return shape.isNullable() ? null : primitive.codeOf(0);
    }
    return shape.codec instanceof SequenceCodec
        ? Node.EMPTY
        : shape.kind() == Kind.STRING ? shape.freeze("", all.freezer) : null;
  }

  private Object unknown(int place) {
    all.listener.unknown(from.name() + "." + from.labels().get(place));
    return LOST;
  }

  private Object unfit() {
    all.listener.unfit(from, to);
    return LOST;
  }
}
