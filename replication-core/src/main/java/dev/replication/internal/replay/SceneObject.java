package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor or component in a {@link Scene}, with each field's last value, still encoded. */
final class SceneObject {
  /**
   * How a client finds or makes a component.
   *
   * @param visible false for a default component that can only be referred to
   */
  record Place(
      long parentGuid, boolean isDefault, boolean visible, @Nullable String name, int ordinal) {
    static Place read(BitReader in) {
      long parentGuid = ByteFormat.readNumber(in);
      boolean isDefault = ByteFormat.readFlag(in);
      boolean visible = ByteFormat.readFlag(in);
      return new Place(
          parentGuid, isDefault, visible, readName(in), (int) ByteFormat.readSigned(in));
    }

    void write(BitWriter out) {
      ByteFormat.writeNumber(out, parentGuid);
      ByteFormat.writeFlag(out, isDefault);
      ByteFormat.writeFlag(out, visible);
      writeName(out, name);
      ByteFormat.writeSigned(out, ordinal);
    }
  }

  /** A default component that the server has removed, and that a player's constructor will add. */
  record Removed(int classIndex, @Nullable String name, int ordinal) {
    static Removed read(BitReader in, int classCount) {
      return new Removed(
          ByteFormat.readIndex(in, classCount, "a class"),
          readName(in),
          (int) ByteFormat.readSigned(in));
    }

    void write(BitWriter out, long parentGuid) {
      Entry.begin(out, Entry.DEFAULT_REMOVED, parentGuid);
      ByteFormat.writeNumber(out, classIndex);
      writeName(out, name);
      ByteFormat.writeSigned(out, ordinal);
    }
  }

  final long guid;
  final int classIndex;
  final byte[] @Nullable [] fields;
  final List<SceneObject> children = new ArrayList<>(0);
  final List<Removed> removed = new ArrayList<>(0);

  /** Null for an actor. */
  @Nullable Place place;

  SceneObject(long guid, int classIndex, int fieldCount) {
    this.guid = guid;
    this.classIndex = classIndex;
    fields = new byte[fieldCount][];
  }

  static void describe(BitWriter out, long guid, int classIndex, @Nullable Place place) {
    Entry.begin(out, place == null ? Entry.ACTOR : Entry.COMPONENT, guid);
    ByteFormat.writeNumber(out, classIndex);
    if (place != null) {
      place.write(out);
    }
  }

  /** Returns this and its components at every depth, parents first. */
  List<SceneObject> withComponents() {
    List<SceneObject> tree = new ArrayList<>(List.of(this));
    for (int i = 0; i < tree.size(); i++) {
      tree.addAll(tree.get(i).children);
    }
    return tree;
  }

  void write(BitWriter out) {
    describe(out, guid, classIndex, place);
    Entry.begin(out, Entry.FIELDS, guid);
    for (int field = 0; field < fields.length; field++) {
      byte[] value = fields[field];
      if (value != null) {
        Entry.writeField(out, field, value, value.length);
      }
    }
    Entry.endFields(out);
    removed.forEach(component -> component.write(out, guid));
  }

  private static @Nullable String readName(BitReader in) {
    return ByteFormat.readFlag(in) ? ByteFormat.readText(in) : null;
  }

  private static void writeName(BitWriter out, @Nullable String name) {
    ByteFormat.writeFlag(out, name != null);
    if (name != null) {
      ByteFormat.writeText(out, name);
    }
  }
}
