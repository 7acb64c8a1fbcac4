package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.value.ForeignTypes;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.Shape.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One level of a type as a file describes it: by kinds and names, with nothing of how it travels. A
 * type may contain itself, so it is stored as a table in which parts are named by their place.
 */
record StoredType(Kind kind, boolean nullable, String name, List<String> labels) {
  /** Reads what {@link #write} wrote. */
  static Shape read(BitReader in) {
    List<StoredType> table = Catalog.readList(in, () -> readLevel(in));
    if (table.isEmpty()) {
      throw new MalformedDataException("a type is empty");
    }
    List<SchemaType> types = table.stream().map(type -> type.withParts(in, table)).toList();
    return ForeignTypes.shapesOf(types, null).get(0);
  }

  /** Writes a type and all that it contains. */
  static void write(BitWriter out, Shape shape) {
    List<Shape> table = new ArrayList<>(List.of(shape));
    for (int i = 0; i < table.size(); i++) {
      table.get(i).parts().stream()
          .filter(part -> !table.contains(part))
          .forEachOrdered(table::add);
    }
    ByteFormat.writeNumber(out, table.size());
    for (Shape type : table) {
      ByteFormat.writeText(out, textOf(type.kind()));
      ByteFormat.writeFlag(out, type.isNullable());
      ByteFormat.writeText(out, type.fullName().text());
      ByteFormat.writeNumber(out, type.labels().size());
      type.fullLabels().forEach(label -> ByteFormat.writeText(out, label.text()));
    }
    for (Shape type : table) {
      type.parts().forEach(part -> ByteFormat.writeNumber(out, table.indexOf(part)));
    }
  }

  private static StoredType readLevel(BitReader in) {
    Kind kind = kindNamed(ByteFormat.readText(in));
    boolean nullable = ByteFormat.readFlag(in);
    // Its flag makes every value take a byte, which is what bounds a collection's count.
    if (!nullable && kind.compareTo(Kind.DOUBLE) > 0) {
      throw new MalformedDataException("a " + textOf(kind) + " is not nullable");
    }
    return new StoredType(
        kind,
        nullable,
        ByteFormat.readText(in),
        Catalog.readList(in, () -> ByteFormat.readText(in)));
  }

  private SchemaType withParts(BitReader in, List<StoredType> table) {
    int count =
        switch (kind) {
          case STRUCT, SEALED -> labels.size();
          case LIST -> 1;
          case MAP, NUMBERED -> 2;
          default -> 0;
        };
    List<Integer> parts = new ArrayList<>();
    while (parts.size() < count) {
      parts.add(ByteFormat.readIndex(in, table.size(), "a type's part"));
    }
    if (kind == Kind.NUMBERED) {
      StoredType id = table.get(parts.remove(0));
      if (id.kind != Kind.LONG || id.nullable) {
        throw new MalformedDataException("the ids of a list are no numbers");
      }
    }
    SchemaType.Kind described =
        switch (kind) {
          case CUSTOM -> SchemaType.Kind.SERIALIZED;
          case NUMBERED -> SchemaType.Kind.REPLICATED_LIST;
          case LIST ->
              table.get(parts.get(0)).nullable
                  ? SchemaType.Kind.LIST
                  : SchemaType.Kind.PRIMITIVE_ARRAY;
          default -> SchemaType.Kind.valueOf(kind.name());
        };
    return new SchemaType(described, nullable, null, name, labels, parts);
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
