package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetObject;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReplicatedCollectionsTest {
  static final class Marker extends NetObject {
    @Override
    public String toString() {
      return "marker";
    }
  }

  static final class Slot {
    int count;

    @Override
    public String toString() {
      return "x" + count;
    }
  }

  private final List<String> heard = new ArrayList<>();

  @Test
  void clearingAndRefillingInOneTickIsHeardAsRemovalsAndAdditions() {
    Pipe<ReplicatedList<String>> pipe = listen(new Pipe.Of<ReplicatedList<String>>() {}.pipe());
    ReplicatedList<String> server = new ReplicatedList<>(List.of("a", "b"));
    pipe.send(server);

    server.clear();
    server.addAll(List.of("a", "c"));
    pipe.send(server);

    assertThat(heard).containsExactly("+0 a", "+1 b", "-1 b", "-0 a", "+0 a", "+1 c");
  }

  @Test
  void markedElementArrivesAtOnceAndAnUnmarkedOneWithTheSweep() {
    Pipe<ReplicatedList<Slot>> pipe = listen(new Pipe.Of<ReplicatedList<Slot>>() {}.pipe());
    ReplicatedList<Slot> server =
        new ReplicatedList<>(Stream.generate(Slot::new).limit(20).toList());
    Slot replica = pipe.send(server).get(10);
    heard.clear();

    server.get(10).count = 7;
    server.get(15).count = 8;
    assertThat(pipe.send(server)).allMatch(slot -> slot.count == 0);
    server.markChanged(10);
    assertThat(pipe.send(server).get(10)).isSameAs(replica);
    assertThat(heard).containsExactly("~10 x0 x7");

    server.forEach(slot -> pipe.send(server));
    assertThat(heard).containsExactly("~10 x0 x7", "~15 x0 x8");
  }

  @Test
  void sortingIsHeardOnlyForTheElementThatMovedWhichStaysTheSameObject() {
    Pipe<ReplicatedList<Slot>> pipe = listen(new Pipe.Of<ReplicatedList<Slot>>() {}.pipe());
    ReplicatedList<Slot> server =
        new ReplicatedList<>(Stream.generate(Slot::new).limit(500).toList());
    IntStream.range(0, 500).forEach(i -> server.get(i).count = 10 * i);
    Slot replica = pipe.send(server).get(400);
    heard.clear();

    server.get(400).count = 15;
    server.sort(Comparator.comparingInt(slot -> slot.count));

    assertThat(pipe.send(server).get(2)).isSameAs(replica);
    assertThat(heard).containsExactly("-400 x15", "+2 x15");
    assertThat(pipe.lastBytes).isLessThan(25);
  }

  @Property(seed = "9", tries = 100)
  void replayingTheCallbacksGivesTheServersListDespiteLocalEdits(@ForAll long seed) {
    Random random = new Random(seed);
    Pipe<ReplicatedList<Integer>> pipe = new Pipe.Of<ReplicatedList<Integer>>() {}.pipe();
    List<Integer> mirror = new ArrayList<>();
    pipe.replica = new ReplicatedList<>();
    pipe.replica.addListener(
        new ReplicatedList.Listener<Integer>() {
          @Override
          public void added(int index, Integer element) {
            mirror.add(index, element);
          }

          @Override
          public void changed(int index, Integer old, Integer element) {
            assertThat(mirror.set(index, element)).isEqualTo(old).isNotEqualTo(element);
          }

          @Override
          public void removed(int index, Integer element) {
            assertThat(mirror.remove(index)).isEqualTo(element);
          }
        });
    ReplicatedList<Integer> server = new ReplicatedList<>();
    for (int tick = 0; tick < 20; tick++) {
      server = random.nextInt(8) == 0 ? new ReplicatedList<>(server) : server;
      for (int edits = random.nextInt(6); edits > 0; edits--) {
        Everything.edit(random, server, random.nextInt(5));
      }
      Everything.edit(random, pipe.replica, -1);

      assertThat(pipe.send(server)).isEqualTo(server);
      assertThat(mirror).isEqualTo(server);
    }
  }

  @Test
  void mapReportsEditsMadeThroughItsViewsAndNothingForAKeyThatCameAndWent() {
    var pipe = listenToMap(new Pipe.Of<ReplicatedMap<String, Integer>>() {}.pipe());
    ReplicatedMap<String, Integer> server = new ReplicatedMap<>();
    server.put("a", 1);
    server.put("b", 2);
    pipe.send(server);

    server.put("c", 3);
    server.remove("c");
    assertThat(pipe.codec.freeze(server, pipe.sent, pipe)).isSameAs(pipe.sent);
    server.values().remove(1);
    pipe.send(server);
    server.replaceAll((key, value) -> value + 1);
    pipe.send(server);

    assertThat(heard).containsExactly("+a 1", "+b 2", "-a 1", "~b 2 3");
  }

  @Test
  void keyThatResolvesAndLeavesIsHeardOnceEachWay() {
    var pipe = listenToMap(new Pipe.Of<ReplicatedMap<Marker, Integer>>() {}.pipe());
    Marker key = new Marker();
    pipe.spawned.add(key);
    pipe.absent.add(key);

    assertThat(pipe.send(new ReplicatedMap<>(Map.of(key, 1)))).isEmpty();
    pipe.absent.clear();
    assertThat(pipe.apply()).containsEntry(key, 1);
    pipe.absent.add(key);
    assertThat(pipe.apply()).isEmpty();

    assertThat(heard).containsExactly("+" + key + " 1", "-" + key + " 1");
  }

  @Test
  void elementThatResolvesIsHeardAsChanged() {
    Pipe<ReplicatedList<Marker>> pipe = listen(new Pipe.Of<ReplicatedList<Marker>>() {}.pipe());
    Marker marker = new Marker();
    pipe.spawned.add(marker);
    pipe.absent.add(marker);
    pipe.send(new ReplicatedList<>(List.of(marker)));

    pipe.apply();
    pipe.absent.clear();
    pipe.apply();

    assertThat(heard).containsExactly("+0 null", "~0 null " + marker);
  }

  private <E> Pipe<ReplicatedList<E>> listen(Pipe<ReplicatedList<E>> pipe) {
    pipe.replica = new ReplicatedList<>();
    pipe.replica.addListener(
        new ReplicatedList.Listener<E>() {
          @Override
          public void added(int index, E element) {
            heard.add("+" + index + " " + element);
          }

          @Override
          public void changed(int index, E old, E element) {
            heard.add("~" + index + " " + old + " " + element);
          }

          @Override
          public void removed(int index, E element) {
            heard.add("-" + index + " " + element);
          }
        });
    return pipe;
  }

  private <K, V> Pipe<ReplicatedMap<K, V>> listenToMap(Pipe<ReplicatedMap<K, V>> pipe) {
    pipe.replica = new ReplicatedMap<>();
    pipe.replica.addListener(
        new ReplicatedMap.Listener<K, V>() {
          @Override
          public void added(K key, V value) {
            heard.add("+" + key + " " + value);
          }

          @Override
          public void changed(K key, V old, V value) {
            heard.add("~" + key + " " + old + " " + value);
          }

          @Override
          public void removed(K key, V value) {
            heard.add("-" + key + " " + value);
          }
        });
    return pipe;
  }
}
