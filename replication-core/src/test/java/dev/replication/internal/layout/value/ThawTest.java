package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetObject;
import dev.replication.NotReplicated;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ThawTest {
  static final class Marker extends NetObject {}

  record Aim(Marker target, @NotReplicated int scratch, int power) {}

  static final class Slot {
    int count;
    transient int local;
    @NotReplicated Thread drawer;
  }

  private final Marker near = new Marker();
  private final Marker far = new Marker();

  @Test
  void containersAndStructsAreFilledInPlaceAndLocalEditsOverwritten() {
    Pipe<List<Slot>> pipe = new Pipe.Of<List<Slot>>() {}.pipe();
    List<Slot> server = List.of(new Slot(), new Slot());
    List<Slot> client = pipe.send(server);
    Slot first = client.get(0);
    first.count = 99;
    first.local = 5;
    client.set(1, first);
    client.add(new Slot());
    server.get(1).count = 2;

    assertThat(pipe.send(server)).isSameAs(client);
    assertThat(client).extracting(slot -> slot.count).containsExactly(0, 2);
    assertThat(client.get(0)).isSameAs(first);
    assertThat(first.local).isEqualTo(5);
  }

  @Test
  void immutableDefaultIsReplaced() {
    Pipe<List<String>> pipe = new Pipe.Of<List<String>>() {}.pipe();
    pipe.replica = List.of("default");

    assertThat(pipe.send(List.of("sent"))).containsExactly("sent");
  }

  @Test
  void hashSetGivesWayToKeepTheOrderUnlessItsFieldIsFinal() {
    Pipe<Set<Integer>> pipe = new Pipe.Of<Set<Integer>>() {}.pipe();
    Set<Integer> pinned = new HashSet<>();
    pipe.replica = new HashSet<>();

    assertThat(pipe.send(new LinkedHashSet<>(List.of(3, 1, 2)))).containsExactly(3, 1, 2);
    pipe.codec.fill(pipe.received, pinned, ThawTest.class, Thawer.once());
    assertThat(pinned).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void referenceInsideAListReadsNullUntilItsObjectArrives() {
    Pipe<List<Aim>> pipe = withMarkers(new Pipe.Of<List<Aim>>() {}.pipe());
    List<Long> guids = new ArrayList<>();

    assertThat(pipe.send(List.of(new Aim(near, 9, 1), new Aim(far, 9, 2))))
        .containsExactly(new Aim(near, 0, 1), new Aim(null, 0, 2));
    pipe.absent.clear();
    assertThat(pipe.apply()).containsExactly(new Aim(near, 0, 1), new Aim(far, 0, 2));
    pipe.codec.forEachReference(pipe.received, guids::add);
    assertThat(guids).containsExactly(1L, 2L);
  }

  @Test
  void unresolvedSetElementsAndMapKeysAreLeftOut() {
    Pipe<Set<Marker>> set = withMarkers(new Pipe.Of<Set<Marker>>() {}.pipe());
    Pipe<Map<Aim, Marker>> map = withMarkers(new Pipe.Of<Map<Aim, Marker>>() {}.pipe());

    assertThat(set.send(Set.of(near, far))).containsExactly(near);
    assertThat(map.send(Map.of(new Aim(near, 0, 1), far, new Aim(far, 0, 2), near)))
        .hasSize(1)
        .containsEntry(new Aim(near, 0, 1), null);
  }

  @Test
  void objectOfAnotherClassResolvesToNull() {
    Pipe<Marker> pipe = withMarkers(new Pipe.Of<Marker>() {}.pipe());
    pipe.send(near);

    assertThat(pipe.codec.resolve(pipe.received, guid -> "a string")).isNull();
  }

  private <T> Pipe<T> withMarkers(Pipe<T> pipe) {
    pipe.spawned.addAll(List.of(near, far));
    pipe.absent.add(far);
    return pipe;
  }
}
