package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Plays each role with noise-java, framed only by what the protocol document says. */
class NoiseInteropTest {
  private static final SocketAddress HOME = LoopbackAddresses.numbered(9, 4000);
  private static final byte[] PROLOGUE = {'R', 'E', 'P', 'L', 0, 2};

  private final Bench bench = new Bench(6);

  @Test
  void foreignClientTalksToOurServer() throws Exception {
    HandshakeState noise = handshake(HandshakeState.INITIATOR);
    noise.getFixedEphemeralKey().setPrivateKey(Randomness.bytes(bench.random, 32), 0);
    noise.start();
    ByteBuffer hello = ByteBuffer.allocate(320).put((byte) 0xC0).put(PROLOGUE);
    noise.writeMessage(hello.array(), 7, null, 0, 0);
    hello.put(39, toServer(hello.array().clone()), 9, 16);
    byte[] reply = toServer(hello.array());
    byte[] payload = new byte[21];
    noise.readMessage(reply, 9, reply.length - 9, payload, 0);
    byte[] serverKey = new byte[32];
    noise.getRemotePublicKey().getPublicKey(serverKey, 0);
    CipherStatePair ciphers = noise.split();

    toServer(
        seal(ciphers.getSender(), ByteBuffer.allocate(6).put(2, payload, 1, 4).array(), "ping"));
    bench.accepted.get(0).send("pong");
    assertThat(open(ciphers.getReceiver(), lastSent(), 2)).isEqualTo("pong");

    ciphers.getSender().setNonce(70_000);
    ByteBuffer header = ByteBuffer.allocate(13).put((byte) 0x80).putLong(70_000).put(payload, 1, 4);
    toServer(seal(ciphers.getSender(), header.array(), "long"));

    assertThat(bench.accepted.get(0).texts).containsExactly("ping", "long");
    assertThat(HexFormat.of().formatHex(Crypto.sha256(serverKey)))
        .isEqualTo(bench.identity.fingerprint());
  }

  @Test
  void ourClientTalksToAForeignServer() throws Exception {
    HandshakeState noise = handshake(HandshakeState.RESPONDER);
    noise.getLocalKeyPair().setPrivateKey(bench.identity.keys().privateKey(), 0);
    noise.getFixedEphemeralKey().setPrivateKey(Randomness.bytes(bench.random, 32), 0);
    noise.start();
    bench.passes = datagram -> false;
    Bench.Client client =
        bench.newClient(HOME, ServerTrust.any().pin(bench.identity.fingerprint()));
    bench.run(1);
    byte[] hello = lastSent();
    noise.readMessage(hello, 7, 32, new byte[0], 0);
    byte[] reply = ByteBuffer.allocate(126).put((byte) 0xC2).put(hello, 7, 8).array();
    noise.writeMessage(reply, 9, Arrays.copyOf(new byte[] {0, 1, 2, 3, 4}, 21), 0, 21);
    CipherStatePair ciphers = noise.split();

    bench.deliver(new Bench.Datagram(Bench.SERVER, HOME, reply));
    bench.deliver(
        new Bench.Datagram(Bench.SERVER, HOME, seal(ciphers.getSender(), new byte[2], "pong")));
    bench.run(1);
    client.send("ping");

    assertThat(client.texts).containsExactly("pong");
    assertThat(lastSent()).startsWith(0, 0, 1, 2, 3, 4);
    assertThat(open(ciphers.getReceiver(), lastSent(), 6)).isEqualTo("ping");
  }

  private static HandshakeState handshake(int role) throws Exception {
    HandshakeState noise = new HandshakeState("Noise_NX_25519_AESGCM_SHA256", role);
    noise.setPrologue(PROLOGUE, 0, PROLOGUE.length);
    return noise;
  }

  private static byte[] seal(CipherState cipher, byte[] header, String text) throws Exception {
    byte[] datagram = Arrays.copyOf(header, header.length + text.length() + 16);
    cipher.encryptWithAd(header, text.getBytes(UTF_8), 0, datagram, header.length, text.length());
    return datagram;
  }

  private static String open(CipherState cipher, byte[] datagram, int headerBytes)
      throws Exception {
    byte[] header = Arrays.copyOf(datagram, headerBytes);
    byte[] text = new byte[datagram.length];
    int length =
        cipher.decryptWithAd(header, datagram, headerBytes, text, 0, datagram.length - headerBytes);
    return new String(text, 0, length, UTF_8);
  }

  private byte[] toServer(byte[] datagram) {
    bench.deliver(new Bench.Datagram(HOME, Bench.SERVER, datagram));
    bench.run(1);
    return lastSent();
  }

  private byte[] lastSent() {
    return bench.sent.get(bench.sent.size() - 1).bytes();
  }
}
