package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;

/**
 * Lets a restarted server tell a client that their session is gone, after RFC 9000 section 10.3. A
 * session's token follows from the server's identity and the connection id, so the server can make
 * it again with no memory. The client got it in the handshake.
 *
 * <pre>
 * reset  C4 | echo: the last 8 bytes of the packet that it answers | HMAC(token, echo) (12)
 * </pre>
 *
 * Unlike QUIC's, the token never travels in the clear and a reset is good for one packet only. So
 * nothing can be collected ahead of time, from this server or another with its identity. A reset is
 * shorter than any sealed packet and is never answered, so it can neither amplify nor loop.
 */
final class StatelessReset {
  static final int TOKEN_BYTES = 16;
  static final int BYTES = 21;

  private static final int PROOF_OFFSET = 1 + Long.BYTES;

  private final Mac tokens;

  /** Each of a server's transports has its own key, as none knows the sessions of the others. */
  StatelessReset(ServerIdentity identity, int transportIndex) {
    byte[] label = ("reset " + transportIndex).getBytes(US_ASCII);
    tokens = Crypto.hmac(Crypto.hmac(identity.keys().privateKey()).doFinal(label));
  }

  byte[] tokenOf(int connectionId) {
    byte[] id = ByteBuffer.allocate(Integer.BYTES).putInt(connectionId).array();
    return Arrays.copyOf(tokens.doFinal(id), TOKEN_BYTES);
  }

  static long echoOfPacket(byte[] data, int offset, int length) {
    return Wire.read(data, offset + length - Long.BYTES, Long.BYTES);
  }

  static long echoOfReset(byte[] data, int offset) {
    return Wire.read(data, offset + 1, Long.BYTES);
  }

  static byte[] write(byte[] token, long echo) {
    ByteBuffer reset = ByteBuffer.allocate(BYTES).put((byte) Wire.RESET).putLong(echo);
    Mac proof = Crypto.hmac(token);
    proof.update(reset.array(), 1, Long.BYTES);
    return reset.put(proof.doFinal(), 0, BYTES - PROOF_OFFSET).array();
  }

  static boolean isAuthentic(byte[] token, byte[] data, int offset) {
    return MessageDigest.isEqual(
        write(token, echoOfReset(data, offset)), Arrays.copyOfRange(data, offset, offset + BYTES));
  }
}
