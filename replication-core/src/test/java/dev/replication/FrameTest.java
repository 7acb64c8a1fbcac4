package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrameTest extends Scenario {
  static class Bomb extends Actor {
    @RepNotify int armed;
    @RepNotify int fuse;
    Runnable whenArmed = () -> {};
    Runnable beforeCompare = () -> {};
    Runnable whenEnded = () -> {};
    int fuseSeen;

    void onRepArmed() {
      whenArmed.run();
    }

    void onRepFuse() {
      fuseSeen = fuse;
    }

    @Override
    protected void preReplication() {
      beforeCompare.run();
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      whenEnded.run();
    }
  }

  static final NetTypes TYPES = NetTypes.of(Bomb.class);
  static final Runnable FAIL =
      () -> {
        throw new IllegalStateException("boom");
      };

  @Test
  void dispatchAppliesAndOnlyFlushSends() {
    start(TYPES, LinkConditions.PERFECT);
    Bomb bomb = spawnSettled(new Bomb());
    Bomb replica = alice.replicaOf(bomb);
    bomb.fuse = 3;
    server.tickDispatch();
    alice.client().tickFlush();
    assertThat(replica.fuse).isZero();

    server.tickFlush();
    assertThat(replica.fuse).isZero();
    alice.client().tickDispatch();
    assertThat(replica.fuseSeen).isEqualTo(3);
  }

  @Test
  void taskFromAnotherThreadRunsInsideTheNextTick() {
    start(TYPES, LinkConditions.PERFECT);
    List<Thread> ranOn = new ArrayList<>();
    CompletableFuture.runAsync(() -> server.execute(() -> ranOn.add(Thread.currentThread())))
        .join();
    assertThat(ranOn).isEmpty();

    world.tick();

    assertThat(ranOn).containsExactly(Thread.currentThread());
  }

  @Test
  void tickFromACallbackOrASecondThreadIsRefused() {
    start(TYPES, LinkConditions.PERFECT);
    List<Throwable> refusals = new ArrayList<>();
    server.execute(
        () -> {
          refusals.add(catchThrowable(server::tickFlush));
          refusals.add(
              CompletableFuture.supplyAsync(() -> catchThrowable(server::tickDispatch)).join());
        });
    world.tick();

    assertThat(refusals.get(0)).hasMessageContaining("inside a callback");
    assertThat(refusals.get(1)).hasMessageContaining("another thread");
  }

  @OnEachLink
  void exceptionNamesObjectAndMemberAndTheTickGoesOn(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Bomb bomb = spawnSettled(new Bomb());
    Bomb replica = alice.replicaOf(bomb);
    replica.whenArmed = FAIL;
    replica.whenEnded = FAIL;
    bomb.beforeCompare = FAIL;
    bomb.armed = 1;
    bomb.fuse = 2;
    world.tick();
    bomb.beforeCompare = () -> {};
    converge();
    bomb.destroy();
    converge();

    assertThat(replica.fuseSeen).isEqualTo(2);
    assertThat(errors)
        .hasSize(3)
        .allMatch(error -> error.contains("Bomb#" + bomb.netGuid()) && error.contains("boom"));
    assertThat(String.join("\n", errors))
        .containsSubsequence("preReplication", "onRepArmed", "endPlay");
  }

  @OnEachLink
  void callbacksMaySpawnAndDestroyInTheMiddleOfAFlush(LinkConditions link) {
    start(TYPES, link);
    Random random = new Random(Worlds.SEED);
    for (int tick = 0; tick < 100; tick++) {
      Bomb bomb = server.spawn(new Bomb());
      bomb.beforeCompare =
          () -> {
            List<Bomb> all = server.actors(Bomb.class);
            switch (random.nextInt(12)) {
              case 0 -> bomb.destroy();
              case 1 -> all.get(random.nextInt(all.size())).destroy();
              case 2 -> bomb.setReplicates(false);
              case 3 -> all.get(random.nextInt(all.size())).setReplicates(true);
              default -> bomb.fuse++;
            }
          };
      bomb.whenEnded = () -> server.spawn(new Bomb()).setLocation(random.nextInt(20_000), 0, 0);
      world.tick();
    }
    for (Bomb bomb : server.actors(Bomb.class)) {
      bomb.beforeCompare = () -> {};
      bomb.whenEnded = () -> {};
    }
    converge();

    assertThat(alice.client().actors(Bomb.class)).isNotEmpty();
  }

  @Test
  void kickInTheMiddleOfAFlushLeavesOthersAlone() {
    start(TYPES, LinkConditions.PERFECT);
    TestClient bob = world.join();
    Bomb bomb = spawnSettled(new Bomb());
    NetConnection connection = alice.connection();
    bomb.beforeCompare = () -> connection.kick("Too close.");
    bomb.fuse = 1;
    world.settle();

    assertThat(alice.client().disconnectReason())
        .contains(new Disconnect(Disconnect.Cause.KICKED, "Too close."));
    assertThat(bob.replicaOf(bomb).fuse).isEqualTo(1);
  }

  @ParameterizedTest
  @MethodSource(Worlds.LINKS)
  void endsMayTickAtVeryDifferentRates(LinkConditions link) {
    start(TYPES, link);
    Bomb bomb = spawnSettled(new Bomb());
    for (int[] periods : new int[][] {{1, 500}, {500, 1}}) {
      for (int millis = 1; millis <= 5_000; millis++) {
        world.network().advance(Duration.ofMillis(1));
        if (millis % periods[0] == 0) {
          bomb.fuse++;
          bomb.setLocation(millis, 0, 0);
          server.tickFlush();
        }
        if (millis % periods[1] == 0) {
          alice.client().tickFlush();
        }
      }
      assertThat(alice.replicaOf(bomb).location().x()).isGreaterThan(3_000);
      converge();
    }
  }
}
