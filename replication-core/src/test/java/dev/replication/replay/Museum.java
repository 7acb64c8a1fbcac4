package dev.replication.replay;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.MulticastRpc;
import dev.replication.NetDeltaSerializer;
import dev.replication.NetInput;
import dev.replication.NetOutput;
import dev.replication.NetSerializer;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The game in the {@code museum-*.replay} files: every built-in type, every method of {@link
 * NetOutput}, components, levels, calls and a predicted pawn. The files depend on its names and
 * values, so do not change it.
 */
@SuppressWarnings({"JdkObsolete", "NonApiType"}) // The declared types are the subject.
final class Museum {
  static final int FRAMES = 260;

  /** The frames in which the cabinet's next edition and the script's other events come. */
  static final int FIRST_CHANGE = 10;

  static final int SECOND_CHANGE = 240;

  static final NetTypes TYPES =
      NetTypes.builder()
          .add(Cabinet.class)
          .add(Visitor.class)
          .add(Statue.class)
          .add(Lamp.class)
          .add(Bulb.class)
          .add(Prediction.class)
          .serializer(Label.class, new LabelSerializer())
          .serializer(Odometer.class, new OdometerSerializer())
          .build();

  enum Era {
    STONE,
    BRONZE,
    IRON
  }

  sealed interface Find {}

  record Coin(int year, Era era) implements Find {}

  record Hoard(List<Find> finds) implements Find {}

  record Dust() implements Find {}

  record Pair<A, B>(A first, B second) {}

  record Loan(@Nullable Actor to, @Quantize(min = 0, max = 10, step = 0.5) float years) {}

  static class Frame {
    int width;
  }

  static class Painting extends Frame {
    String title = "";
    @Nullable Painting beneath;
  }

  /** Its serializer uses every method of {@link NetOutput}. */
  record Label(
      boolean lit,
      long fiveBits,
      long allBits,
      List<Integer> ints,
      List<Long> longs,
      float tilt,
      double mass,
      String text,
      List<Byte> code) {}

  record Odometer(long total) {}

  record Step(double speed) {}

  static class Bulb extends ActorComponent {
    @Replicated int watts;
  }

  static class Lamp extends ActorComponent {
    @Replicated String colour = "";
    final Bulb bulb = addComponent(new Bulb());
    final List<Integer> flickers = new ArrayList<>();

    @MulticastRpc
    void flicker(int times) {
      flickers.add(times);
    }
  }

  static class Statue extends Actor {
    @Replicated int cracks;
    final Lamp lamp = addComponent(new Lamp());
  }

  static class Visitor extends Pawn {
    final Prediction<Step> steps = addComponent(new Prediction<>(Step.class, this::step));
    @Replicated int stepsTaken;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int wallet;

    @Replicated(condition = RepCondition.REPLAY_ONLY)
    int seat;

    @Replicated(condition = RepCondition.SKIP_REPLAY)
    int ticket;

    @Replicated(condition = RepCondition.INITIAL_ONLY)
    int arrival;

    Visitor() {
      steps.whenIdle(last -> null); // It counts its steps.
    }

    void step(Step step, double seconds) {
      stepsTaken++;
      setRotation(new Rotator(stepsTaken * 1.25, -10.015625, 0.5));
      setVelocity(new Vec3(step.speed(), 0, -0.125));
      setLocation(location().plus(new Vec3(step.speed() * seconds, 0, 0)));
    }
  }

  static class Cabinet extends Actor {
    @Replicated boolean aBoolean;
    @Replicated byte aByte;
    @Replicated short aShort;
    @Replicated char aChar;
    @Replicated int anInt;
    @Replicated long aLong;
    @Replicated float aFloat;
    @Replicated double aDouble;

    @Replicated(push = true)
    int pushed;

    @Replicated
    @Quantize(min = -100, max = 100, step = 5)
    int roundedInt;

    @Replicated
    @Quantize(min = 0, max = 8, step = 0.125)
    float roundedFloat;

    @Replicated
    @Quantize(min = -4, max = 4, step = 0.25)
    double[] roundedArray = {};

    @Replicated
    @Quantize(min = 0, max = 4, step = 0.5)
    Map<String, Double> roundedValues = Map.of();

    @Replicated @Nullable Boolean boxedBoolean;
    @Replicated @Nullable Byte boxedByte;
    @Replicated @Nullable Short boxedShort;
    @Replicated @Nullable Character boxedChar;
    @Replicated @Nullable Integer boxedInt;
    @Replicated @Nullable Long boxedLong;
    @Replicated @Nullable Float boxedFloat;
    @Replicated @Nullable Double boxedDouble;

    @Replicated @Nullable String string;
    @Replicated @Nullable UUID uuid;
    @Replicated @Nullable Era era;
    @Replicated @Nullable Vec3 vector;
    @Replicated @Nullable Rotator rotator;
    @Replicated @Nullable Find find;
    @Replicated @Nullable Pair<String, List<Era>> pair;
    @Replicated @Nullable Painting painting;
    @Replicated @Nullable Label label;
    @Replicated @Nullable Odometer odometer;
    @Replicated List<Label> labels = List.of();

    @Replicated boolean[] booleans = {};
    @Replicated byte[] bytes = {};
    @Replicated short[] shorts = {};
    @Replicated char[] chars = {};
    @Replicated int[] ints = {};
    @Replicated long[] longs = {};
    @Replicated float[] floats = {};
    @Replicated double[] doubles = {};
    @Replicated int[][] grid = {};
    @Replicated @Nullable String[] strings = {};

    @Replicated List<@Nullable Integer> list = List.of();
    @Replicated List<String> longList = List.of();
    @Replicated ArrayList<Find> arrayList = new ArrayList<>();
    @Replicated LinkedList<String> linkedList = new LinkedList<>();
    @Replicated Collection<Long> collection = List.of();
    @Replicated Queue<Era> queue = new ArrayDeque<>();
    @Replicated Deque<Short> deque = new ArrayDeque<>();
    @Replicated ArrayDeque<Character> arrayDeque = new ArrayDeque<>();
    @Replicated Set<String> set = Set.of();
    @Replicated HashSet<Integer> hashSet = new HashSet<>();
    @Replicated LinkedHashSet<Coin> linkedSet = new LinkedHashSet<>();
    @Replicated SortedSet<String> sortedSet = new TreeSet<>();
    @Replicated NavigableSet<Integer> navigableSet = new TreeSet<>();
    @Replicated TreeSet<Era> treeSet = new TreeSet<>();
    @Replicated EnumSet<Era> enumSet = EnumSet.noneOf(Era.class);
    @Replicated Map<Coin, List<String>> map = Map.of();
    @Replicated HashMap<String, Integer> hashMap = new HashMap<>();
    @Replicated LinkedHashMap<Integer, @Nullable Era> linkedMap = new LinkedHashMap<>();
    @Replicated SortedMap<String, Vec3> sortedMap = new TreeMap<>();
    @Replicated NavigableMap<Long, Boolean> navigableMap = new TreeMap<>();
    @Replicated TreeMap<Integer, String> treeMap = new TreeMap<>();
    @Replicated EnumMap<Era, Find> enumMap = new EnumMap<>(Era.class);
    @Replicated final ReplicatedList<Coin> replicatedList = new ReplicatedList<>();
    @Replicated final ReplicatedMap<String, Coin> replicatedMap = new ReplicatedMap<>();

    @Replicated @Nullable Visitor admirer;
    @Replicated @Nullable Bulb spare;
    @Replicated List<Loan> loans = List.of();
    @Replicated Map<Actor, Integer> looks = Map.of();

    final Lamp left = addComponent(new Lamp());
    final Lamp right = addComponent(new Lamp());
    final Lamp top = addComponent("top", new Lamp());
    final List<List<Object>> heard = new ArrayList<>();

    @MulticastRpc
    void ring() {
      heard.add(List.of());
    }

    @MulticastRpc(reliable = true)
    void announce(String text, long number, Find found, Label sign, Actor guest, List<Era> eras) {
      heard.add(List.of(text, number, found, sign, guest, eras));
    }

    /** Gives every field the value that it has in edition 0, 1 or 2. */
    void fill(int n, Visitor visitor, Statue statue) {
      fillNumbers(n);
      fillValues(n);
      fillArrays(n);
      fillCollections(n);
      admirer = n == 1 ? null : visitor;
      spare = n == 0 ? null : statue.lamp.bulb;
      loans = List.of(new Loan(visitor, 2.5f + n), new Loan(null, 0), new Loan(statue, 10));
      looks = Map.of(n == 1 ? statue : visitor, n);
    }

    private void fillNumbers(int n) {
      aBoolean = n != 1;
      aByte = (byte) (Byte.MIN_VALUE + n);
      aShort = (short) (Short.MIN_VALUE + n);
      aChar = (char) (Character.MAX_VALUE - n);
      anInt = Integer.MIN_VALUE + n;
      aLong = 76561198012345679L + n;
      aFloat = new float[] {-0f, Float.NaN, Float.MIN_VALUE}[n];
      aDouble = new double[] {Math.PI, Double.NEGATIVE_INFINITY, -0.0}[n];
      pushed = 7 + n;
      markDirty();
      roundedInt = -35 + 5 * n;
      roundedFloat = 1.125f + n;
      roundedArray = new double[] {-4, 0.25 * n, 4};
      roundedValues = Map.of("half", 0.5 + n);
      boxedBoolean = n == 1 ? null : n == 0;
      boxedByte = n == 1 ? null : (byte) (127 - n);
      boxedShort = n == 1 ? null : (short) (32767 - n);
      boxedChar = n == 1 ? null : (char) ('Ω' + n);
      boxedInt = n == 1 ? null : Integer.MAX_VALUE - n;
      boxedLong = n == 1 ? null : Long.MAX_VALUE - n;
      boxedFloat = n == 1 ? null : 0.1f + n;
      boxedDouble = n == 1 ? null : 1e300 * (n + 1);
    }

    private void fillValues(int n) {
      string = Arrays.asList("Ünï 🏺 \ud800 \0", null, "").get(n);
      uuid = n == 1 ? null : new UUID(-1 - n, 0x0123456789abcdefL);
      era = Arrays.asList(Era.IRON, null, Era.STONE).get(n);
      vector = new Vec3(0.1, -1e-9, n);
      rotator = new Rotator(12.3456, -n, 179);
      find = List.of(new Coin(-50, Era.IRON), new Dust(), hoard()).get(n);
      pair = new Pair<>("pair " + n, List.of(Era.BRONZE, Era.values()[n]));
      painting = new Painting();
      painting.width = 80 + n;
      painting.title = "Harbour";
      painting.beneath = new Painting();
      painting.beneath.title = "Sketch " + n;
      label = label(n);
      odometer = new Odometer(1_000_000_000_000L + n);
      labels = List.of(label(2), label(n));
    }

    private void fillArrays(int n) {
      booleans = new boolean[] {true, n == 1, false};
      bytes = new byte[600 + n];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) (i == 300 ? n : i * i);
      }
      shorts = new short[] {Short.MIN_VALUE, (short) n};
      chars = new char[] {'a', '\udc00', (char) n};
      ints = IntStream.range(-n, 200).map(i -> i * i * i * 251).toArray();
      longs = new long[] {Long.MIN_VALUE, n, Long.MAX_VALUE};
      floats = new float[] {Float.POSITIVE_INFINITY, n / 3f};
      doubles = new double[] {Double.MIN_VALUE, n / 3.0};
      grid = new int[][] {{1, 2}, {}, {n}};
      strings = new @Nullable String[] {"a", null, "n" + n};
    }

    private void fillCollections(int n) {
      Coin coin = new Coin(n, Era.BRONZE);
      list = Arrays.asList(3, null, n);
      longList =
          IntStream.range(n, 300).mapToObj(i -> i % 100 == 50 ? "new " + n : "item " + i).toList();
      arrayList = new ArrayList<>(List.of(coin, new Dust(), hoard()));
      linkedList = new LinkedList<>(List.of("z", "y" + n));
      collection = List.of(5L, 5L, (long) n);
      queue = new ArrayDeque<>(List.of(Era.IRON, Era.values()[n]));
      deque = new ArrayDeque<>(List.of((short) 9, (short) n));
      arrayDeque = new ArrayDeque<>(List.of('q', (char) ('a' + n)));
      set = new LinkedHashSet<>(List.of("west", "east", "wing " + n));
      hashSet = new HashSet<>(List.of(100, n));
      linkedSet = new LinkedHashSet<>(List.of(new Coin(9, Era.IRON), coin));
      sortedSet = new TreeSet<>(List.of("b", "a" + n));
      navigableSet = new TreeSet<>(List.of(4, -n));
      treeSet = new TreeSet<>(List.of(Era.IRON, Era.values()[n]));
      enumSet = EnumSet.complementOf(EnumSet.of(Era.values()[n]));
      map = Map.of(coin, List.of("found", "in " + n));
      hashMap = new HashMap<>(Map.of("one", 1, "n", n));
      linkedMap = new LinkedHashMap<>();
      linkedMap.put(9, null);
      linkedMap.put(n, Era.STONE);
      sortedMap = new TreeMap<>(Map.of("door", new Vec3(1, 2, n), "arch", Vec3.ZERO));
      navigableMap = new TreeMap<>(Map.of(-1L, true, (long) n, false));
      treeMap = new TreeMap<>(Map.of(7, "seven", n, "n"));
      enumMap = new EnumMap<>(Map.of(Era.values()[n], coin));
      replicatedList.add(0, coin);
      replicatedList.add(new Coin(100 + n, Era.STONE));
      replicatedList.remove(new Coin(100 + n - 2, Era.STONE));
      replicatedMap.put("latest", coin);
      replicatedMap.put("coin " + n, coin);
      replicatedMap.remove("coin " + (n - 2));
    }
  }

  static final class LabelSerializer implements NetSerializer<Label> {
    @Override
    public void write(NetOutput out, Label label) {
      out.writeBoolean(label.lit());
      out.writeBits(label.fiveBits(), 5);
      out.writeBits(label.allBits(), 64);
      out.writeCount(label.ints().size());
      label.ints().forEach(out::writeInt);
      out.writeCount(label.longs().size());
      label.longs().forEach(out::writeLong);
      out.writeFloat(label.tilt());
      out.writeDouble(label.mass());
      out.writeString(label.text());
      byte[] code = new byte[label.code().size()];
      for (int i = 0; i < code.length; i++) {
        code[i] = label.code().get(i);
      }
      out.writeBytes(code);
    }

    @Override
    public Label read(NetInput in) {
      return new Label(
          in.readBoolean(),
          in.readBits(5),
          in.readBits(64),
          IntStream.range(0, in.readCount()).mapToObj(i -> in.readInt()).toList(),
          IntStream.range(0, in.readCount()).mapToObj(i -> in.readLong()).toList(),
          in.readFloat(),
          in.readDouble(),
          in.readString(),
          boxed(in.readBytes()));
    }

    private static List<Byte> boxed(byte[] bytes) {
      return IntStream.range(0, bytes.length).mapToObj(i -> bytes[i]).toList();
    }
  }

  static final class OdometerSerializer implements NetDeltaSerializer<Odometer> {
    @Override
    public void write(NetOutput out, Odometer value) {
      out.writeLong(value.total());
    }

    @Override
    public Odometer read(NetInput in) {
      return new Odometer(in.readLong());
    }

    @Override
    public void writeDelta(NetOutput out, Odometer base, Odometer value) {
      out.writeLong(value.total() - base.total());
    }

    @Override
    public Odometer readDelta(NetInput in, Odometer base) {
      return new Odometer(base.total() + in.readLong());
    }
  }

  private Museum() {}

  static Hoard hoard() {
    return new Hoard(List.of(new Coin(1066, Era.IRON), new Hoard(List.of(new Dust()))));
  }

  /** The numbers are of every length that a variable-length encoding may tell apart. */
  static Label label(int n) {
    return new Label(
        n != 1,
        21 + n,
        0x8123456789abcdefL + n,
        IntStream.range(0, 32)
            .flatMap(i -> IntStream.of(1 << i, (1 << i) - 1, -1 << i))
            .boxed()
            .toList(),
        IntStream.range(0, 128).mapToObj(i -> (i % 2 == 0 ? 1L : -1L) << (i / 2)).toList(),
        -1.5f * n,
        Math.E + n,
        "Amphora 🏺 \udfff " + n,
        List.of((byte) -128, (byte) 0, (byte) n));
  }

  static Map<String, Statue> hall() {
    return Map.of("atlas", new Statue(), "diana", new Statue(), "janus", new Statue());
  }

  static Map<String, Statue> annex() {
    return Map.of("sphinx", new Statue());
  }

  static void record(Path file) throws IOException {
    try (TestWorld world =
        Spectator.world(TYPES).server(setup -> setup.locationPrecision(0.125).map("day")).build()) {
      NetServer server = world.server();
      Map<String, Statue> hall = hall();
      Statue atlas = Objects.requireNonNull(hall.get("atlas"));
      server.loadLevel("hall", hall);
      TestClient player = world.join();
      Visitor visitor = server.spawn(new Visitor());
      visitor.wallet = 1;
      visitor.seat = 2;
      visitor.ticket = 3;
      visitor.arrival = 4;
      player.controllerOnServer().possess(visitor);
      Cabinet cabinet = server.spawn(new Cabinet());
      cabinet.fill(0, visitor, atlas);
      cabinet.left.colour = "red";
      cabinet.right.colour = "green";
      cabinet.right.bulb.watts = 40;
      cabinet.top.colour = "blue";
      cabinet.setLocation(-1000.125, 2e6, 0.5);
      cabinet.setRotation(new Rotator(-179.984375, 89, 0.015625));
      world.runUntil(() -> player.has(visitor) && player.replicaOf(visitor).isLocallyOwned());

      server.record(file);
      world.tick();
      Lamp added = new Lamp();
      for (int frame = 1; frame <= FRAMES; frame++) {
        if (frame <= 100) {
          player.replicaOf(visitor).steps.submit(new Step(20), Spectator.FRAME);
        }
        if (frame == FIRST_CHANGE) {
          cabinet.fill(1, visitor, atlas);
          cabinet.setOwner(atlas);
          cabinet.setInstigator(visitor);
          cabinet.setAttachParent(atlas);
          cabinet.setSimulatesPhysics(true);
          cabinet.removeComponent(cabinet.left);
          cabinet.addComponent("added", added).colour = "amber";
          added.bulb.watts = 60;
          cabinet.rpc(cabinet::ring);
          cabinet.rpc(
              cabinet::announce,
              "Närrisch",
              Long.MIN_VALUE,
              hoard(),
              label(1),
              visitor,
              List.of(Era.IRON));
          cabinet.top.rpc(cabinet.top::flicker, 3);
          visitor.arrival = 5;
          atlas.cracks = 12;
          atlas.lamp.bulb.watts = 25;
          atlas.netTeleport(new Vec3(8, 16, -32));
          Objects.requireNonNull(hall.get("diana")).destroy();
          Objects.requireNonNull(hall.get("janus")).tearOff();
          Map<String, Statue> annex = annex();
          server.loadLevel("annex", annex);
          Objects.requireNonNull(annex.get("sphinx")).cracks = 99;
        } else if (frame == SECOND_CHANGE) {
          cabinet.fill(2, visitor, atlas);
          cabinet.setAttachParent(null);
          cabinet.removeComponent(added);
          server.unloadLevel("annex");
        } else if (frame == FRAMES) {
          server.changeMap("night");
        }
        world.tick();
      }
    }
  }
}
