package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionEndTest extends Scenario {
  static class Flag extends Actor {
    @RepNotify int wave;
    @Replicated final List<Integer> log = new ArrayList<>();
    Runnable whenWaved = () -> {};
    final List<EndPlayReason> ends = new ArrayList<>();

    void onRepWave() {
      whenWaved.run();
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      ends.add(reason);
    }
  }

  private final List<Disconnect.Cause> onServer = new ArrayList<>();
  private final List<Disconnect.Cause> onClient = new ArrayList<>();
  private Flag flag;
  private Flag replica;

  private void startWithFlag(LinkConditions link) {
    start(
        Worlds.builder(NetTypes.of(Flag.class), link)
            .server(
                end ->
                    end.gameMode(
                        new GameMode() {
                          @Override
                          public void logout(PlayerController player, Disconnect why) {
                            onServer.add(why.cause());
                          }
                        }))
            .clients(
                end ->
                    end.listener(
                        new NetClient.Listener() {
                          @Override
                          public void disconnected(NetClient client, Disconnect why) {
                            onClient.add(why.cause());
                          }
                        })));
    flag = spawnSettled(new Flag());
    replica = alice.replicaOf(flag);
  }

  private void assertEndedOnce(Disconnect.Cause serverSide, Disconnect.Cause clientSide) {
    assertThat(onServer).containsExactly(serverSide);
    assertThat(onClient).containsExactly(clientSide);
    assertThat(replica.ends).containsExactly(EndPlayReason.DISCONNECTED);
  }

  @Test
  void silenceTimesOutOnBothEndsAfterFifteenSeconds() {
    startWithFlag(LinkConditions.PERFECT);
    world.setConditions(LinkConditions.PERFECT.withLoss(1));
    world.run(Duration.ofSeconds(13));
    assertThat(onServer).isEmpty();
    assertThat(onClient).isEmpty();

    world.run(Duration.ofSeconds(3));

    assertEndedOnce(Disconnect.Cause.TIMED_OUT, Disconnect.Cause.TIMED_OUT);
  }

  @Test
  void clientClosedFromACallbackIsSeenWithinARoundTrip() {
    startWithFlag(LinkConditions.PERFECT);
    replica.whenWaved = alice.client()::close;
    flag.wave++;
    world.tick();
    world.tick();

    assertEndedOnce(Disconnect.Cause.CLOSED_BY_PEER, Disconnect.Cause.CLOSED);
  }

  @Test
  void serverClosedFromACallbackEndsItsActorsAndTellsItsClients() {
    startWithFlag(LinkConditions.PERFECT);
    server.execute(server::close);
    world.tick();

    assertEndedOnce(Disconnect.Cause.CLOSED, Disconnect.Cause.CLOSED_BY_PEER);
    assertThat(flag.ends).hasSize(1);
    assertThatThrownBy(() -> server.spawn(new Flag())).hasMessageContaining("closed");
  }

  @Test
  void closeFromAnotherThreadDuringATickDoesNotWaitForIt() {
    startWithFlag(LinkConditions.PERFECT);
    replica.whenWaved =
        () ->
            CompletableFuture.runAsync(alice.client()::close)
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
    flag.wave++;
    world.run(Duration.ofMillis(100));

    assertEndedOnce(Disconnect.Cause.CLOSED_BY_PEER, Disconnect.Cause.CLOSED);
  }

  @Test
  void closeFromSeveralThreadsAtOnceHappensOnce() {
    startWithFlag(LinkConditions.PERFECT);
    IntStream.range(0, 8).parallel().forEach(i -> server.close());
    world.tick();

    assertEndedOnce(Disconnect.Cause.CLOSED, Disconnect.Cause.CLOSED_BY_PEER);
  }

  @Test
  void stalledServerReadsWhatArrivedBeforeItJudges() {
    startWithFlag(LinkConditions.PERFECT);
    for (int tick = 0; tick < 140; tick++) {
      world.network().advance(Duration.ofMillis(100));
      alice.client().tickFlush();
    }
    world.network().advance(Duration.ofSeconds(5));
    server.tickFlush();
    converge();

    assertThat(onServer).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 180})
  void pausedClientCatchesUpOrIsToldWhyItWasDropped(int seconds) {
    startWithFlag(LinkConditions.PERFECT);
    for (int tick = 0; tick < seconds * 30; tick++) {
      if (tick % 30 == 0) {
        flag.log.add(tick);
      }
      flag.wave++;
      world.network().advance(Duration.ofMillis(33));
      server.tickFlush();
    }
    world.tick();

    if (seconds < 15) {
      converge();
      assertThat(replica.log).hasSize(seconds);
    } else {
      assertEndedOnce(Disconnect.Cause.TIMED_OUT, Disconnect.Cause.TIMED_OUT);
    }
  }

  @OnEachLink
  void serverTimeFollowsTheTransportsClockAndNeverRunsBackwards(LinkConditions link) {
    startWithFlag(link);
    Duration last = Duration.ZERO;
    for (int tick = 0; tick < 2_000; tick++) {
      flag.wave += tick < 500 ? 1 : 0;
      world.tick();
      Duration now = alice.client().serverTime();

      assertThat(now)
          .isGreaterThanOrEqualTo(last)
          .isCloseTo(server.serverTime(), Duration.ofMillis(150));
      last = now;
    }
  }
}
