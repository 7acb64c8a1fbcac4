package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.replication.testing.SimulatedNetwork;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FailingTransportTest {
  static class Sign extends Actor {
    @Replicated int number;
    int knocks;

    @ServerRpc
    void knock() {
      knocks++;
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Sign.class);

  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final List<Throwable> errors = new ArrayList<>();
  private final Flaky flaky = new Flaky(network.serverTransport());
  private int sendsUntilFailure = -1;

  private boolean receiveFails;

  @Test
  void aSendThatThrowsIsReportedAndRepairedAsALoss() {
    try (NetServer server = NetDriver.server(TYPES).onError(errors::add).listen(flaky);
        NetClient first = NetDriver.client(TYPES).connect(network.newLink());
        NetClient second = NetDriver.client(TYPES).connect(network.newLink())) {
      Sign sign = server.spawn(new Sign());
      run(server, first, second);

      sign.number = 7;
      sendsUntilFailure = 1;
      run(server, first, second);

      assertThat(errors).singleElement().asString().contains("Transport.send", "The wire is cut.");
      assertThat(first.actors(Sign.class).get(0).number).isEqualTo(7);
      assertThat(second.actors(Sign.class).get(0).number).isEqualTo(7);
    }
  }

  @Test
  void aKickFromTheHandlerOfAFailedSendEndsThePlayerInThatFlush() {
    List<NetConnection> toKick = new ArrayList<>();
    try (NetServer server =
            NetDriver.server(TYPES)
                .onError(error -> toKick.forEach(c -> c.kick("Bye.")))
                .listen(flaky);
        NetClient client = NetDriver.client(TYPES).connect(network.newLink())) {
      Sign sign = server.spawn(new Sign());
      run(server, client);
      toKick.addAll(server.connections());
      PlayerController player = toKick.get(0).controller();

      sign.number = 7;
      sendsUntilFailure = 0;
      server.tickFlush();

      assertThat(player.isDestroyed()).isTrue();
    }
  }

  @Test
  void aFlushOrCloseThatThrowsIsReportedAndHoldsUpNoOtherTransport() {
    Flaky sound = new Flaky(new SimulatedNetwork(2).serverTransport());
    NetServer server = NetDriver.server(TYPES).onError(errors::add).listen(flaky, sound);
    flaky.flushAndCloseFail = true;

    server.tickFlush();
    server.close();

    assertThat(sound.calls).containsExactly("flush", "flush", "close");
    assertThat(errors)
        .satisfiesExactly(
            error -> assertThat(error).asString().contains("Transport.flush", "The wire is cut."),
            error -> assertThat(error).asString().contains("Transport.flush"),
            error -> assertThat(error).asString().contains("Transport.close"));
  }

  @Test
  void aClientWhoseTransportThrowsOnClosingStillEndsItsReplicas() {
    Flaky link = new Flaky(network.newLink());
    try (NetServer server = NetDriver.server(TYPES).listen(flaky)) {
      NetClient client =
          NetDriver.client(TYPES).onError(errors::add).trustAnyServer().connect(link);
      server.spawn(new Sign());
      run(server, client);
      Sign replica = client.actors(Sign.class).get(0);

      link.flushAndCloseFail = true;
      client.close();

      assertThat(replica.isDestroyed()).isTrue();
      assertThat(errors).last().asString().contains("Transport.close");
    }
  }

  @Test
  void aCallRunsThatWasHandedOverBeforeReceiveThrew() {
    try (NetServer server = NetDriver.server(TYPES).listen(flaky);
        NetClient client = NetDriver.client(TYPES).connect(network.newLink())) {
      Sign sign = server.spawn(new Sign());
      run(server, client);
      sign.setOwner(server.connections().get(0).controller());
      run(server, client);
      Sign replica = client.actors(Sign.class).get(0);

      replica.rpc(replica::knock);
      receiveFails = true;
      runWhileTheServerThrows(server, client);
      receiveFails = false;

      assertThat(sign.knocks).isEqualTo(1);
    }
  }

  private void runWhileTheServerThrows(NetServer server, NetClient client) {
    for (int tick = 0; tick < 10; tick++) {
      assertThatIllegalStateException()
          .isThrownBy(server::tickFlush)
          .withMessage("The wire is cut.");
      client.tickFlush();
      network.advance(Duration.ofMillis(20));
    }
  }

  private static void failIf(boolean cut) {
    if (cut) {
      throw new IllegalStateException("The wire is cut.");
    }
  }

  private void run(NetDriver... drivers) {
    for (int tick = 0; tick < 100; tick++) {
      List.of(drivers).forEach(NetDriver::tickFlush);
      network.advance(Duration.ofMillis(20));
    }
  }

  private final class Flaky implements Transport {
    final List<String> calls = new ArrayList<>();
    boolean flushAndCloseFail;
    private final Transport real;

    Flaky(Transport real) {
      this.real = real;
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      failIf(sendsUntilFailure-- == 0);
      real.send(to, data, offset, length);
    }

    @Override
    public long nowNanos() {
      return real.nowNanos();
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return real.serverAddress();
    }

    @Override
    public void receive(Receiver receiver) {
      real.receive(receiver);
      failIf(receiveFails);
    }

    @Override
    public void flush() {
      calls.add("flush");
      failIf(flushAndCloseFail);
      real.flush();
    }

    @Override
    public void close() {
      calls.add("close");
      failIf(flushAndCloseFail);
      real.close();
    }
  }
}
