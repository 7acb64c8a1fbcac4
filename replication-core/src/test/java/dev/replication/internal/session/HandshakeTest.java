package dev.replication.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandshakeTest {
  private static final SocketAddress HOME = LoopbackAddresses.numbered(99, 4000);

  private final Bench bench = new Bench(1);

  @Test
  void serverAcceptsOnlyOnTheFirstDataPacketAndDeliversIt() {
    Bench.Client client =
        bench.newClient(HOME, ServerTrust.any().pin(bench.identity.fingerprint()));
    bench.run(3);
    assertThat(client.session).isNotNull();
    assertThat(bench.accepted).isEmpty();

    client.send("login");
    bench.run(1);

    assertThat(bench.accepted.get(0).texts).containsExactly("login");
    assertThat(bench.serverPort.drops() + client.port.drops()).isZero();
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void finishesAtNinetyPercentLoss(long seed) {
    Bench lossy = new Bench(seed);
    lossy.passes = datagram -> lossy.random.nextInt(10) == 0;
    Bench.Client client = lossy.newClient();
    for (int step = 0; step < 10_000 && lossy.accepted.isEmpty(); step++) {
      lossy.run(1);
      if (client.session != null) {
        client.send("login");
      }
    }
    assertThat(lossy.accepted).hasSize(1);
  }

  @Test
  void lostReplyIsResentAsTheSameBytes() {
    bench.passes = datagram -> datagram.kind() != Wire.REPLY;
    bench.newClient();
    bench.run(20);

    assertThat(bench.sent)
        .filteredOn(datagram -> datagram.kind() == Wire.REPLY)
        .hasSizeGreaterThan(2)
        .allMatch(reply -> Arrays.equals(reply.bytes(), bench.first(Wire.REPLY).bytes()));
    assertThat(bench.server.sessionCount()).isEqualTo(1);
  }

  @Test
  void clientThatPinsAnotherKeyFailsAndSendsNothingSealed() {
    String other = ServerIdentity.generate(bench.random).fingerprint();
    Bench.Client client = bench.newClient(HOME, ServerTrust.any().pin(other));
    bench.run(60);

    assertThat(client.endings)
        .extracting(Disconnect::cause)
        .containsExactly(Cause.UNTRUSTED_SERVER);
    assertThat(client.endings.get(0).message()).contains(other, bench.identity.fingerprint());
    assertThat(bench.sent).noneMatch(datagram -> Wire.isSealed(datagram.kind()));
  }

  @Test
  void impostorsReplyAndFalseVersionNoticeDoNotEndTheAttempt() {
    Bench.Client client =
        bench.newClient(HOME, ServerTrust.any().pin(bench.identity.fingerprint()));
    bench.intercept(() -> bench.run(1));
    byte[] key = HandshakeFormat.keyOfHello(bench.first(Wire.HELLO).bytes(), 0);
    X25519KeyPair impostor = X25519KeyPair.generate(bench.random);
    byte[] reply =
        NoiseNx.writeReply(key, impostor, impostor, new Verdict.Admitted(1, new byte[16]).encode())
            .message();
    fromServer(HandshakeFormat.answer(Wire.REPLY, key, reply));
    fromServer(HandshakeFormat.answer(Wire.VERSION_NOTICE, key, new byte[] {0, 9}));

    bench.run(60);
    bench.connect(client);

    assertThat(client.endings).isEmpty();
  }

  @Test
  void clientIsToldBothVersions() {
    Bench.Client client = bench.newClient(HOME, ServerTrust.any());
    bench.passes = datagram -> false;
    bench.run(1);
    byte[] key = HandshakeFormat.keyOfHello(bench.first(Wire.HELLO).bytes(), 0);
    fromServer(HandshakeFormat.answer(Wire.VERSION_NOTICE, key, new byte[] {0, 9}));
    bench.run(60);

    assertThat(client.endings).extracting(Disconnect::cause).containsExactly(Cause.VERSION_DIFFERS);
    assertThat(client.endings.get(0).message()).contains("version 9", "version 2");
  }

  @Test
  void shortestHelloOfVersion1GetsAShorterNotice() {
    byte[] hello = HexFormat.of().parseHex("c05245504c0001" + "0102030405060708");
    bench.deliver(new Bench.Datagram(HOME, Bench.SERVER, hello));
    bench.run(1);

    assertThat(bench.sent).hasSize(1);
    assertThat(bench.sent.get(0).bytes()).asHexString().isEqualTo("C301020304050607080002");
  }

  @Test
  void refusedClientLearnsTheCauseAndLeavesNoSession() {
    bench.refusal = new Disconnect(Cause.SERVER_FULL, "No room.");
    Bench.Client client = bench.newClient();
    bench.run(20);

    assertThat(client.endings).containsExactly(bench.refusal);
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void longRefusalStillMakesAReplyShorterThanTheHello() {
    bench.refusal = new Disconnect(Cause.SERVER_FULL, "x".repeat(5_000));
    Bench.Client client = bench.newClient();
    bench.run(3);

    assertThat(client.endings.get(0).message()).hasSize(200);
    assertThat(bench.first(Wire.REPLY).bytes()).hasSizeLessThan(HandshakeFormat.HELLO_BYTES);
  }

  @Test
  void loserOfARaceForTheLastPlaceIsRefused() {
    bench.capacity = 1;
    Bench.Client winner = bench.newClient();
    Bench.Client loser = bench.newClient();
    bench.run(3);
    winner.send("login");
    loser.send("login");
    bench.run(2);

    assertThat(bench.accepted).hasSize(1);
    assertThat(loser.endings).extracting(Disconnect::cause).containsExactly(Cause.SERVER_FULL);
  }

  @Test
  void clientReconnectsAtOnceFromTheSamePort() {
    Bench.Client crashed = bench.connect();
    bench.clients.clear();

    Bench.Client again = bench.connect(bench.newClient(crashed.port.address, ServerTrust.any()));
    crashed.onServer.send("for the old one");
    again.onServer.send("welcome back");
    bench.run(1);

    assertThat(again.texts).containsExactly("welcome back");
  }

  @Test
  void onlyLoopbackNeedsNoTrust() {
    SocketAddress remote = InetSocketAddress.createUnresolved("game.example", 7777);
    ServerTrust.loopbackOnly().check(HOME);
    ServerTrust.any().check(remote);
    ServerTrust.any().pin(bench.identity.fingerprint()).check(remote);

    for (SocketAddress address : List.of(remote, new InetSocketAddress("192.0.2.1", 7777))) {
      assertThatThrownBy(() -> ServerTrust.loopbackOnly().check(address))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll(address.toString(), "trustServer(", "trustAnyServer()");
    }
  }

  private void fromServer(byte[] bytes) {
    bench.deliver(new Bench.Datagram(Bench.SERVER, HOME, bytes));
  }
}
