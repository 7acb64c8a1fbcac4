package dev.replication;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rate and the clock on paths that police, spike and change. */
class ChangingPathTest extends Scenario {
  static class Mote extends Actor {
    @Replicated int frame;
    @Replicated double x;
    @Replicated double y;
    Runnable work = () -> {};

    @Override
    protected void preReplication() {
      work.run();
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Mote.class);

  /** So many motes want more than the budget. */
  private static final int CROWD = 300;

  private final Random random = new Random(Worlds.SEED);
  private final List<Mote> motes = new ArrayList<>();
  private int frame;

  @Test
  void stateStaysFreshBehindAPolicer() {
    startWith(CROWD, oneWay(25));
    alice.link().setConditions(oneWay(25), oneWay(25).withPolicer(20_000, 5_000));
    play(20);
    long before = alice.link().bytesToClient();

    for (int second = 0; second < 20; second++) {
      play(1);
      assertThat(motes).allMatch(mote -> frame - alice.replicaOf(mote).frame < 60);
    }

    assertThat((alice.link().bytesToClient() - before) / 20).isBetween(16_000L, 23_000L);
  }

  @Test
  void randomLossIsNotTakenForAPolicer() {
    startWith(CROWD, oneWay(25).withLoss(0.1));
    play(10);
    long before = alice.link().bytesToClient();

    play(30);

    assertThat((alice.link().bytesToClient() - before) / 30).isGreaterThan(90_000);
  }

  @ParameterizedTest
  @CsvSource({"15, 125, 0.5", "15, 500, 1", "300, 125, 0.5", "300, 500, 1", "300, 80, 2"})
  void spikeIsForgottenWithinSeconds(int count, int spikeMillis, double seconds) {
    startWith(count, oneWay(25));
    play(5);
    alice.link().setConditions(oneWay(spikeMillis));
    play(seconds);
    alice.link().setConditions(oneWay(25));
    play(3);

    for (int second = 0; second < 10; second++) {
      assertThat(budget()).isGreaterThan(80_000);
      play(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {12, CROWD})
  void longerRouteAfterCongestionGetsTheBudgetBack(int count) {
    startWith(count, oneWay(20));
    play(3);
    alice.link().setConditions(oneWay(20), oneWay(20).withBandwidth(4_600));
    play(5);
    assertThat(budget()).isLessThan(10_000);

    alice.link().setConditions(oneWay(60));
    play(15);

    assertThat(budget()).isGreaterThan(80_000);
  }

  @Test
  void newAddressStartsAfresh() {
    startWith(CROWD, oneWay(20));
    alice.link().setConditions(oneWay(20), oneWay(20).withBandwidth(8_000));
    play(10);
    assertThat(budget()).isLessThan(10_000);

    alice.link().changeAddress();
    alice.link().setConditions(oneWay(60));
    play(2);

    assertThat(budget()).isEqualTo(100_000);
    assertThat(alice.connection().roundTripTime()).isBetween(ofMillis(115), ofMillis(125));
  }

  @Test
  void serversOwnWorkIsNoDelayOfThePath() {
    startWith(CROWD, oneWay(25));
    play(3);

    motes.get(0).work = () -> world.network().advance(ofMillis(45));
    play(4);

    assertThat(budget()).isEqualTo(100_000);
    assertThat(alice.connection().roundTripTime()).isLessThan(ofMillis(60));
  }

  @ParameterizedTest
  @CsvSource({"50, 90", "150, 90", "1000, 90", "150, 0", "1000, 0"})
  void claimedAckDelayCannotHideThePath(int claimedMillis, int fromFrame) {
    world = Worlds.start(TYPES, oneWay(100));
    server = world.server();
    SimulatedLink link = world.network().newLink();
    link.setConditions(oneWay(100));
    Boaster boaster = new Boaster(link);
    Mote mote = server.spawn(new Mote());
    try (NetClient client = NetDriver.client(TYPES).connect(boaster)) {
      for (; mote.frame < 240; mote.frame++) {
        boaster.earlyNanos = mote.frame < fromFrame ? 0 : ofMillis(claimedMillis).toNanos();
        world.tick();
        client.tickFlush();
      }

      assertThat(server.connections().get(0).roundTripTime()).isGreaterThan(ofMillis(180));
    }
  }

  @ParameterizedTest
  @CsvSource({"10, 110, true", "10, 110, false", "110, 10, true", "110, 10, false"})
  void serverTimeIsRightAfterAChangeOfPath(int fromMillis, int toMillis, boolean newAddress) {
    startWith(5, oneWay(fromMillis));
    play(5);
    if (newAddress) {
      alice.link().changeAddress();
    }
    alice.link().setConditions(oneWay(toMillis));

    for (int second = 0; second < 150; second++) {
      play(1);
      assertThat(clockError(alice)).isLessThan(ofMillis(10));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 30})
  void serverTimeIsRightAfterTheClientStalled(int stallFrame) {
    world = Worlds.start(TYPES, oneWay(20));
    server = world.server();
    TestClient client = world.startJoining(builder -> {});
    for (int i = 0; i < stallFrame; i++) {
      world.tick();
    }
    for (int i = 0; i < 90; i++) {
      world.network().advance(ofMillis(33));
      server.tickFlush();
    }

    world.run(ofSeconds(2));

    assertThat(client.client().isConnected()).isTrue();
    assertThat(clockError(client)).isLessThan(ofMillis(10));
  }

  @Test
  void serverTimeIsRightSoonAfterAJoinThroughALongQueue() {
    world = Worlds.start(TYPES, oneWay(20).withBandwidth(8_000));
    server = world.server();
    spawnMotes(CROWD);
    alice = world.join();

    play(5);

    assertThat(clockError(alice)).isLessThan(ofMillis(40));
  }

  private static LinkConditions oneWay(int millis) {
    return LinkConditions.PERFECT.withLatency(ofMillis(millis));
  }

  private void startWith(int count, LinkConditions link) {
    start(TYPES, link);
    spawnMotes(count);
  }

  private void spawnMotes(int count) {
    while (motes.size() < count) {
      motes.add(server.spawn(new Mote()));
    }
  }

  private void play(double seconds) {
    for (int i = 0; i < seconds * 30; i++) {
      frame++;
      for (Mote mote : motes) {
        mote.frame = frame;
        mote.x = random.nextDouble();
        mote.y = random.nextDouble();
      }
      world.tick();
    }
  }

  private int budget() {
    return server.stats().connections().get(0).budgetBytesPerSecond();
  }

  private Duration clockError(TestClient client) {
    return server.serverTime().minus(client.client().serverTime()).abs();
  }

  /** A link whose client claims to have held each packet longer than it did. */
  private static final class Boaster extends ForwardingTransport {
    long earlyNanos;

    Boaster(Transport link) {
      super(link);
    }

    @Override
    public void receive(Receiver receiver) {
      super.receive(
          (from, data, offset, length, arrived) ->
              receiver.datagram(from, data, offset, length, arrived - earlyNanos));
    }
  }
}
