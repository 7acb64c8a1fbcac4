package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls on actors and connections that are just beginning or ending. */
class RpcLifetimeTest {
  private final TestWorld world = Worlds.start(Radio.TYPES, LinkConditions.PERFECT);
  private final List<Radio> seenByAlice = new ArrayList<>();
  private final List<Radio> seenByBob = new ArrayList<>();
  private final TestClient alice = world.join(c -> c.listener(Radio.collectInto(seenByAlice)));
  private final TestClient bob = world.join(c -> c.listener(Radio.collectInto(seenByBob)));

  @AfterEach
  void close() {
    world.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5_000})
  void explosionIsSeenWithTheLastStateBeforeTheActorEnds(int stateBytes) {
    world.setConditions(Worlds.LOSSY);
    for (int round = 0; round < 20; round++) {
      Radio bomb = world.server().spawn(new Radio());
      bomb.tape = new byte[stateBytes];
      for (int tick = 0; tick < round % 5; tick++) {
        world.tick();
      }
      bomb.station = 9;
      bomb.rpc(bomb::announce);
      bomb.destroy();
      world.tick();
    }
    world.settle();

    for (List<Radio> seen : List.of(seenByAlice, seenByBob)) {
      assertThat(seen)
          .hasSize(20)
          .allSatisfy(
              bomb ->
                  assertThat(bomb.events)
                      .containsOnlyOnce("begin", "announce 9")
                      .endsWith("announce 9", "end DESTROYED"));
    }
  }

  @Test
  void actorThatCallsAndDestroysItselfInBeginPlaySurvivesALostFirstPacket() {
    Radio spark = new Radio();
    spark.onBeginPlay =
        () -> {
          spark.rpc(spark::announce);
          spark.destroy();
        };
    world.setConditions(LinkConditions.PERFECT.withLoss(1));
    world.server().spawn(spark);
    world.tick();
    world.setConditions(LinkConditions.PERFECT);
    world.settle();

    for (List<Radio> seen : List.of(seenByAlice, seenByBob)) {
      assertThat(seen).hasSize(1);
      assertThat(seen.get(0).events).containsExactly("begin", "announce 0", "end DESTROYED");
    }
  }

  @Test
  void ownerGetsItsCallThoughTheActorAndTheItemThatOwnsItEndInThatTick() {
    Radio backpack = Radio.ownedBy(alice);
    Radio radio = world.server().spawn(new Radio());
    radio.setOwner(backpack);
    radio.setOnlyRelevantToOwner(true);
    world.settle();
    Radio replica = alice.replicaOf(radio);

    radio.rpc(radio::toOwner, 1);
    radio.destroy();
    backpack.destroy();
    world.settle();

    assertThat(replica.numbers).containsExactly(1);
  }

  @Test
  void ownerGetsItsCallOnAPawnThatIsThenDestroyed() {
    Radio pawn = world.server().spawn(new Radio());
    alice.controllerOnServer().possess(pawn);
    world.settle();
    Radio replica = alice.replicaOf(pawn);

    pawn.rpc(pawn::toOwner, 1);
    pawn.antenna.rpc(pawn.antenna::toOwner, 2);
    pawn.destroy();
    alice.controllerOnServer().possess(world.server().spawn(new Radio()));
    world.settle();

    assertThat(replica.numbers).containsExactly(1, 2);
  }

  @Test
  void callOnAComponentThatIsGoneByTheFlushRunsInItsTurn() {
    Radio radio = Radio.ownedBy(alice);
    world.settle();
    world.setConditions(Worlds.LOSSY);

    radio.rpc(radio::toAll, 1);
    radio.antenna.rpc(radio.antenna::toAll, 2);
    radio.removeComponent(radio.antenna);
    radio.rpc(radio::toAll, 3);
    world.settle();

    assertThat(bob.replicaOf(radio).numbers).containsExactly(1, 2, 3);
    world.assertConverged();
  }

  @Test
  void argumentDestroyedAfterTheCallIsStillThere() {
    Radio radio = Radio.ownedBy(alice);
    Radio loot = world.server().spawn(new Radio());
    world.settle();
    world.setConditions(Worlds.LOSSY);

    radio.rpc(radio::show, loot);
    loot.destroy();
    world.settle();

    assertThat(alice.replicaOf(radio).shown).hasSize(1).doesNotContainNull();
  }

  @Test
  void lateCallsForADestroyedActorNeverReachItsSuccessor() {
    Radio first = Radio.ownedBy(alice);
    world.setConditions(LinkConditions.PERFECT.withLatency(Duration.ofMillis(200)));
    world.settle();
    Radio replica = alice.replicaOf(first);

    first.destroy();
    Radio second = Radio.ownedBy(alice);
    for (int tick = 0; tick < 30; tick++) {
      replica.rpc(replica::toServer, tick);
      replica.rpc(replica::toServerUnreliably, tick);
      world.tick();
    }
    world.settle();

    assertThat(first.numbers).isEmpty();
    assertThat(second.numbers).isEmpty();
    assertThat(alice.client().isConnected()).isTrue();
    assertThat(world.server().stats().count(NetCounter.RPCS_REFUSED)).isPositive();
  }

  @Test
  void delayedUnreliableCallsNeverRunOnTheActorsThatCameLater() {
    LinkConditions slow = LinkConditions.PERFECT.withLatency(Duration.ofSeconds(1));
    Radio first = world.server().spawn(new Radio());
    world.settle();

    alice.link().setConditions(LinkConditions.PERFECT, slow);
    first.rpc(first::toAllUnreliably, 1);
    world.tick();
    alice.link().setConditions(LinkConditions.PERFECT);
    first.destroy();
    world.run(Duration.ofMillis(300));
    Radio second = world.server().spawn(new Radio());
    world.run(Duration.ofMillis(300));
    second.rpc(second::toAllUnreliably, 2);
    world.run(Duration.ofSeconds(1));

    assertThat(seenByAlice).map(radio -> radio.numbers).containsExactly(List.of(), List.of(2));
    assertThat(seenByBob).map(radio -> radio.numbers).containsExactly(List.of(1), List.of(2));
    assertThat(alice.client().stats().count(NetCounter.UNRELIABLE_RPCS_DROPPED)).isEqualTo(1);
  }

  @Test
  void callThatLosesARaceWithAnOwnerChangeIsDroppedQuietly() {
    Radio radio = Radio.ownedBy(alice);
    world.settle();
    Radio replica = alice.replicaOf(radio);

    assertThat(replica.rpc(replica::toServer, 1)).isTrue();
    radio.setOwner(bob.controllerOnServer());
    world.settle();

    assertThat(radio.numbers).isEmpty();
    assertThat(alice.client().isConnected()).isTrue();
  }

  @Test
  void departedPlayersHandleStaysDeadWhileANewPlayerJoins() {
    NetConnection departed = alice.connection();
    Radio left = Radio.ownedBy(alice);
    Radio secret = world.server().spawn(new Radio());
    secret.setNetGroup("red");
    alice.client().close();
    world.settle();

    TestClient carol = world.startJoining(client -> {});
    for (int tick = 0; tick < 30; tick++) {
      departed.joinGroup("red");
      departed.setMaxBytesPerSecond(1);
      departed.kick("Go away.");
      assertThat(left.rpc(left::toOwner, 1)).isFalse();
      world.tick();
    }

    assertThat(departed.isOpen()).isFalse();
    assertThat(carol.client().isConnected()).isTrue();
    assertThat(carol.has(secret)).isFalse();
    assertThat(carol.connection().maxBytesPerSecond()).isEqualTo(100_000);
    assertThat(departed.maxBytesPerSecond()).isEqualTo(100_000);
  }

  @Test
  void lastCallsBeforeAKickOrACloseArrive() {
    Radio alices = Radio.ownedBy(alice);
    Radio bobs = Radio.ownedBy(bob);
    world.settle();
    Radio atAlice = alice.replicaOf(alices);
    Radio atBob = bob.replicaOf(bobs);

    alices.rpc(alices::toOwner, 1);
    alice.connection().kick("Bye.");
    atBob.rpc(atBob::toServer, 2);
    bob.client().close();
    world.settle();

    assertThat(atAlice.numbers).containsExactly(1);
    assertThat(bobs.numbers).containsExactly(2);
  }

  @Test
  void callsOfAnActorThatLeavesAndReturnsRunOnceEach() {
    world.setConditions(Worlds.LOSSY);
    Radio radio = world.server().spawn(new Radio());
    List<Integer> visible = new ArrayList<>();
    Random random = new Random(Worlds.SEED);
    for (int tick = 0; tick < 150; tick++) {
      radio.setNetHidden(random.nextInt(3) == 0);
      radio.tape = new byte[random.nextInt(5) == 0 ? 2_000 : 0];
      radio.rpc(radio::toAll, tick);
      if (!radio.isNetHidden()) {
        visible.add(tick);
      }
      world.tick();
    }
    world.settle();

    assertThat(seenByBob.stream().flatMap(copy -> copy.numbers.stream())).isEqualTo(visible);
  }
}
