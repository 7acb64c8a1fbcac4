package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Garbage;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Collections long enough to be cut into chunks, against plain models. */
class LargeCollectionsTest {
  @Property(seed = "11", tries = 40)
  void listFollowsAnyEditsAndItsCallbacksAddUp(@ForAll long seed) {
    Random random = new Random(seed);
    Pipe<ReplicatedList<Integer>> pipe = new Pipe.Of<ReplicatedList<Integer>>() {}.pipe();
    List<Integer> heard = new ArrayList<>();
    pipe.replica = new ReplicatedList<>();
    pipe.replica.addListener(
        new ReplicatedList.Listener<Integer>() {
          @Override
          public void added(int index, Integer element) {
            heard.add(index, element);
          }

          @Override
          public void changed(int index, Integer old, Integer element) {
            assertThat(heard.set(index, element)).isEqualTo(old);
          }

          @Override
          public void removed(int index, Integer element) {
            assertThat(heard.remove(index)).isEqualTo(element);
          }
        });
    List<Integer> model =
        new ArrayList<>(random.ints(random.nextInt(1_500), 0, 999).boxed().toList());
    ReplicatedList<Integer> server = new ReplicatedList<>(model);
    List<Object> history = new ArrayList<>();

    for (int tick = 0; tick < 40; tick++) {
      for (long edit : random.longs(random.nextInt(5)).toArray()) {
        editList(new Random(edit), model);
        editList(new Random(edit), server);
      }
      if (random.nextInt(6) == 0) {
        editList(random, pipe.replica);
      }

      assertThat(pipe.send(server)).isEqualTo(model).isEqualTo(heard);
      assertFollowsFromAnyEarlier(pipe, history, random);
    }
  }

  @Property(seed = "12", tries = 40)
  void mapFollowsAnyEditsInOrderAndItsCallbacksAddUp(@ForAll long seed) {
    Random random = new Random(seed);
    Pipe<ReplicatedMap<Integer, Integer>> pipe =
        new Pipe.Of<ReplicatedMap<Integer, Integer>>() {}.pipe();
    Map<Integer, Integer> heard = new HashMap<>();
    pipe.replica = new ReplicatedMap<>();
    pipe.replica.addListener(
        new ReplicatedMap.Listener<Integer, Integer>() {
          @Override
          public void added(Integer key, Integer value) {
            assertThat(heard.put(key, value)).isNull();
          }

          @Override
          public void changed(Integer key, Integer old, Integer value) {
            assertThat(heard.put(key, value)).isEqualTo(old).isNotEqualTo(value);
          }

          @Override
          public void removed(Integer key, Integer value) {
            assertThat(heard.remove(key)).isEqualTo(value);
          }
        });
    Map<Integer, Integer> model = new LinkedHashMap<>();
    random.ints(random.nextInt(1_500), 0, 2_000).forEach(key -> model.put(key, 0));
    ReplicatedMap<Integer, Integer> server = new ReplicatedMap<>(model);
    List<Object> history = new ArrayList<>();

    for (int tick = 0; tick < 40; tick++) {
      for (long edit : random.longs(random.nextInt(5)).toArray()) {
        editMap(new Random(edit), model);
        editMap(new Random(edit), server);
      }
      if (random.nextInt(6) == 0) {
        editMap(random, pipe.replica);
      }

      assertThat(List.copyOf(pipe.send(server).entrySet()))
          .isEqualTo(List.copyOf(model.entrySet()));
      assertThat(heard).isEqualTo(model);
      assertFollowsFromAnyEarlier(pipe, history, random);
    }
  }

  @Test
  void editsAtBothEndsOfALargeMapMakeLittleGarbageOnEitherEnd() {
    Pipe<ReplicatedMap<Integer, String>> pipe =
        new Pipe.Of<ReplicatedMap<Integer, String>>() {}.pipe();
    ReplicatedMap<Integer, String> server = new ReplicatedMap<>();
    IntStream.range(0, 200_000).forEach(key -> server.put(key, "old"));
    pipe.send(server);
    IntConsumer edit =
        key -> {
          server.keySet().remove(key);
          server.put(100_000 + key, "changed");
          server.put(-key, "new");
          Object frozen = pipe.codec.freeze(server, pipe.sent, pipe);
          BitWriter out = new BitWriter();
          pipe.codec.writeDelta(out, pipe.sent, frozen);
          pipe.sent = frozen;
          pipe.received =
              pipe.codec.readDelta(new BitReader(out.toByteArray()), pipe.received, pipe.limits);
          pipe.apply();
        };
    edit.accept(1);

    // One array of all the entries would take 800 kB.
    assertThat(Garbage.of(() -> edit.accept(2))).isLessThan(600_000);
    assertThat(pipe.replica).isEqualTo(server);
  }

  record Flag(boolean on) {}

  record Nothing() {}

  record Walls(Flag a, Flag b, Flag c, Flag d, Flag e, Flag f, Flag g, Flag h) {}

  @Test
  void elementsOfABitOrTwoTakeAtMostAHundredTimesTheirBytes() {
    Random random = new Random(1);
    assertReadsCheaply(new Pipe.Of<List<Flag>>() {}.pipe(), () -> new Flag(random.nextBoolean()));
    Flag on = new Flag(true);
    assertReadsCheaply(
        new Pipe.Of<List<Walls>>() {}.pipe(), () -> new Walls(on, on, on, on, on, on, on, on));
    assertReadsCheaply(new Pipe.Of<List<Nothing>>() {}.pipe(), Nothing::new);
    assertReadsCheaply(new Pipe.Of<List<String>>() {}.pipe(), () -> "");
    assertReadsCheaply(new Pipe.Of<List<int[]>>() {}.pipe(), () -> new int[0]);
    assertReadsCheaply(
        new Pipe.Of<List<Optional<Flag>>>() {}.pipe(), () -> Optional.of(new Flag(true)));
  }

  private static <E> void assertReadsCheaply(Pipe<List<E>> pipe, Supplier<E> elements) {
    List<E> sent = Stream.generate(elements).limit(100_000).toList();
    BitWriter out = new BitWriter();
    pipe.codec.write(out, pipe.codec.freeze(sent, null, pipe));
    byte[] bytes = out.toByteArray();
    Runnable receive =
        () ->
            assertThat(
                    (List<?>) pipe.codec.thaw(pipe.codec.read(new BitReader(bytes), pipe.limits)))
                .hasSize(sent.size());
    receive.run();

    assertThat(Garbage.of(receive)).as("%s", sent.get(0)).isLessThan(100L * bytes.length);
  }

  private static void assertFollowsFromAnyEarlier(
      Pipe<?> pipe, List<Object> history, Random random) {
    history.add(pipe.sent);
    Object base = history.get(random.nextInt(history.size()));
    BitWriter whole = new BitWriter();
    BitWriter delta = new BitWriter();
    pipe.codec.write(whole, pipe.sent);
    pipe.codec.writeDelta(delta, base, pipe.sent);

    assertThat(pipe.codec.readDelta(new BitReader(delta.toByteArray()), base, pipe.limits))
        .isEqualTo(pipe.sent);
    assertThat(pipe.codec.weight(pipe.sent))
        .isEqualTo(whole.byteLength())
        .isEqualTo(pipe.codec.weight(pipe.received));
  }

  private static void editList(Random random, List<Integer> list) {
    int index = random.nextInt(list.size() + 1);
    int value = random.nextInt(999);
    switch (random.nextInt(12)) {
      case 0 ->
          list.sort(random.nextBoolean() ? null : Comparator.comparingInt(each -> each / 900));
      case 1 -> list.removeIf(each -> each % 40 == value % 40);
      case 2 -> list.addAll(index, random.ints(random.nextInt(400), 0, 999).boxed().toList());
      case 3 -> list.subList(index, Math.min(list.size(), index + value / 3)).clear();
      case 4 -> list.add(value);
      default -> Everything.edit(random, list, value);
    }
  }

  private static void editMap(Random random, Map<Integer, Integer> map) {
    int key = random.nextInt(2_000);
    switch (random.nextInt(12)) {
      case 0 -> map.keySet().removeIf(each -> each > key);
      case 1 -> random.ints(random.nextInt(600), 0, 2_000).forEach(each -> map.put(each, key));
      case 2, 3 -> map.remove(key);
      case 4, 5 -> map.put(key, Objects.requireNonNullElse(map.remove(key), 1));
      default -> map.put(key, random.nextInt(9));
    }
  }
}
