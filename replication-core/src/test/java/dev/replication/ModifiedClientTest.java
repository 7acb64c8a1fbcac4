package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.driver.ModifiedClient;
import dev.replication.internal.packet.Lane;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that skips the library's own checks harms no one but itself. */
class ModifiedClientTest {
  record Nothing() {}

  record Link(Link next) {}

  static class Desk extends Actor {
    int received;

    @ServerRpc
    void nothings(List<List<Nothing>> lists) {
      received++;
    }

    @ServerRpc
    void chain(Link first) {
      received++;
    }

    @ServerRpc
    void mixed(Map<String, long[]> table, Set<Radio> radios, String text) {
      received++;
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Radio.class, Radio.Antenna.class, Desk.class);

  private final TestWorld world = Worlds.start(TYPES, LinkConditions.PERFECT);
  private final TestClient alice = world.join();
  private final Radio alices = Radio.ownedBy(alice);
  private ModifiedClient modified;
  private Radio own;
  private Desk desk;

  @BeforeEach
  void join() {
    modified = ModifiedClient.join(world, TYPES);
    List<NetConnection> connections = world.server().connections();
    own = world.server().spawn(new Radio());
    own.setOwner(connections.get(connections.size() - 1).controller());
    desk = world.server().spawn(new Desk());
    desk.setOwner(own);
    modified.run(world, 3);
  }

  @AfterEach
  void honestPlayerIsUndisturbed() {
    alice.replicaOf(alices).rpc("toServer", 42);
    world.settle();
    assertThat(alices.numbers).containsExactly(42);
    world.assertConverged();
    world.close();
  }

  private long count(NetCounter counter) {
    return world.server().stats().count(counter);
  }

  private void assertEndsWith(Disconnect.Cause cause, NetCounter counter) {
    assertThat(modified.runToEnd(world).cause()).isEqualTo(cause);
    assertThat(count(counter)).isOne();
  }

  @Test
  void callOnSomeoneElsesPawnNeverRuns() {
    Radio unowned = world.server().spawn(new Radio());
    modified.run(world, 3);

    modified.call(alices, "Radio.toServer", 1);
    modified.call(alices.antenna, "Antenna.toServer", 2);
    modified.call(unowned, "Radio.toServer", 3);
    modified.call(desk, "Radio.toServer", 4);
    modified.call(own, "Radio.toServer", 5);
    modified.run(world, 3);

    assertThat(unowned.numbers).isEmpty();
    assertThat(own.numbers).containsExactly(5);
    assertThat(count(NetCounter.RPCS_REFUSED)).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Radio.toOwner", "Radio.toAll"})
  void callOfAKindThatOnlyTheServerMakesEndsTheConnection(String method) {
    modified.call(own, method, 1);

    assertEndsWith(Disconnect.Cause.PROTOCOL_ERROR, NetCounter.PROTOCOL_ERRORS);
    assertThat(own.numbers).isEmpty();
  }

  @Test
  void guessedIdOfAnObjectThatItCannotSeeIsNull() {
    Radio hidden = world.server().spawn(new Radio());
    hidden.setNetHidden(true);
    Radio.Antenna secret = alices.addComponent(new Radio.Antenna());
    secret.setNetCondition(RepCondition.OWNER_ONLY);
    modified.run(world, 3);

    for (NetObject guess :
        List.of(hidden, hidden.antenna, secret, alice.controllerOnServer(), alices)) {
      modified.call(own, "Radio.showServer", guess);
    }
    modified.run(world, 3);

    assertThat(own.shown).containsExactly(null, null, null, null, alices);
  }

  @ParameterizedTest
  @ValueSource(ints = {66_000, 900_000})
  void callLargerThanTheLimitEndsTheConnection(int bytes) {
    modified.call(own, "Radio.upload", (Object) new byte[bytes]);

    assertEndsWith(Disconnect.Cause.LIMIT_EXCEEDED, NetCounter.LIMIT_DISCONNECTS);
    assertThat(own.numbers).isEmpty();
  }

  @Test
  void loginLargerThanTheLimitEndsTheConnection() {
    modified = ModifiedClient.connect(world, TYPES);
    modified.sayHello(new byte[8_193]);

    assertEndsWith(Disconnect.Cause.LIMIT_EXCEEDED, NetCounter.LIMIT_DISCONNECTS);
  }

  @Test
  void callBeforeTheLoginNeverRuns() {
    modified = ModifiedClient.connect(world, TYPES);
    modified.call(alices, "Radio.toServer", 1);
    modified.run(world, 3);

    assertThat(count(NetCounter.RPCS_REFUSED)).isOne();
  }

  @Test
  void valueNestedTooDeeplyEndsTheConnection() {
    Link chain = null;
    for (int i = 0; i < 100; i++) {
      chain = new Link(chain);
    }
    modified.call(desk, "Desk.chain", chain);

    assertEndsWith(Disconnect.Cause.PROTOCOL_ERROR, NetCounter.PROTOCOL_ERRORS);
    assertThat(desk.received).isZero();
  }

  @Test
  void elementsThatHoldNothingStillCostTheirSenderSomething() {
    modified.call(desk, "Desk.nothings", List.of(Collections.nCopies(900_000, new Nothing())));

    assertEndsWith(Disconnect.Cause.LIMIT_EXCEEDED, NetCounter.LIMIT_DISCONNECTS);
    assertThat(desk.received).isZero();
  }

  @Test
  void claimingAWrongLevelOverAndOverCostsTheServerLittle() {
    Map<String, Radio> objects = new HashMap<>();
    IntStream.range(0, 200).forEach(i -> objects.put("radio number " + i, new Radio()));
    List<Throwable> errors = new ArrayList<>();
    try (TestWorld other =
        Worlds.builder(TYPES, LinkConditions.PERFECT).server(s -> s.onError(errors::add)).build()) {
      other.server().loadLevel("docks", objects);
      ModifiedClient claimant = ModifiedClient.join(other, TYPES);

      for (int loadId = 0; loadId < 1_000; loadId++) {
        claimant.claimLevel("docks", loadId, 0);
        claimant.releaseLevel("docks");
      }
      claimant.run(other, 10);

      assertThat(errors).hasSizeBetween(1, 20);
    }
  }

  @Test
  void randomBytesBehindTheEncryptionEndAtMostTheirOwnConnection() {
    Random random = new Random(Worlds.SEED);
    for (int attempt = 0; attempt < 120; attempt++) {
      byte[] bytes = new byte[1 + random.nextInt(60)];
      random.nextBytes(bytes);
      switch (attempt % 4) {
        case 0 -> modified.sendMessage(Lane.ORDERED, bytes);
        case 1 -> modified.sendPayload(bytes);
        case 2 ->
            modified.beginCall(desk.netGuid(), "Desk.mixed").writeBytes(bytes, 0, bytes.length);
        default -> modified.sendFragment(random.nextInt(1 << random.nextInt(31)), bytes);
      }
      modified.run(world, 2);
      if (modified.ending() != null) {
        join();
      }
    }

    assertThat(count(NetCounter.PROTOCOL_ERRORS)).isGreaterThan(30);
    assertThat(count(NetCounter.ERRORS_REPORTED)).isZero();
  }
}
