package dev.replication.internal.layout.value;

import dev.replication.Quantize;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A struct with a member of every kind, and a way to change any of them at random. */
final class Everything {
  enum Suit {
    CLUBS,
    HEARTS {},
    SPADES
  }

  sealed interface Tree<T> {}

  record Leaf<T>(T value) implements Tree<T> {}

  record Fork<U>(Tree<U> left, Tree<U> right) implements Tree<U> {}

  enum Stump implements Tree<String> {
    INSTANCE
  }

  record Nothing() {}

  static class Box<T> {
    T content;
  }

  static final class Slot extends Box<String> {
    int count;
  }

  boolean flag;
  byte tiny;
  short small;
  char letter;
  int number;
  long large;
  float single;
  double real;
  Integer boxed;
  String text;
  Suit suit;
  UUID id;
  Vec3 place;
  Rotator facing;
  Tree<String> tree;
  Everything next;
  boolean[] flags;
  byte[] bytes;
  short[] shorts;
  char[] chars;
  int[][] grid;
  long[] longs;
  float[] floats;
  double[] doubles;
  String[] names;

  @Quantize(min = -5, max = 5)
  int[] levels;

  final Slot hand = new Slot();
  final List<Slot> bag = new ArrayList<>();
  final List<Nothing> nothings = new ArrayList<>();
  final Set<Long> seen = new LinkedHashSet<>();
  final Map<String, List<Integer>> scores = new LinkedHashMap<>();
  final ReplicatedList<String> log = new ReplicatedList<>();
  final ReplicatedMap<Integer, Vec3> marks = new ReplicatedMap<>();
  TreeMap<Integer, Character> sorted;
  EnumMap<Suit, Boolean> trumps;
  EnumSet<Suit> suits;
  ArrayDeque<Short> queue;

  void change(Random random) {
    int few = random.nextInt(6);
    switch (random.nextInt(22)) {
      case 0 -> {
        flag = random.nextBoolean();
        tiny = (byte) random.nextInt();
        small = (short) random.nextInt();
        letter = (char) random.nextInt();
      }
      case 1 -> {
        number = random.nextInt() >> random.nextInt(32);
        large = random.nextLong() >> random.nextInt(64);
        single = random.nextFloat();
        real = random.nextGaussian();
      }
      case 2 -> {
        boxed = maybe(random, random.nextInt());
        text = text(random);
        suit = maybe(random, Suit.values()[few % 3]);
        id = maybe(random, new UUID(random.nextLong(), random.nextLong()));
      }
      case 3 -> {
        place = maybe(random, new Vec3(few, 2, random.nextDouble()));
        facing = maybe(random, new Rotator(random.nextDouble(), few, 0));
      }
      case 4 -> tree = tree(random, few);
      case 5 -> {
        next = maybe(random, next == null ? new Everything() : next);
        if (next != null) {
          next.change(random);
        }
      }
      case 6 -> {
        flags = maybe(random, Arrays.copyOf(new boolean[] {true, random.nextBoolean()}, few));
        shorts = maybe(random, Arrays.copyOf(new short[] {-1, small}, few));
        chars = maybe(random, Arrays.copyOf(new char[] {letter, 'a'}, few));
        floats = maybe(random, Arrays.copyOf(new float[] {single, -0f}, few));
      }
      case 7 -> {
        bytes = Arrays.copyOf(bytes == null ? new byte[0] : bytes, 40 + few);
        bytes[random.nextInt(40)] = (byte) random.nextInt();
      }
      case 8 -> grid = new int[][] {random.ints(few).toArray(), null, {1, 2, 3, 4, 5, 6, few}};
      case 9 -> {
        longs = maybe(random, random.longs(few).toArray());
        doubles = maybe(random, random.doubles(few).toArray());
        levels = maybe(random, random.ints(few * 5L, -5, 6).toArray());
      }
      case 10 -> names = Stream.generate(() -> text(random)).limit(few).toArray(String[]::new);
      case 11 -> hand.content = text(random);
      case 12 -> edit(random, bag, maybe(random, new Slot()));
      case 13 -> bag.stream().filter(Objects::nonNull).limit(few).forEach(slot -> slot.count++);
      case 14 -> edit(random, nothings, maybe(random, new Nothing()));
      case 15 -> {
        seen.remove(random.nextLong(6));
        seen.add(maybe(random, (long) few));
      }
      case 16 -> edit(random, scores.computeIfAbsent("k" + few, key -> new ArrayList<>()), number);
      case 17 -> scores.remove("k" + few);
      case 18 -> edit(random, log, text(random));
      case 19 -> {
        marks.remove(random.nextInt(6));
        marks.put(few, place);
      }
      case 20 -> {
        sorted = maybe(random, new TreeMap<>(Map.of(few, 'a', -1, letter)));
        trumps = maybe(random, new EnumMap<>(Map.of(Suit.values()[few % 3], flag)));
      }
      default -> {
        suits = maybe(random, EnumSet.of(Suit.values()[few % 3]));
        queue = maybe(random, new ArrayDeque<>(List.of(small, (short) few)));
      }
    }
  }

  /** Inserts, replaces or removes one element. */
  static <E> void edit(Random random, List<E> list, E element) {
    switch (list.isEmpty() ? 0 : random.nextInt(4)) {
      case 0, 1 -> list.add(random.nextInt(list.size() + 1), element);
      case 2 -> list.set(random.nextInt(list.size()), element);
      default -> list.remove(random.nextInt(list.size()));
    }
  }

  private static Tree<String> tree(Random random, int depth) {
    if (depth == 0) {
      return random.nextBoolean() ? Stump.INSTANCE : maybe(random, new Leaf<>(text(random)));
    }
    return new Fork<>(tree(random, depth - 1), tree(random, random.nextInt(depth)));
  }

  /** Any chars at all, so unpaired surrogates too. */
  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(5); i > 0; i--) {
      text.append((char) (random.nextBoolean() ? random.nextInt() : 0xd800 + random.nextInt(2048)));
    }
    return maybe(random, text.toString());
  }

  private static <V> V maybe(Random random, V value) {
    return random.nextInt(5) == 0 ? null : value;
  }
}
