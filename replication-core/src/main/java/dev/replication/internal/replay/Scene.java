package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recorded world at one moment, as plain data that needs none of the game's classes. A frame
 * changes it, and a keyframe is the frame that makes it out of nothing.
 */
final class Scene {
  /** Hears of each entry, once the scene reflects it. */
  interface Observer {
    Observer NOBODY = new Observer() {};

    default void described(SceneObject object) {}

    default void lacks(SceneObject object, SceneObject.Removed component) {}

    default void changed(SceneObject object, int field, byte[] value) {}

    default void called(long guid, int call, byte[] arguments) {}

    /** The code is that of the entry. */
    default void removed(SceneObject object, int code) {}

    default void memberGone(long guid) {}

    default void levelsOrMapChanged() {}
  }

  /** Parents come before their components. */
  final Long2ObjectLinkedOpenHashMap<SceneObject> objects = new Long2ObjectLinkedOpenHashMap<>();

  final List<SceneLevel> levels = new ArrayList<>();
  String map = "";

  /** Counts the bytes of the values that patches have made. */
  long rebuiltBytes;

  private final Catalog catalog;

  Scene(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Applies entries up to the end of the input. */
  void apply(BitReader in, Observer observer) {
    while (in.remainingBits() > 0) {
      int code = ByteFormat.readIndex(in, Integer.MAX_VALUE, "an entry's code");
      long guid = ByteFormat.readNumber(in);
      if (guid <= 0 && code != Entry.MAP) {
        throw new MalformedDataException("a guid is not positive");
      }
      switch (code) {
        case Entry.ACTOR, Entry.COMPONENT -> observer.described(describe(in, code, guid));
        case Entry.FIELDS -> readFields(in, require(guid), observer);
        case Entry.FIELD_CHANGED -> readChange(in, require(guid), observer);
        case Entry.DEFAULT_REMOVED -> {
          SceneObject.Removed component = SceneObject.Removed.read(in, catalog.classes().size());
          require(guid).removed.add(component);
          observer.lacks(require(guid), component);
        }
        case Entry.CALL ->
            observer.called(
                guid,
                ByteFormat.readIndex(in, catalog.calls().size(), "a call"),
                ByteFormat.readBytes(in));
        case Entry.LEFT, Entry.DESTROYED, Entry.TORN_OFF -> remove(guid, code, observer);
        case Entry.LEVEL_MEMBER_GONE -> {
          SceneLevel level = levelOf(guid);
          if (level != null) {
            level.gone().add(guid);
            observer.memberGone(guid);
          }
        }
        default -> {
          changeSetting(in, code, guid);
          observer.levelsOrMapChanged();
        }
      }
    }
  }

  void writeKeyframe(BitWriter out) {
    Entry.writeMap(out, map);
    levels.forEach(level -> level.write(out));
    objects.values().forEach(object -> object.write(out));
  }

  @Nullable SceneLevel levelOf(long guid) {
    for (SceneLevel level : levels) {
      if (level.contains(guid)) {
        return level;
      }
    }
    return null;
  }

  /** Returns the latest load, since for part of a frame the one before may still be there. */
  @Nullable SceneLevel levelNamed(String name) {
    for (int i = levels.size() - 1; i >= 0; i--) {
      if (levels.get(i).name().equals(name)) {
        return levels.get(i);
      }
    }
    return null;
  }

  private void changeSetting(BitReader in, int code, long guid) {
    switch (code) {
      case Entry.LEVEL_LOADED -> levels.add(SceneLevel.read(in, guid));
      case Entry.LEVEL_UNLOADED -> levels.removeIf(level -> level.firstGuid() == guid);
      case Entry.MAP -> map = ByteFormat.readText(in);
      default -> throw new MalformedDataException("an entry has the unknown code " + code);
    }
  }

  private SceneObject describe(BitReader in, int code, long guid) {
    int classIndex = ByteFormat.readIndex(in, catalog.classes().size(), "a class");
    SceneObject.Place place = code == Entry.COMPONENT ? SceneObject.Place.read(in) : null;
    SceneObject object = objects.get(guid);
    if (object == null) {
      int declared = catalog.classes().get(classIndex).fields().size();
      object = new SceneObject(guid, classIndex, Catalog.FIRST_DECLARED_FIELD + declared);
      if (place != null) {
        require(place.parentGuid()).children.add(object);
      }
      objects.put(guid, object);
    } else if (place == null
        || object.place == null
        || object.place.parentGuid() != place.parentGuid()) {
      throw new MalformedDataException("two objects have one guid");
    }
    object.place = place;
    return object;
  }

  private static void readFields(BitReader in, SceneObject object, Observer observer) {
    int field;
    while ((field = ByteFormat.readIndex(in, object.fields.length + 1, "a field") - 1) >= 0) {
      byte[] value = ByteFormat.readBytes(in);
      object.fields[field] = value;
      observer.changed(object, field, value);
    }
  }

  private void readChange(BitReader in, SceneObject object, Observer observer) {
    int field = ByteFormat.readIndex(in, object.fields.length, "a field");
    byte[] old = object.fields[field];
    if (old == null) {
      throw new MalformedDataException("a field changes before it has a value");
    }
    byte[] value = Patch.apply(in, old);
    rebuiltBytes += value.length;
    object.fields[field] = value;
    observer.changed(object, field, value);
  }

  private void remove(long guid, int code, Observer observer) {
    SceneObject object = objects.get(guid);
    if (object == null) {
      return; // It went with its parent.
    }
    SceneObject.Place place = object.place;
    if (place != null) {
      SceneObject parent = require(place.parentGuid());
      parent.children.remove(object);
      if (place.isDefault()) {
        parent.removed.add(
            new SceneObject.Removed(object.classIndex, place.name(), place.ordinal()));
      }
    }
    object.withComponents().forEach(gone -> objects.remove(gone.guid));
    observer.removed(object, code);
  }

  private SceneObject require(long guid) {
    SceneObject object = objects.get(guid);
    if (object == null) {
      throw new MalformedDataException("an entry names an object that is not there");
    }
    return object;
  }
}
