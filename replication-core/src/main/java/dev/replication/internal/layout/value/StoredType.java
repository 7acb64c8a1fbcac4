package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.ByteFormat;
import dev.replication.internal.bits.MalformedDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A type as a file describes it: by kinds and names, with nothing of how it travels. A type may
 * contain itself, so it is stored as a table in which parts are named by their place.
 */
public final class StoredType {
  /** The kinds. A file names them as text, so their order here means nothing. */
  enum Kind {
    BOOLEAN(0),
    BYTE(0),
    SHORT(0),
    CHAR(0),
    INT(0),
    LONG(0),
    FLOAT(0),
    DOUBLE(0),
    STRING(0),
    UUID(0),
    REFERENCE(0),
    CUSTOM(0),
    ENUM(0),
    LIST(1),
    MAP(2),
    NUMBERED(2),
    STRUCT(-1),
    SEALED(-1);

    /** How many parts such a type has, or -1 for one to each label. */
    private final int partCount;

    Kind(int partCount) {
      this.partCount = partCount;
    }

    String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final Kind kind;
  final boolean nullable;

  /** The simple name of an enum, a struct, a sealed type or a type with a serializer. */
  final String name;

  /** The names of the constants, members or variants. */
  final List<String> labels;

  final List<StoredType> parts = new ArrayList<>();

  StoredType(Kind kind, boolean nullable, String name, List<String> labels) {
    this.kind = kind;
    this.nullable = nullable;
    this.name = name;
    this.labels = labels;
  }

  /** Reads what {@link #write} wrote. */
  public static StoredType read(BitReader in) {
    int count = ByteFormat.readCount(in);
    List<StoredType> table = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Kind kind = kindNamed(ByteFormat.readText(in));
      boolean nullable = ByteFormat.readFlag(in);
      String name = ByteFormat.readText(in);
      List<String> labels = new ArrayList<>();
      for (int left = ByteFormat.readCount(in); left > 0; left--) {
        labels.add(ByteFormat.readText(in));
      }
      // Its flag makes every value take a byte, which is what bounds a collection's count.
      if (kind == Kind.STRUCT && !nullable) {
        throw new MalformedDataException("a struct is not nullable");
      }
      table.add(new StoredType(kind, nullable, name, labels));
    }
    for (StoredType type : table) {
      int partCount = type.kind.partCount < 0 ? type.labels.size() : type.kind.partCount;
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
  public void write(BitWriter out) {
    List<StoredType> table = new ArrayList<>(List.of(this));
    for (int i = 0; i < table.size(); i++) {
      table.get(i).parts.stream().filter(part -> !table.contains(part)).forEachOrdered(table::add);
    }
    ByteFormat.writeNumber(out, table.size());
    for (StoredType type : table) {
      ByteFormat.writeText(out, type.kind.text());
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
  public boolean fits(StoredType current) {
    if (kind != current.kind || (kind == Kind.CUSTOM && !name.equals(current.name))) {
      return false;
    }
    for (int i = 0; i < kind.partCount; i++) {
      if (!parts.get(i).fits(current.parts.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Says, for people, that a member of this type is skipped because it now has another. */
  public String explainChange(String member, StoredType current) {
    return ("%s was recorded as %s and is now %s, so its recorded values are skipped. Restore the"
            + " type to get them, or rename it to silence this.")
        .formatted(member, describe(3), current.describe(3));
  }

  private String describe(int levels) {
    if (kind.partCount > 0 && levels > 0) {
      return (kind == Kind.NUMBERED ? "ReplicatedList" : kind.text())
          + " of "
          + (kind == Kind.MAP ? parts.get(0).describe(levels - 1) + " to " : "")
          + parts.get(parts.size() - 1).describe(levels - 1);
    }
    return name.isEmpty() ? kind.text() : kind.text() + " " + name;
  }

  private static Kind kindNamed(String text) {
    for (Kind kind : Kind.values()) {
      if (kind.text().equals(text)) {
        return kind;
      }
    }
    throw new MalformedDataException("a type is of an unknown kind");
  }
}
