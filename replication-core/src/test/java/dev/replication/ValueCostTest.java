package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueCostTest extends Scenario {
  record Page(List<Integer> rows) {}

  static class Dot extends Actor {}

  static class Ledger extends Pawn {
    @Replicated final Map<String, Page> pages = new LinkedHashMap<>();
    @Replicated final List<Integer> spare = new ArrayList<>();
    @RepNotify final List<Dot> dots = new ArrayList<>();
    int dotNotifies;

    void onRepDots() {
      dotNotifies++;
    }

    @ServerRpc
    void upload(byte[] data) {}
  }

  static final NetTypes TYPES = NetTypes.of(Ledger.class, Dot.class);

  @ParameterizedTest
  @ValueSource(ints = {0, 40_000})
  void refusedFieldThatRestsMakesNoGarbageAndArrivesOnceItFits(int inAnotherField) {
    NetLimits limits = NetLimits.DEFAULT.withMaxStateBytes(250_000);
    start(
        collectingErrors(TYPES, LinkConditions.PERFECT)
            .server(end -> end.limits(limits).onError(error -> errors.add(error.getMessage()))));
    Ledger ledger = new Ledger();
    IntStream.range(0, inAnotherField).forEach(i -> ledger.spare.add(Integer.MAX_VALUE - i));
    spawnSettled(ledger);
    List<Integer> rows = new ArrayList<>();
    IntStream.range(inAnotherField, 70_000).forEach(i -> rows.add(Integer.MAX_VALUE - i));
    ledger.pages.put("long", new Page(rows));
    world.settle();

    // Freezing the rows again would take 28 bytes for each.
    assertThat(Garbage.of(world::tick)).isLessThan(200_000);
    assertThat(errors).singleElement().asString().contains("Ledger.pages", "maxStateBytes");

    rows.subList(5, rows.size()).clear();
    converge();
    assertThat(alice.replicaOf(ledger).pages).isEqualTo(ledger.pages);
  }

  @Test
  void listIsResolvedOnceForAllTheActorsThatEndInOneTick() {
    start(TYPES, LinkConditions.PERFECT);
    Ledger ledger = new Ledger();
    IntStream.range(0, 100).forEach(i -> ledger.dots.add(server.spawn(new Dot())));
    Ledger seen = alice.replicaOf(spawnSettled(ledger));
    seen.dotNotifies = 0;

    ledger.dots.forEach(Dot::destroy);
    converge();

    assertThat(seen.dots).hasSize(100).containsOnlyNulls();
    assertThat(seen.dotNotifies).isOne();
  }

  @Test
  void hugeCallFromAClientNamesTheLimitOnCalls() {
    start(TYPES, LinkConditions.PERFECT);
    Ledger ledger = server.spawn(new Ledger());
    alice.controllerOnServer().possess(ledger);
    converge();
    Ledger mine = alice.replicaOf(ledger);

    assertThatThrownBy(() -> mine.rpc(mine::upload, new byte[5_000_000]))
        .hasMessageContainingAll("Ledger.upload", "maxClientRpcBytes");
  }
}
