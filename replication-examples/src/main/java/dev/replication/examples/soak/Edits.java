package dev.replication.examples.soak;

import dev.replication.NetObject;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actions that write to one thing. {@code fresh} is a number never used before. */
final class Edits {
  private static final int MAX_ELEMENTS = 12;
  private static final int MAX_PARTS = 5;

  /** Wider than the cull distance, so that things come and go. */
  private static final int WORLD_SIZE = 24_000;

  /** In hundredths: around 2^31, 2^40, 2^50 and 2^53, and so near 2^63 that a difference wraps. */
  private static final double[] HUGE = {21_474_836, 1.1e10, 1.1259e13, 9.0072e13, 8e16};

  private static final long[] LONGS = {
    0, -1, 1L << 31, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE
  };
  private static final double[] DOUBLES = {
    0, -0.0, 0.1, Double.NaN, Double.MAX_VALUE, Double.NEGATIVE_INFINITY
  };
  private static final Rotator ABOUT_FACE = new Rotator(180, 0, 0);

  private Edits() {}

  static void write(Thing thing, int other, int choice, int fresh) {
    switch (choice % 7) {
      case 0 -> thing.score = fresh;
      case 1 -> thing.secret = fresh;
      case 2 -> thing.rumour = fresh;
      case 3 -> thing.vault.code = fresh;
      case 4 -> thing.wealth = LONGS[other % LONGS.length];
      case 5 -> thing.mass = DOUBLES[other % DOUBLES.length];
      default -> {
        thing.pushed = fresh;
        thing.markDirty();
      }
    }
  }

  /** Makes one of a few changes, each of which the same change takes back. */
  static void repeat(Thing thing, int other, int choice) {
    List<Part> parts = Part.below(thing);
    Part part = parts.get(other % parts.size());
    Vec3 at = thing.location();
    switch (choice % 12) {
      case 0 -> thing.score ^= 1;
      case 1 -> thing.crouched = !thing.crouched;
      case 2 -> part.charge ^= 1;
      case 3 -> part.heat = part.heat == 0 ? Part.MAX_HEAT : 0;
      case 4 -> thing.secret = -thing.secret;
      case 5 -> thing.rumour = -thing.rumour;
      case 6 -> thing.vault.code = -thing.vault.code;
      case 7 -> thing.setLocation(at.x(), at.y(), at.z() == 0 ? 50 : 0);
      case 8 -> thing.setRotation(thing.rotation().yaw() == 0 ? ABOUT_FACE : Rotator.ZERO);
      case 9 -> thing.setVelocity(thing.velocity().x() == 0 ? new Vec3(300, 0, 0) : Vec3.ZERO);
      case 10 -> thing.notes.compute(0, (key, note) -> note == null ? "again" : null);
      default -> {
        thing.pushed ^= 1;
        thing.markDirty();
      }
    }
  }

  static void place(Thing thing, int other, int choice) {
    thing.setLocation(somewhere(other, choice));
  }

  static void move(Thing thing, int other, int choice) {
    double huge = HUGE[other % HUGE.length] * (other / HUGE.length % 2 == 0 ? 1 : -1);
    Vec3 small = new Vec3(other % 41 - 20.003, choice % 41 - 20, 0);
    switch (choice % 20) {
      case 0, 1, 2 -> place(thing, other, choice);
      case 3, 4, 5 -> thing.netTeleport(somewhere(other, choice));
      case 6, 7, 8 -> thing.setRotation(new Rotator(other * 1.37 - 500, choice % 90, other % 7));
      case 9, 10 -> thing.setVelocity(small.times(30));
      case 11 -> thing.setVelocity(Vec3.ZERO);
      case 12 -> thing.setVelocity(new Vec3(huge, 1, -huge));
      case 13 -> thing.setRotation(new Rotator(huge, 0, -huge));
      case 14 -> {
        thing.setLocation(huge, -huge, 0);
        thing.setAlwaysRelevant(true); // Or hardly anyone would see it there.
      }
      default -> thing.setLocation(thing.location().plus(small));
    }
  }

  static void editCollection(Thing thing, int place, int choice, int fresh) {
    Thing.Item item = new Thing.Item("item " + fresh % 7, fresh);
    switch (choice % 5) {
      case 0 -> edit(thing.bag, place, choice / 5, item);
      case 1 -> edit(thing.queue, place, choice / 5, fresh);
      case 2 -> edit(thing.notes, place, choice / 5, "note " + fresh);
      case 3 -> thing.belongings.edit(place, choice / 5, fresh);
      default -> edit(thing.slots, place, choice / 5, item);
    }
  }

  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  static void refer(Thing thing, @Nullable Thing referent, int place, int choice) {
    switch (choice % 3) {
      case 0 -> thing.target = referent;
      case 1 -> thing.belongings.tie(referent, choice / 3);
      default -> edit(thing.friends, place, choice / 3, referent);
    }
  }

  static void editParts(Thing thing, int place, int choice, int fresh) {
    List<Part> parts = Part.below(thing);
    Part part = parts.get(place % parts.size());
    if (choice % 4 == 0) {
      addPart(thing, choice % 8 == 0 ? part : thing, fresh);
    } else if (choice % 4 == 1) {
      removePart(thing, part);
    } else if (choice % 4 == 2) {
      part.charge = fresh;
    } else {
      part.heat = place * Part.MAX_HEAT / Action.RANGE;
    }
  }

  static void addPart(Thing thing, NetObject parent, int fresh) {
    if (Part.below(thing).size() < MAX_PARTS) {
      parent.addComponent(new Part()).charge = fresh;
    }
  }

  static void removePart(Thing thing, Part part) {
    if (part != thing.core) {
      Stream.concat(Stream.of(thing), Part.below(thing).stream())
          .filter(parent -> parent.netComponents(Part.class).contains(part))
          .findFirst()
          .ifPresent(parent -> parent.removeComponent(part));
    }
  }

  static void writeLarge(Thing thing, int other, int choice, int fresh) {
    switch (choice % 6) {
      case 0 -> thing.scroll = (fresh % 1_000 + " é ").repeat(100 + other);
      case 1 -> {
        thing.scroll = "";
        thing.mural = new byte[0];
      }
      case 2 -> {
        thing.mural = noise(fresh, 1_000 + 30 * other);
        thing.setAlwaysRelevant(true); // So that several clients get it at once.
      }
      default -> {
        // One of three bytes, so that a large value too changes back.
        if (thing.mural.length > 0) {
          thing.mural[thing.mural.length / (2 + other % 3)] ^= 1;
        }
      }
    }
  }

  static byte[] noise(int seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  private static Vec3 somewhere(int other, int choice) {
    return new Vec3(other * 241 % WORLD_SIZE, choice * 263 % WORLD_SIZE, 0);
  }

  private static <E extends @Nullable Object> void edit(
      List<E> list, int place, int choice, E element) {
    if (list.isEmpty() || (choice % 8 < 4 && list.size() < MAX_ELEMENTS)) {
      list.add(place % (list.size() + 1), element);
    } else if (choice % 32 == 7) {
      list.clear();
    } else if (choice % 32 == 15) {
      Collections.rotate(list, place);
    } else if (choice % 16 == 5) {
      list.sort(Comparator.comparing(String::valueOf));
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
