package dev.replication.internal.session;

import static dev.replication.NetCounter.FORGED_PACKETS;
import static dev.replication.NetCounter.HANDSHAKES_DROPPED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.support.Counters;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandshakeLimitsTest {
  private static final SocketAddress STRANGER = LoopbackAddresses.numbered(99, 4000);

  private final Bench bench = new Bench(2);

  @Test
  void unprovenAddressGetsFewerBytesThanItSentAndNoState() {
    for (int i = 0; i < 100; i++) {
      byte[] cookie = i % 2 == 0 ? new byte[16] : Randomness.bytes(bench.random, 16);
      bench.deliver(
          new Bench.Datagram(
              STRANGER, Bench.SERVER, HandshakeFormat.hello(key(), cookie, Pass.NONE)));
    }
    bench.run(10);

    assertThat(bench.sent).hasSize(100).allMatch(datagram -> datagram.kind() == Wire.COOKIE);
    assertThat(bench.bytesTo(STRANGER)).isEqualTo(100 * 25);
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void cookieIsWorthlessFromAnotherAddressOrLater() {
    bench.newClient();
    bench.run(1);
    Bench.Datagram hello = bench.intercept(() -> bench.run(1)).get(0);
    bench.clients.clear();

    bench.deliver(new Bench.Datagram(STRANGER, Bench.SERVER, hello.bytes()));
    bench.run(1);
    bench.now += 2 * CookieJar.SLOT_NANOS;
    bench.deliver(hello);
    bench.run(1);

    assertThat(bench.sent).noneMatch(datagram -> datagram.kind() == Wire.REPLY);
    assertThat(bench.serverPort.count(HANDSHAKES_DROPPED)).isEqualTo(2);
  }

  @Test
  void cookieOutlivesTheSlotItWasMadeIn() {
    bench.now = CookieJar.SLOT_NANOS - Bench.STEP_NANOS - 1;
    bench.connect();

    assertThat(bench.serverPort.drops()).isZero();
  }

  @Test
  void smallOrderKeyIsDropped() {
    bench.leaveHalfDone(STRANGER, new byte[32]);

    assertThat(bench.serverPort.count(FORGED_PACKETS)).isEqualTo(1);
    assertThat(bench.server.sessionCount()).isZero();
  }

  @Test
  void floodFromOneHostIsCappedPerTickAndDoesNotHoldUpAnother() {
    int flood = ServerEndpoint.HANDSHAKES_PER_TICK + ServerEndpoint.MAX_WAITING + 50;
    for (int port = 1; port <= flood; port++) {
      bench.leaveHalfDone(LoopbackAddresses.numbered(99, port), key());
    }
    assertThat(bench.server.sessionCount()).isEqualTo(ServerEndpoint.HANDSHAKES_PER_TICK);
    assertThat(bench.serverPort.count(HANDSHAKES_DROPPED)).isEqualTo(50);

    assertThat(bench.connect().onServer.numbers).containsExactly(0L);
  }

  @Test
  void fullTableEvictsTheOldestOfTheHostThatHoldsMost() {
    SessionTable table =
        new SessionTable(new EndpointIo(bench.serverPort, new Counters(), Errors.FAIL_THE_TEST));
    Attempt honest = Attempt.of(LoopbackAddresses.numbered(5, 1), key(), Pass.NONE);
    table.addHalfOpen(honest, new byte[1], null);
    List<Attempt> flood = new ArrayList<>();
    for (int port = 1; port <= 2 * SessionTable.MAX_HALF_OPEN; port++) {
      flood.add(Attempt.of(LoopbackAddresses.numbered(99, port), key(), Pass.NONE));
      table.addHalfOpen(flood.get(port - 1), new byte[1], null);
    }

    assertThat(table.replyTo(honest)).isNotNull();
    assertThat(flood.stream().filter(attempt -> table.replyTo(attempt) != null))
        .containsExactlyElementsOf(flood.subList(SessionTable.MAX_HALF_OPEN + 1, flood.size()));
  }

  @Test
  void addressesOfOneIpv6NetworkShareAnAllowance() {
    assertThat(hostOf("2001:db8::1")).isEqualTo(hostOf("2001:db8::ffff:2"));
    assertThat(hostOf("2001:db8::1")).isNotEqualTo(hostOf("2001:db8:0:1::1"));
  }

  @Test
  void halfDoneHandshakeExpiresWhileAnOpenSessionStays() {
    bench.connect();
    bench.leaveHalfDone(STRANGER, key());
    assertThat(bench.server.sessionCount()).isEqualTo(2);

    bench.now += SessionTable.HALF_OPEN_NANOS;
    bench.run(1);

    assertThat(bench.server.sessionCount()).isEqualTo(1);
    assertThat(bench.serverPort.count(HANDSHAKES_DROPPED)).isEqualTo(1);
  }

  private Object hostOf(String literal) {
    return Attempt.of(new InetSocketAddress(literal, 1), key(), Pass.NONE).host();
  }

  private byte[] key() {
    return Randomness.bytes(bench.random, 32);
  }
}
