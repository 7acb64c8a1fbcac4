package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetLimits;
import dev.replication.ReplicatedList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeltaCostTest {
  private static final int SIZE = 10_000;

  static final class Item {
    int count;
    float wear;
    String story = "a long story that would be dear to send a second time";

    Item() {}

    Item(int count) {
      this.count = count;
      story += count;
    }
  }

  @Test
  void oneEditAnywhereInALongListCostsAFewBytes() {
    checkListEdits(new Pipe.Of<List<Integer>>() {}.pipe(), new ArrayList<>(), SIZE);
  }

  @Test
  void oneEditInAListOfFewDifferentValuesCostsAsLittle() {
    checkListEdits(new Pipe.Of<List<Integer>>() {}.pipe(), new ArrayList<>(), 2);
  }

  @Test
  void oneEditAnywhereInAReplicatedListCostsAFewBytes() {
    checkListEdits(new Pipe.Of<ReplicatedList<Integer>>() {}.pipe(), new ReplicatedList<>(), SIZE);
  }

  private static <L extends List<Integer>> void checkListEdits(Pipe<L> pipe, L list, int variety) {
    Random random = new Random(7);
    random.ints(SIZE, 0, variety).forEach(list::add);
    pipe.send(list);
    for (int index : new int[] {0, SIZE / 2, SIZE - 1}) {
      assertThat(cost(pipe, list, () -> list.set(index, 1 - list.get(index)))).isLessThan(20);
      assertThat(cost(pipe, list, () -> list.add(index, 1))).isLessThan(20);
      assertThat(cost(pipe, list, () -> list.remove(index))).isLessThan(20);
    }
    assertThat(cost(pipe, list, () -> list.add(list.remove(0)))).isLessThan(20);
    Runnable scattered = () -> random.ints(40).forEach(ignored -> Everything.edit(random, list, 1));
    assertThat(cost(pipe, list, scattered)).isLessThan(40 * 12);
  }

  @Test
  void oneEditInALargeMapCostsAFewBytes() {
    Pipe<Map<Integer, Item>> pipe = new Pipe.Of<Map<Integer, Item>>() {}.pipe();
    Map<Integer, Item> map = new LinkedHashMap<>();
    IntStream.range(0, SIZE).forEach(key -> map.put(key, new Item(key)));
    pipe.send(map);

    assertThat(cost(pipe, map, () -> map.get(5000).count++)).isLessThan(20);
    assertThat(cost(pipe, map, () -> map.remove(0))).isLessThan(20);
    assertThat(cost(pipe, map, () -> map.put(-1, null))).isLessThan(20);
    assertThat(cost(pipe, map, () -> map.put(700, map.remove(700)))).isLessThan(25);
    assertThat(pipe.replica.keySet()).containsExactlyElementsOf(map.keySet());
  }

  @Test
  void changeInsideAnElementCostsItsOwnSizeEvenBesideARemoval() {
    Pipe<List<Item>> pipe = new Pipe.Of<List<Item>>() {}.pipe();
    List<Item> list = items(SIZE);
    pipe.send(list);

    assertThat(cost(pipe, list, () -> list.get(5000).wear++)).isLessThan(20);
    list.remove(300);
    assertThat(cost(pipe, list, () -> list.get(300).wear++)).isLessThan(20);
  }

  @Test
  void elementsThatOnlyMovedAreSharedWithThePreviousTree() {
    Pipe<List<Item>> pipe = new Pipe.Of<List<Item>>() {}.pipe();
    List<Item> list = items(100);
    Object before = pipe.codec.freeze(list, null, pipe);

    list.remove(0);
    Object after = pipe.codec.freeze(list, before, pipe);

    assertThat(Node.partsOf(after)[50]).isSameAs(Node.partsOf(before)[51]);
  }

  @Test
  void smallEditsOfAMebibyteCostAFewBytesEach() {
    Pipe<byte[]> pipe = new Pipe.Of<byte[]>() {}.pipe();
    Random random = new Random(8);
    byte[] bytes = new byte[1 << 20];
    random.nextBytes(bytes);
    pipe.send(bytes);

    assertThat(cost(pipe, bytes, () -> bytes[500_000]++)).isLessThan(16);
    assertThat(cost(pipe, bytes, () -> random.ints(1000, 0, 1 << 20).forEach(i -> bytes[i]++)))
        .isLessThan(6000);
    assertThat(cost(pipe, bytes, () -> System.arraycopy(bytes, 0, bytes, 3, 900_000)))
        .isLessThan(25);
    assertThat(Arrays.equals(pipe.replica, bytes)).isTrue();
  }

  @Test
  void unchangedListMakesNoGarbageAtAnySize() throws ReflectiveOperationException {
    Pipe<List<Item>> pipe = new Pipe.Of<List<Item>>() {}.pipe();
    pipe.limits = NetLimits.DEFAULT.withMaxStateBytes(16 << 20);
    for (int size : new int[] {1_000, 10_000, 100_000}) {
      List<Item> list = items(size);
      Object frozen = pipe.codec.freeze(list, null, pipe);
      allocatedBytes();

      long before = allocatedBytes();
      Object again = pipe.codec.freeze(list, frozen, pipe);
      long allocated = allocatedBytes() - before;

      assertThat(again).isSameAs(frozen);
      assertThat(allocated).as("the measurement's own garbage, at size %s", size).isLessThan(4000);
    }
  }

  /** By reflection, since the module under test does not read the management modules. */
  private static long allocatedBytes() throws ReflectiveOperationException {
    Object threads =
        Class.forName("java.lang.management.ManagementFactory")
            .getMethod("getThreadMXBean")
            .invoke(null);
    return (Long)
        Class.forName("com.sun.management.ThreadMXBean")
            .getMethod("getCurrentThreadAllocatedBytes")
            .invoke(threads);
  }

  private static List<Item> items(int size) {
    return new ArrayList<>(IntStream.range(0, size).mapToObj(Item::new).toList());
  }

  private static <T> int cost(Pipe<T> pipe, T value, Runnable change) {
    change.run();
    pipe.send(value);
    return pipe.lastBytes;
  }
}
