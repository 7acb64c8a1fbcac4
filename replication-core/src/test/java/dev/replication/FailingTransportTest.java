package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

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
  }

  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final List<Throwable> errors = new ArrayList<>();
  private int sendsUntilFailure = -1;

  @Test
  void aSendThatThrowsIsReportedAndRepairedAsALoss() {
    NetTypes types = NetTypes.of(Sign.class);
    try (NetServer server =
            NetDriver.server(types)
                .onError(errors::add)
                .listen(new Flaky(network.serverTransport()));
        NetClient first = NetDriver.client(types).connect(network.newLink());
        NetClient second = NetDriver.client(types).connect(network.newLink())) {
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

  private void run(NetDriver... drivers) {
    for (int tick = 0; tick < 100; tick++) {
      List.of(drivers).forEach(NetDriver::tickFlush);
      network.advance(Duration.ofMillis(20));
    }
  }

  private final class Flaky implements Transport {
    private final Transport real;

    Flaky(Transport real) {
      this.real = real;
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      if (sendsUntilFailure-- == 0) {
        throw new IllegalStateException("The wire is cut.");
      }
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
    }

    @Override
    public void flush() {
      real.flush();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
