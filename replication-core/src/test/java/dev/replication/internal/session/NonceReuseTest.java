package dev.replication.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.Transport;
import dev.replication.internal.support.LoopbackAddresses;
import java.lang.reflect.Proxy;
import java.net.SocketAddress;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Watches from outside. GCM's keystream depends on the key and the nonce alone, and a known
 * plaintext reveals it, so a pair used twice shows as the same keystream twice.
 */
class NonceReuseTest {
  private static final int BLOCK = 16;
  private static final Disconnect BYE = new Disconnect(Cause.CLOSED, "\0".repeat(BLOCK));

  private final Bench bench = new Bench(5);
  private final Map<Bench.Datagram, byte[]> tokens = new LinkedHashMap<>();

  @Test
  void noKeystreamRepeatsAcrossReconnectsRekeysAndRestarts() {
    SocketAddress samePort = LoopbackAddresses.numbered(9, 4000);
    for (int restart = 0; restart < 3; restart++) {
      for (int reconnect = 0; reconnect < 3; reconnect++) {
        live(bench.newClient(samePort, ServerTrust.any()));
        bench.clients.clear();
      }
      bench.restartServer();
    }

    List<Bench.Datagram> sealed = bench.sent.stream().filter(d -> Wire.isSealed(d.kind())).toList();
    assertThat(sealed.stream().map(Bench.Datagram::kind).distinct()).hasSize(5);
    assertThat(sealed.stream().map(this::keystream))
        .hasSizeGreaterThan(1_000)
        .doesNotHaveDuplicates();
  }

  @Test
  void realTransportsGetSecureRandomness() {
    Object unseeded =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Transport.class}, (p, m, a) -> null);

    assertThat(Randomness.of((Transport) unseeded)).isInstanceOf(SecureRandom.class);
  }

  private void live(Bench.Client client) {
    bench.run(3);
    client.send(new byte[BLOCK]);
    bench.run(1);
    Bench.End server = bench.accepted.get(bench.accepted.size() - 1);
    for (int key = 0; key < 3; key++) {
      for (Bench.End end : List.of(client, server)) {
        end.session.sealer.skipTo(key * PacketSealer.PACKETS_PER_KEY - 10);
        for (int i = 0; i < 20; i++) {
          end.send(new byte[BLOCK]);
        }
      }
      bench.run(1);
    }
    assertThat(client.numbers).hasSize(60);
    client.port.address = LoopbackAddresses.numbered(10, 4000);
    client.send(new byte[BLOCK]);
    bench.run(2);
    // The challenge was the last thing that it opened.
    byte[] token = client.session.io.opened.next().plaintext.clone();
    bench.sent.subList(bench.sent.size() - 2, bench.sent.size()).forEach(d -> tokens.put(d, token));
    bench.intercept(() -> server.session.close(BYE));
    client.send(new byte[BLOCK]);
    bench.run(1);
    client.session.close(BYE);
    bench.run(1);
  }

  /** Returns bytes 1 to 7 of the keystream: byte 0 of a goodbye is its cause, not zero. */
  private long keystream(Bench.Datagram datagram) {
    int start = SealedHeader.size(datagram.kind(), datagram.to().equals(Bench.SERVER));
    long ciphertext = Wire.read(datagram.bytes(), start + 1, 7);
    boolean carriesToken = datagram.kind() >= Wire.PATH_CHALLENGE;
    return carriesToken ? ciphertext ^ Wire.read(tokens.get(datagram), 1, 7) : ciphertext;
  }
}
