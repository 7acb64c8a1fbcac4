package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.Shape.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A type as a file describes it: by kinds and names, with nothing of how it travels. A type may
 * contain itself, so it is stored as a table in which parts are named by their place.
 */
final class StoredType {
  private static final List<Kind> WHOLE_NUMBERS =
      List.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);

  final Kind kind;
  final boolean nullable;

  /** The simple name of an enum, a struct, a sealed type or a type with a serializer. */
  final String name;

  /** The names of the constants, members or variants. */
  final List<String> labels;

  final List<StoredType> parts = new ArrayList<>();

  private StoredType(Kind kind, boolean nullable, String name, List<String> labels) {
    this.kind = kind;
    this.nullable = nullable;
    this.name = name;
    this.labels = labels;
  }

  static StoredType of(Shape shape) {
    return of(shape, new IdentityHashMap<>());
  }

  private static StoredType of(Shape shape, Map<Shape, StoredType> made) {
    StoredType known = made.get(shape);
    if (known != null) {
      return known;
    }
    StoredType type =
        new StoredType(shape.kind(), shape.isNullable(), shape.name(), shape.labels());
    made.put(shape, type);
    shape.parts().forEach(part -> type.parts.add(of(part, made)));
    return type;
  }

  /** Reads what {@link #write} wrote. */
  static StoredType read(BitReader in) {
    int count = ByteFormat.readCount(in);
    List<StoredType> table = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Kind kind = kindNamed(ByteFormat.readText(in));
      boolean nullable = ByteFormat.readFlag(in);
      String name = ByteFormat.readText(in);
      List<String> labels = Catalog.readList(in, () -> ByteFormat.readText(in));
      // Its flag makes every value take a byte, which is what bounds a collection's count.
      if (kind == Kind.STRUCT && !nullable) {
        throw new MalformedDataException("a struct is not nullable");
      }
      table.add(new StoredType(kind, nullable, name, labels));
    }
    for (StoredType type : table) {
      boolean labelled = type.kind == Kind.STRUCT || type.kind == Kind.SEALED;
      int partCount = labelled ? type.labels.size() : type.elementParts();
      for (int i = 0; i < partCount; i++) {
        type.parts.add(table.get(ByteFormat.readIndex(in, count, "a type's part")));
      }
    }
    if (table.isEmpty()) {
      throw new MalformedDataException("a type is empty");
    }
    return table.get(0);
  }

  /** Writes this type and all that it contains. */
  void write(BitWriter out) {
    List<StoredType> table = new ArrayList<>(List.of(this));
    for (int i = 0; i < table.size(); i++) {
      table.get(i).parts.stream().filter(part -> !table.contains(part)).forEachOrdered(table::add);
    }
    ByteFormat.writeNumber(out, table.size());
    for (StoredType type : table) {
      ByteFormat.writeText(out, textOf(type.kind));
      ByteFormat.writeFlag(out, type.nullable);
      ByteFormat.writeText(out, type.name);
      ByteFormat.writeNumber(out, type.labels.size());
      type.labels.forEach(label -> ByteFormat.writeText(out, label));
    }
    for (StoredType type : table) {
      type.parts.forEach(part -> ByteFormat.writeNumber(out, table.indexOf(part)));
    }
  }

  /** Returns whether values of this type can become values of another; members aside. */
  boolean fits(Shape current) {
    if (widensTo(current.kind())) {
      return true;
    }
    if (kind != current.kind() || (kind == Kind.CUSTOM && !name.equals(current.name()))) {
      return false;
    }
    for (int i = 0; i < elementParts(); i++) {
      if (!parts.get(i).fits(current.parts().get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Says, for people, that a member of this type is skipped because it now has another. */
  String explainChange(String member, Shape current) {
    return ("%s was recorded as %s and is now %s, so its recorded values are skipped. Restore the"
            + " type to get them, or rename it to silence this.")
        .formatted(member, describe(3), of(current).describe(3));
  }

  private boolean widensTo(Kind current) {
    int place = WHOLE_NUMBERS.indexOf(kind);
    return place >= 0
        ? place < WHOLE_NUMBERS.indexOf(current)
        : kind == Kind.FLOAT && current == Kind.DOUBLE;
  }

  private String describe(int levels) {
    if (elementParts() > 0 && levels > 0) {
      return (kind == Kind.NUMBERED ? "ReplicatedList" : textOf(kind))
          + " of "
          + (kind == Kind.MAP ? parts.get(0).describe(levels - 1) + " to " : "")
          + parts.get(parts.size() - 1).describe(levels - 1);
    }
    return name.isEmpty() ? textOf(kind) : textOf(kind) + " " + name;
  }

  /** Returns how many types describe the elements of a collection, or 0 for any other kind. */
  private int elementParts() {
    return switch (kind) {
      case LIST -> 1;
      case MAP, NUMBERED -> 2;
      default -> 0;
    };
  }

  private static String textOf(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static Kind kindNamed(String text) {
    for (Kind kind : Kind.values()) {
      if (textOf(kind).equals(text)) {
        return kind;
      }
    }
    throw new MalformedDataException("a type is of an unknown kind");
  }
}
