package dev.replication.internal.session;

import static dev.replication.NetCounter.ADDRESS_CHANGES;
import static dev.replication.NetCounter.FORGED_PACKETS;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzz targets for the session layer's parsers. The seed is fixed, so an input can hold the cookie
 * or reply that the endpoints expect. An ordinary build replays only the inputs given here.
 */
class SessionFuzzTest {
  private static final long SEED = 7;

  static Stream<byte[]> datagrams() {
    Bench bench = new Bench(SEED);
    Bench.Client client = bench.connect();
    client.port.address = LoopbackAddresses.numbered(50, 1);
    client.send("moved");
    bench.run(2);
    client.onServer.send("hello");
    client.session.close(new Disconnect(Cause.CLOSED, "bye"));
    return bench.sent.stream().map(Bench.Datagram::bytes);
  }

  static Stream<byte[]> resets() {
    Bench bench = new Bench(SEED);
    loseTheServer(bench);
    return Stream.of(bench.first(Wire.RESET).bytes(), new byte[] {(byte) Wire.RESET});
  }

  /** Returns a client whose server has restarted, and whose reset was lost. */
  private static Bench.Client loseTheServer(Bench bench) {
    Bench.Client client = bench.connect();
    bench.restartServer();
    client.send("anyone there?");
    bench.intercept(() -> bench.run(1));
    return client;
  }

  static Stream<byte[]> plaintexts() {
    return Stream.of(
            "",
            "00",
            "0001020304",
            "00".repeat(21),
            "00".repeat(30),
            "0104627965",
            "01ff80",
            "020102030405060708",
            "0301")
        .map(HexFormat.of()::parseHex);
  }

  static Stream<byte[]> identityFiles() {
    byte[] file = IdentityText.format(X25519KeyPair.generate(new Random(SEED)));
    return Stream.of(file, Arrays.copyOf(file, 100), new String(file, UTF_8).getBytes(UTF_16));
  }

  @MethodSource("datagrams")
  @FuzzTest(maxDuration = "5m")
  void datagramToServer(byte[] data) {
    Bench bench = new Bench(SEED);
    Bench.Client client = bench.connect();
    SocketAddress stranger = LoopbackAddresses.numbered(66, 1);

    bench.deliver(new Bench.Datagram(stranger, Bench.SERVER, data));
    bench.deliver(new Bench.Datagram(client.port.address, Bench.SERVER, data));
    bench.run(1);

    assertThat(bench.accepted).hasSize(1);
    assertThat(bench.bytesTo(stranger)).isLessThanOrEqualTo(3L * data.length);
    assertThat(client.onServer.texts).isSubsetOf("", "moved");
  }

  @MethodSource("datagrams")
  @FuzzTest(maxDuration = "5m")
  void datagramToClient(byte[] data) {
    Bench bench = new Bench(SEED);
    SocketAddress home = LoopbackAddresses.numbered(2, 4000);
    Bench.Client client =
        bench.newClient(home, ServerTrust.any().pin(bench.identity.fingerprint()));
    bench.run(1);

    bench.deliver(new Bench.Datagram(Bench.SERVER, home, data));
    bench.run(15);
    bench.deliver(new Bench.Datagram(Bench.SERVER, home, data));
    bench.run(1);

    assertThat(client.session).isNotNull();
    assertThat(client.texts).isSubsetOf("hello");
  }

  @MethodSource("resets")
  @FuzzTest(maxDuration = "5m")
  void resetToClient(byte[] data) {
    Bench bench = new Bench(SEED);
    Bench.Client client = loseTheServer(bench);
    boolean genuine = Arrays.equals(data, bench.first(Wire.RESET).bytes());

    bench.deliver(new Bench.Datagram(Bench.SERVER, client.port.address, data));
    bench.now += ClientSession.RESET_SILENCE_NANOS;
    bench.run(1);

    assertThat(client.endings).hasSize(genuine ? 1 : 0);
  }

  /** The first byte picks the kind of packet; the rest is sealed with the real keys. */
  @MethodSource("plaintexts")
  @FuzzTest(maxDuration = "5m")
  void plaintextBehindTheEncryption(byte[] data) {
    if (data.length == 0 || data.length > Session.MAX_PLAINTEXT_BYTES) {
      return;
    }
    Bench bench = new Bench(SEED);
    Bench.Client client = bench.connect();
    byte[] body = Arrays.copyOfRange(data, 1, data.length);
    for (Bench.End end : List.of(client, client.onServer)) {
      end.session.sendSealed(
          end.session.address(), Wire.LONG_DATA + (data[0] & 3), body, body.length);
    }
    bench.run(2);

    assertThat(client.endings.size() + client.numbers.size()).isLessThanOrEqualTo(1);
    assertThat(bench.serverPort.count(ADDRESS_CHANGES, FORGED_PACKETS)).isZero();
  }

  @MethodSource("plaintexts")
  @FuzzTest(maxDuration = "5m")
  void verdict(byte[] data) {
    if (Verdict.decode(data) instanceof Verdict.Admitted admitted) {
      // Bytes after the reset token are reserved, and passed over.
      assertThat(admitted.encode()).isEqualTo(Arrays.copyOf(data, 21));
    }
  }

  @MethodSource("identityFiles")
  @FuzzTest(maxDuration = "5m")
  void identityFile(byte[] data) {
    try {
      X25519KeyPair keys = IdentityText.parse(data);
      assertThat(IdentityText.parse(IdentityText.format(keys)).publicKey())
          .isEqualTo(keys.publicKey());
    } catch (IllegalArgumentException refused) {
      assertThat(refused)
          .hasMessageMatching("(?s)(It|Its|Line|The value|'replication-identity') .*");
    }
  }
}
