package dev.replication.internal.session;

import static dev.replication.NetCounter.ADDRESS_CHANGES;
import static dev.replication.NetCounter.FORGED_PACKETS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.internal.support.LoopbackAddresses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alters, truncates and replays each kind of datagram, and then lets the real one through. */
class TamperingTest {
  private final Bench bench = new Bench(4);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void dataAndGoodbyesAreTakenOnlyIntactAndOnce(boolean toServer) {
    Bench.Client client = bench.connect();
    Bench.End from = toServer ? client : client.onServer;
    Bench.End to = toServer ? client.onServer : client;
    Bench.Port port = toServer ? bench.serverPort : client.port;
    to.texts.clear();

    onlyTheOriginalCounts(bench.intercept(() -> from.send("short")).get(0), port);
    from.session.sealer.skipTo(50_000);
    onlyTheOriginalCounts(bench.intercept(() -> from.send("long")).get(0), port);
    Disconnect why = new Disconnect(Cause.KICKED, "bye");
    onlyTheOriginalCounts(bench.intercept(() -> from.session.close(why)).get(0), port);
    bench.runPastReordering();

    assertThat(to.texts).containsExactly("short", "long");
    assertThat(to.endings).containsExactly(why);
  }

  @Test
  void challengeAndResponseAreTakenOnlyIntactAndOnce() {
    Bench.Client client = bench.connect();
    client.port.address = LoopbackAddresses.numbered(50, 1);
    client.send("moved");
    bench.passes = datagram -> false;
    bench.run(1);

    onlyTheOriginalCounts(bench.first(Wire.PATH_CHALLENGE), client.port);
    onlyTheOriginalCounts(bench.first(Wire.PATH_RESPONSE), bench.serverPort);

    assertThat(bench.serverPort.count(ADDRESS_CHANGES)).isEqualTo(1);
  }

  @Test
  void replyIsTakenOnlyIntactAndOnce() {
    bench.passes = datagram -> datagram.kind() != Wire.REPLY;
    Bench.Client client = bench.newClient();
    bench.run(2);

    onlyTheOriginalCounts(bench.first(Wire.REPLY), client.port);

    assertThat(bench.connect(client).endings).isEmpty();
  }

  @Test
  void damagedHelloStartsNoHandshake() {
    bench.newClient();
    bench.run(1);
    Bench.Datagram hello = bench.intercept(() -> bench.run(1)).get(0);
    bench.clients.clear();

    List<Bench.Datagram> damaged = damaged(hello);
    damaged.forEach(bench::deliver);
    bench.run(1);

    assertThat(bench.serverPort.drops()).isEqualTo(damaged.size());
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void damagedCookiesOnlyDelayTheHandshake() {
    Bench.Client client = bench.newClient();
    bench.run(1);
    damaged(bench.first(Wire.COOKIE)).forEach(bench::deliver);
    bench.run(15);

    assertThat(bench.connect(client).endings).isEmpty();
  }

  @Test
  void replayOfAWholeConversationChangesNothingEvenAfterARestart() {
    Bench.Client client = bench.connect();
    List<Bench.Datagram> recording = new ArrayList<>(bench.sent);

    recording.forEach(bench::deliver);
    bench.run(5);
    Collections.reverse(recording);
    recording.forEach(bench::deliver);
    bench.run(5);
    assertThat(bench.server.sessionCount()).isEqualTo(1);

    bench.restartServer();
    recording.forEach(bench::deliver);
    bench.run(5);

    assertThat(bench.server.sessionCount()).isZero();
    assertThat(bench.accepted).hasSize(1);
    assertThat(client.onServer.numbers).containsExactly(0L);
    assertThat(client.endings).isEmpty();
  }

  @Test
  void packetReflectedToItsSenderIsDropped() {
    Bench.Client client = bench.connect();
    Bench.Datagram own = bench.intercept(() -> client.send("mirror")).get(0);
    bench.deliver(new Bench.Datagram(own.to(), own.from(), own.bytes()));
    bench.run(1);

    assertThat(client.texts).isEmpty();
    assertThat(client.port.count(FORGED_PACKETS)).isEqualTo(1);
  }

  @Test
  void noiseIsCountedAndGetsAtMostABoundedNumberOfResets() {
    Bench.Client client = bench.connect();
    bench.sent.clear();
    for (int i = 0; i < 2_000; i++) {
      byte[] noise = Randomness.bytes(bench.random, bench.random.nextInt(1_500));
      bench.deliver(new Bench.Datagram(client.port.address, Bench.SERVER, noise));
      bench.deliver(new Bench.Datagram(Bench.SERVER, client.port.address, noise));
    }
    bench.run(1);

    assertThat(bench.serverPort.drops()).isEqualTo(2_000);
    assertThat(client.port.drops()).isEqualTo(2_000);
    assertThat(bench.sent)
        .hasSize(ServerEndpoint.RESETS_PER_TICK)
        .allMatch(sent -> sent.from().equals(Bench.SERVER) && sent.kind() == Wire.RESET);
  }

  @Test
  void resetIsTakenOnlyIntactAndFromASilentServer() {
    Bench.Client client = bench.connect();
    bench.restartServer();
    client.send("anyone there?");
    Bench.Datagram reset = bench.intercept(() -> bench.run(1)).get(0);
    assertThat(reset.bytes().length)
        .isLessThan(bench.sent.get(bench.sent.size() - 2).bytes().length);

    for (Bench.Datagram damaged : damaged(reset)) {
      assertThat(dropsCausedBy(damaged, client.port)).isEqualTo(1);
    }
    bench.now += ClientSession.RESET_SILENCE_NANOS;
    bench.run(1);
    assertThat(client.endings).isEmpty();

    assertThat(dropsCausedBy(reset, client.port)).isZero();
    assertThat(client.endings).map(Disconnect::cause).containsExactly(Cause.SERVER_RESTARTED);
  }

  @Test
  void resetFromATwinOfTheServerDoesNotEndASessionThatWorks() {
    Bench.Client client = bench.connect();
    Bench twin = new Bench(4);
    twin.deliver(bench.intercept(() -> client.send("copied")).get(0));
    twin.run(1);
    Bench.Datagram reset = twin.first(Wire.RESET);

    assertThat(dropsCausedBy(reset, client.port)).as("authentic").isZero();
    client.onServer.send("still here");
    bench.run(1);
    bench.now += ClientSession.RESET_SILENCE_NANOS;

    assertThat(dropsCausedBy(reset, client.port)).as("stale").isEqualTo(1);
    assertThat(client.endings).isEmpty();
  }

  @Test
  void serverWithAnotherKeyCannotReset() {
    Bench.Client client = bench.connect();
    Bench stranger = new Bench(5);
    stranger.deliver(bench.intercept(() -> client.send("copied")).get(0));
    stranger.run(1);
    bench.now += ClientSession.RESET_SILENCE_NANOS;

    assertThat(dropsCausedBy(stranger.first(Wire.RESET), client.port)).isEqualTo(1);
    assertThat(client.endings).isEmpty();
  }

  private void onlyTheOriginalCounts(Bench.Datagram original, Bench.Port receiver) {
    for (Bench.Datagram damaged : damaged(original)) {
      assertThat(dropsCausedBy(damaged, receiver)).as("damaged").isEqualTo(1);
    }
    assertThat(dropsCausedBy(original, receiver)).as("original").isZero();
    assertThat(dropsCausedBy(original, receiver)).as("replayed").isEqualTo(1);
  }

  private long dropsCausedBy(Bench.Datagram datagram, Bench.Port receiver) {
    long before = receiver.drops();
    bench.deliver(datagram);
    bench.run(1);
    return receiver.drops() - before;
  }

  /**
   * Returns every truncation, one extension, and each byte with its low or its high bit flipped.
   */
  private static List<Bench.Datagram> damaged(Bench.Datagram original) {
    byte[] bytes = original.bytes();
    List<Bench.Datagram> all = new ArrayList<>();
    all.add(original.with(Arrays.copyOf(bytes, bytes.length + 1)));
    for (int i = 0; i < bytes.length; i++) {
      all.add(original.with(Arrays.copyOf(bytes, i)));
      for (int bit : new int[] {0x01, 0x80}) {
        byte[] altered = bytes.clone();
        altered[i] ^= (byte) bit;
        all.add(original.with(altered));
      }
    }
    return all;
  }
}
