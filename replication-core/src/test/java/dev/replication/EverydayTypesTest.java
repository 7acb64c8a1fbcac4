package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class EverydayTypesTest extends Scenario {
  sealed interface Stance {
    Stance ASLEEP = new Asleep();
  }

  record Asleep() implements Stance {}

  record Walking(int speed) implements Stance {}

  /** What a Kotlin {@code object} compiles to. */
  static final class Idle implements Stance {
    static final Idle INSTANCE = new Idle();

    final int cost;

    private Idle() {
      cost = 2;
    }
  }

  record Tile(int x, int y) {}

  record Ray(Vec3 from, int bounces, @Quantize(min = 0, max = 1, step = 0.1) double power) {}

  static class Guard extends Actor {
    @Replicated List<Stance> stances = List.of();
    @Replicated Optional<String> title = Optional.empty();
    @Replicated Optional<Guard> partner;
    @Replicated OptionalInt post = OptionalInt.empty();

    @Replicated
    @Quantize(min = -100, max = 100, step = 0.5)
    Ray aim;

    @Replicated
    @Quantize(min = 0, max = 100, step = 10)
    Tile tile;
  }

  abstract static class Speaker<T> extends Pawn {
    final List<Object> heard = new ArrayList<>();

    @MulticastRpc
    void say(T word) {
      heard.add(word);
    }

    @ServerRpc
    void recite(List<? extends T> words, T[] more) {
      heard.addAll(words);
      heard.addAll(Arrays.asList(more));
    }
  }

  static class Herald extends Speaker<String> {
    @Override
    @MulticastRpc
    void say(String word) {
      super.say(word + "!");
    }
  }

  static class Counter extends Speaker<Integer> {}

  static final NetTypes TYPES = NetTypes.of(Guard.class, Herald.class, Counter.class);

  @Test
  void singletonArrivesAsThatVeryInstance() {
    start(TYPES, LinkConditions.PERFECT);
    Guard guard = new Guard();
    guard.stances = List.of(Idle.INSTANCE, Stance.ASLEEP, new Walking(2));

    List<Stance> seen = alice.replicaOf(spawnSettled(guard)).stances;

    assertThat(seen).containsExactlyElementsOf(guard.stances);
    assertThat(seen.get(1)).isSameAs(Stance.ASLEEP);
  }

  @OnEachLink
  void optionalIsPresentEmptyOrNullAndEmptyWhileItsObjectIsMissing(LinkConditions link) {
    start(TYPES, link);
    Guard other = server.spawn(new Guard());
    Guard guard = new Guard();
    guard.title = Optional.of("Sir");
    guard.post = OptionalInt.of(3);
    guard.partner = Optional.of(other);
    Guard seen = alice.replicaOf(spawnSettled(guard));
    assertThat(List.of(seen.title, seen.post))
        .containsExactly(Optional.of("Sir"), OptionalInt.of(3));
    assertThat(seen.partner).containsSame(alice.replicaOf(other));
    assertThat(alice.replicaOf(other).partner).isNull();

    guard.title = Optional.empty();
    guard.post = OptionalInt.empty();
    other.destroy();
    converge();

    assertThat(List.of(seen.title, seen.post, seen.partner))
        .containsExactly(Optional.empty(), OptionalInt.empty(), Optional.empty());
  }

  @Test
  void quantizeOnAStructRoundsItsFloatsOrElseItsIntegers() {
    start(TYPES, LinkConditions.PERFECT);
    Guard guard = new Guard();
    guard.aim = new Ray(new Vec3(1.1, -2.4, 30.6), 1_000, 0.31);
    guard.tile = new Tile(12, 58);

    Guard seen = alice.replicaOf(spawnSettled(guard));

    assertThat(seen.aim).isEqualTo(new Ray(new Vec3(1, -2.5, 30.5), 1_000, 0.3));
    assertThat(seen.tile).isEqualTo(new Tile(10, 60));
  }

  @OnEachLink
  void rpcOfAGenericParentTakesWhatEachSubclassBinds(LinkConditions link) {
    start(TYPES, link);
    Herald herald = spawnSettled(new Herald());
    Counter counter = server.spawn(new Counter());
    alice.controllerOnServer().possess(counter);
    converge();
    Counter mine = alice.replicaOf(counter);

    herald.rpc(herald::say, "hear");
    counter.rpc(counter::say, 1);
    mine.rpc(mine::recite, List.of(2), new Integer[] {3});
    converge();

    assertThat(alice.replicaOf(herald).heard).containsExactly("hear!");
    assertThat(mine.heard).containsExactly(1);
    assertThat(counter.heard).containsExactly(1, 2, 3);
    assertThatThrownBy(() -> counter.rpc("say", "one")).hasMessageContaining("of type Integer");
  }
}
