package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Values that cannot travel: each is reported once by name, and everything else carries on. */
class BadValueInPlayTest extends Scenario {
  static class Link {
    Link next;
  }

  static class Item {
    int weight;
  }

  static class Sword extends Item {
    int edge;
  }

  static class Crate extends Actor {
    @Replicated Link chain;
    @Replicated Item item = new Item();
    @Replicated List<Integer> numbers = new ArrayList<>();
    @Replicated int counter;
  }

  private Crate crate;

  private void startWithCrate() {
    NetLimits limits = NetLimits.DEFAULT.withMaxElements(10);
    start(
        collectingErrors(NetTypes.of(Crate.class), Worlds.LOSSY).server(end -> end.limits(limits)));
    crate = server.spawn(new Crate());
  }

  private void assertOnlyErrorNames(String... words) {
    crate.counter++;
    world.settle();
    assertThat(errors).singleElement().asString().contains(words).doesNotContain("internal");
    assertThat(alice.replicaOf(crate).counter).isEqualTo(crate.counter);
  }

  @Test
  void cycleInAStruct() {
    startWithCrate();
    converge();
    crate.chain = new Link();
    crate.chain.next = crate.chain;
    assertOnlyErrorNames("Crate.chain");

    crate.chain.next = null;
    converge();
    assertThat(alice.replicaOf(crate).chain).isNotNull();
  }

  @Test
  void subclassThatWouldLoseFields() {
    startWithCrate();
    converge();
    crate.item = new Sword();

    assertOnlyErrorNames("Crate.item", "Sword");
  }

  @Test
  void valueThatIsBadFromTheStartLeavesTheConstructorsOnTheClient() {
    startWithCrate();
    IntStream.range(0, 11).forEach(crate.numbers::add);
    assertOnlyErrorNames("Crate.numbers");
    assertThat(alice.replicaOf(crate).numbers).isEmpty();

    crate.numbers.remove(0);
    converge();
    assertThat(alice.replicaOf(crate).numbers).hasSize(10);
  }

  @Test
  void valueThatIsBadFromTheStartCanBeMendedWithNull() {
    startWithCrate();
    crate.item = new Sword();
    assertOnlyErrorNames("Crate.item");

    crate.item = null;
    converge();
    assertThat(alice.replicaOf(crate).item).isNull();
  }
}
