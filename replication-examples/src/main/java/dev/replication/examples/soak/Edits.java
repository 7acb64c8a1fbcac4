package dev.replication.examples.soak;

import dev.replication.NetObject;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actions that write to one thing. {@code fresh} is a number never used before. */
final class Edits {
  private static final int MAX_ELEMENTS = 12;
  private static final int MAX_PARTS = 5;

  /** Wider than the cull distance, so that things come and go. */
  private static final int WORLD_SIZE = 24_000;

  private Edits() {}

  static void write(Thing thing, int choice, int fresh) {
    switch (choice % 5) {
      case 0 -> thing.score = fresh;
      case 1 -> thing.secret = fresh;
      case 2 -> thing.rumour = fresh;
      case 3 -> thing.vault.code = fresh;
      default -> {
        thing.pushed = fresh;
        thing.markDirty();
      }
    }
  }

  static void move(Thing thing, int other, int choice) {
    if (choice % 4 == 0) {
      thing.setLocation(other * 241 % WORLD_SIZE, choice * 263 % WORLD_SIZE, 0);
    } else {
      Vec3 at = thing.location();
      thing.setLocation(at.x() + other % 41 - 20, at.y() + choice % 41 - 20, 0);
    }
  }

  static void editCollection(Thing thing, int place, int choice, int fresh) {
    Thing.Item item = new Thing.Item("item " + fresh % 7, fresh);
    switch (choice % 4) {
      case 0 -> edit(thing.bag, place, choice / 4, item);
      case 1 -> edit(thing.queue, place, choice / 4, fresh);
      case 2 -> edit(thing.notes, place, choice / 4, "note " + fresh);
      default -> edit(thing.slots, place, choice / 4, item);
    }
  }

  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  static void refer(Thing thing, @Nullable Thing referent, int place, int choice) {
    if (choice % 2 == 0) {
      thing.target = referent;
    } else {
      edit(thing.friends, place, choice / 2, referent);
    }
  }

  static void editParts(Thing thing, int place, int choice, int fresh) {
    List<Part> parts = partsOf(thing);
    Part part = parts.get(place % parts.size());
    if (choice % 4 == 0 && parts.size() < MAX_PARTS) {
      NetObject parent = choice % 8 == 0 ? part : thing;
      parent.addComponent(new Part()).charge = fresh;
    } else if (choice % 4 == 1 && part != thing.core) {
      Stream.concat(Stream.of(thing), parts.stream())
          .filter(parent -> parent.netComponents(Part.class).contains(part))
          .findFirst()
          .ifPresent(parent -> parent.removeComponent(part));
    } else {
      part.charge = fresh;
    }
  }

  static void writeLarge(Thing thing, int choice, int fresh) {
    thing.scroll = choice % 2 == 1 ? "" : (fresh % 1_000 + " é ").repeat(100 + choice);
  }

  private static List<Part> partsOf(NetObject parent) {
    List<Part> parts = new ArrayList<>();
    for (Part part : parent.netComponents(Part.class)) {
      parts.add(part);
      parts.addAll(partsOf(part));
    }
    return parts;
  }

  private static <E extends @Nullable Object> void edit(
      List<E> list, int place, int choice, E element) {
    if (list.isEmpty() || (choice % 8 < 4 && list.size() < MAX_ELEMENTS)) {
      list.add(place % (list.size() + 1), element);
    } else if (choice % 32 == 7) {
      list.clear();
    } else if (choice % 32 == 15) {
      Collections.rotate(list, place);
    } else if (choice % 2 == 0) {
      list.remove(place % list.size());
    } else {
      list.set(place % list.size(), element);
    }
  }

  private static <V> void edit(Map<Integer, V> map, int place, int choice, V value) {
    if (choice % 32 == 7) {
      map.clear();
    } else if (choice % 3 == 2) {
      map.remove(place % MAX_ELEMENTS);
    } else {
      map.put(place % MAX_ELEMENTS, value);
    }
  }
}
