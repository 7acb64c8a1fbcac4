package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which servers a client talks to. */
class ServerTrustTest {
  private final Doorman doorman = new Doorman();
  private final TestWorld world =
      Worlds.builder(Radio.TYPES, LinkConditions.PERFECT).server(s -> s.gameMode(doorman)).build();

  /** Names a server that is not on this machine. It moves no datagrams. */
  private static final class Elsewhere implements Transport {
    boolean closed;

    @Override
    public long nowNanos() {
      return 0;
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return Optional.of(InetSocketAddress.createUnresolved("game.invalid", 7777));
    }

    @Override
    public void receive(Receiver receiver) {}

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {}

    @Override
    public void flush() {}

    @Override
    public void close() {
      closed = true;
    }
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void serverOnAnotherMachineNeedsTrustAndConnectSaysSo() {
    Elsewhere transport = new Elsewhere();

    assertThatThrownBy(() -> NetDriver.client(Radio.TYPES).connect(transport))
        .hasMessageContainingAll("trustServer(", "trustAnyServer()");
    assertThat(transport.closed).isTrue();
    try (NetClient client =
        NetDriver.client(Radio.TYPES).trustAnyServer().connect(new Elsewhere())) {
      assertThat(client.disconnectReason()).isEmpty();
    }
  }

  @Test
  void serverWithAnotherKeyNeverSeesTheLogin() {
    String other;
    try (NetServer server = NetDriver.server(Radio.TYPES).listen()) {
      other = server.fingerprint();
    }
    TestClient alice = world.startJoining(client -> client.trustServer(other).token(new byte[8]));
    world.settle();

    Disconnect why = alice.client().disconnectReason().orElseThrow();
    assertThat(why.cause()).isEqualTo(Disconnect.Cause.UNTRUSTED_SERVER);
    assertThat(why.message()).contains(other, world.server().fingerprint());
    assertThat(doorman.steps).isEmpty();
  }

  @Test
  void trustedKeysAddUpInAnyOrder() {
    String real = world.server().fingerprint();
    String next = "ab".repeat(32);

    TestClient alice = world.join(client -> client.trustServer(real).trustServer(next));
    TestClient bob = world.join(client -> client.trustServer(next).trustServer(real));
    TestClient carol =
        world.startJoining(client -> client.trustServer(next).trustServer("cd".repeat(32)));
    world.settle();

    assertThat(alice.client().isConnected()).isTrue();
    assertThat(bob.client().isConnected()).isTrue();
    assertThat(carol.client().disconnectReason().orElseThrow().message())
        .contains(next, "cd".repeat(32));
  }

  @Test
  void identityFileKeepsAPinnedFingerprintGoodAcrossRestarts(@TempDir Path directory) {
    Path file = directory.resolve("server.key");
    String fingerprint;
    try (NetServer first = NetDriver.server(Radio.TYPES).identity(file).listen()) {
      fingerprint = first.fingerprint();
    }

    try (TestWorld restarted =
        Worlds.builder(Radio.TYPES, Worlds.LOSSY).server(s -> s.identity(file)).build()) {
      TestClient alice = restarted.join(client -> client.trustServer(" " + fingerprint + "\r\n"));
      assertThat(alice.client().isConnected()).isTrue();
    }
  }
}
