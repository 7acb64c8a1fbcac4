package dev.replication.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.internal.support.LoopbackAddresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProtocolSessionDocTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^([a-z][a-z ]+):\\R((?:  [0-9a-f]+\\R)+)");

  private final Map<String, String> real = new LinkedHashMap<>();

  @Test
  void examplesAreTheBytesThatTheEndpointsSend() throws IOException {
    converse();

    Map<String, String> documented = new LinkedHashMap<>();
    Matcher example = EXAMPLE.matcher(Files.readString(Path.of("../docs/protocol-session.md")));
    while (example.find()) {
      documented.put(example.group(1), example.group(2).replaceAll("\\s", ""));
    }
    assertThat(documented).isEqualTo(real);
  }

  private void converse() {
    // The same draws as the bench: the identity, the server's generator, then the client's.
    Random draws = new Random(8);
    note("server private key", Randomness.bytes(draws, 32));
    draws.nextLong();
    byte[] ephemeral = Randomness.bytes(new Random(draws.nextLong()), 32);
    note("client private key", ephemeral);

    Bench bench = new Bench(8);
    Bench.Client client = bench.newClient();
    bench.run(3);
    byte[] hello = bench.sent.get(0).bytes();
    assertThat(HandshakeFormat.keyOfHello(hello, 0))
        .isEqualTo(new X25519KeyPair(ephemeral).publicKey());
    real.put("fingerprint", bench.identity.fingerprint());
    note("first hello without padding", Arrays.copyOf(hello, 55));
    note("cookie", bench.first(Wire.COOKIE).bytes());
    note("second hello without padding", Arrays.copyOf(bench.sent.get(2).bytes(), 55));
    note("reply", bench.first(Wire.REPLY).bytes());
    note("version notice", HandshakeFormat.versionNotice(hello, 0));

    client.send("ping");
    noteLast("ping to the server", bench);
    Bench.Datagram ping = bench.sent.get(bench.sent.size() - 1);
    bench.run(1);
    Bench.End server = bench.accepted.get(0);
    server.send("pong");
    noteLast("pong to the client", bench);

    client.port.address = LoopbackAddresses.numbered(50, 1);
    client.send("");
    bench.run(2);
    note("path challenge", bench.first(Wire.PATH_CHALLENGE).bytes());
    note("path response", bench.first(Wire.PATH_RESPONSE).bytes());

    server.session.sealer.skipTo(PacketSealer.PACKETS_PER_KEY);
    server.send("pong");
    noteLast("pong under the second key", bench);
    server.session.close(new Disconnect(Cause.KICKED, "bye"));
    note("goodbye", bench.first(Wire.GOODBYE).bytes());

    bench.restartServer();
    bench.deliver(ping);
    bench.run(1);
    note("reset in answer to the ping", bench.first(Wire.RESET).bytes());
  }

  private void noteLast(String name, Bench bench) {
    note(name, bench.sent.get(bench.sent.size() - 1).bytes());
  }

  private void note(String name, byte[] bytes) {
    real.put(name, HexFormat.of().formatHex(bytes));
  }
}
