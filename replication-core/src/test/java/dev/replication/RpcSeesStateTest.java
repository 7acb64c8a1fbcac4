package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a call finds when it runs on a client, over a link that loses and reorders. */
class RpcSeesStateTest {
  private static final int ROUNDS = 40;

  private final TestWorld world = Worlds.start(Radio.TYPES, Worlds.LOSSY);
  private final TestClient alice = world.join();
  private final Radio radio = Radio.ownedBy(alice);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void mountSpawnedInTheSameTickIsThereAsAnArgument() {
    List<Long> sent = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Radio mount = world.server().spawn(new Radio());
      mount.tape = new byte[round % 4 == 0 ? 5_000 : 0];
      mount.setNetPriority(0.001);
      NetObject argument = round % 3 == 0 ? mount.addComponent(new Radio.Antenna()) : mount;
      radio.rpc(radio::show, argument);
      sent.add(argument.netGuid());
      world.tick();
    }
    world.settle();

    assertThat(alice.replicaOf(radio).shown).doesNotContainNull();
    assertThat(alice.replicaOf(radio).shown).extracting(NetObject::netGuid).isEqualTo(sent);
  }

  @Test
  void componentAddedToASlowOrDormantActorIsThereAsAnArgument() {
    Radio slow = world.server().spawn(new Radio());
    slow.setNetUpdateFrequency(0.1);
    Radio dormant = world.server().spawn(new Radio());
    dormant.setDormancy(NetDormancy.DORMANT_ALL);
    world.settle();

    radio.rpc(radio::show, slow.addComponent(new Radio.Antenna()));
    radio.rpc(radio::show, dormant.addComponent(new Radio.Antenna()));
    world.settle();

    assertThat(alice.replicaOf(radio).shown).hasSize(2).doesNotContainNull();
  }

  @Test
  void argumentThatTheClientMayNotSeeIsNullAndHoldsNothingUp() {
    Radio hidden = world.server().spawn(new Radio());
    hidden.setNetHidden(true);
    Radio gone = world.server().spawn(new Radio());
    gone.destroy();

    radio.rpc(radio::show, hidden);
    radio.rpc(radio::show, gone);
    assertThatThrownBy(() -> radio.rpc(radio::show, new Radio()))
        .hasMessageContainingAll("Radio.show", "never spawned");
    radio.rpc(radio::toOwner, 1);
    world.settle();

    assertThat(alice.replicaOf(radio).shown).containsExactly(null, null);
    assertThat(alice.replicaOf(radio).numbers).containsExactly(1);
  }

  @Test
  void notifyRunsThoughACallAlreadySetTheSameValueOnTheClient() {
    world.settle();
    Radio replica = alice.replicaOf(radio);
    for (int round = 1; round <= 10; round++) {
      int station = round;
      radio.rpc(radio::tune, station);
      if (round % 2 == 0) {
        world.runUntil(() -> replica.station == station);
      }
      radio.station = station;
      world.settle();

      assertThat(replica.events).containsOnlyOnce("station " + station);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"awake", "slow", "dormant", "large"})
  void callSeesTheFieldWrittenInItsTick(String kind) {
    radio.setNetUpdateFrequency(kind.equals("slow") ? 0.1 : 1_000);
    radio.setDormancy(kind.equals("dormant") ? NetDormancy.DORMANT_ALL : NetDormancy.AWAKE);
    world.settle();
    Random random = new Random(Worlds.SEED);

    for (int round = 1; round <= ROUNDS; round++) {
      radio.rpc(radio::announce);
      radio.station = round;
      if (kind.equals("large") && round % 3 == 0) {
        radio.tape = new byte[4_000];
        random.nextBytes(radio.tape);
      }
      world.run(Duration.ofMillis(1 + random.nextInt(150)));
    }
    world.settle();

    List<Integer> seen =
        alice.replicaOf(radio).events.stream()
            .filter(event -> event.startsWith("announce "))
            .map(event -> Integer.parseInt(event.substring("announce ".length())))
            .toList();
    assertThat(seen).hasSize(ROUNDS).isSorted();
    IntStream.range(0, ROUNDS).forEach(call -> assertThat(seen.get(call)).isGreaterThan(call));
    world.assertConverged();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unreliableCallRunsOnFreshStateOrNotAtAll(boolean argumentIsComponent) {
    Radio holder = world.server().spawn(new Radio());
    world.settle();
    Random random = new Random(Worlds.SEED);
    for (int round = 1; round <= 200; round++) {
      radio.station = round;
      // Sometimes the call, its target and its argument need a packet each.
      Radio mount = world.server().spawn(new Radio());
      mount.tape = new byte[random.nextInt(1_100)];
      radio.tape = new byte[random.nextInt(1_100)];
      random.nextBytes(mount.tape);
      random.nextBytes(radio.tape);
      NetObject argument = argumentIsComponent ? holder.addComponent(new Radio.Antenna()) : mount;
      radio.rpc(radio::announceUnreliably, round, argument);
      world.run(Duration.ofMillis(100));
    }
    world.settle();

    assertThat(alice.replicaOf(radio).events).contains("fresh").doesNotContain("stale");
  }

  @Test
  void lostReliableCallDoesNotHoldUpProperties() {
    world.setConditions(LinkConditions.PERFECT);
    world.settle();
    Radio replica = alice.replicaOf(radio);

    world.setConditions(LinkConditions.PERFECT.withLoss(1));
    radio.rpc(radio::toOwner, 1);
    world.tick();
    world.setConditions(LinkConditions.PERFECT);
    radio.station = 7;
    world.tick();

    assertThat(replica.station).isEqualTo(7);
    world.settle();
    assertThat(replica.numbers).containsExactly(1);
  }
}
