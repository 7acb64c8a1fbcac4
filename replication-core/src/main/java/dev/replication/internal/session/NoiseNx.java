package dev.replication.internal.session;

import static dev.replication.internal.session.X25519KeyPair.KEY_BYTES;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Noise NX handshake. Its first message is just the client's ephemeral key. Every call starts
 * from a fresh state, so a forged reply leaves nothing behind that could spoil the real one.
 *
 * <pre>
 * client to server:  e
 * server to client:  e, ee, s, es, payload
 * </pre>
 */
final class NoiseNx {
  static final String PROTOCOL_NAME = "Noise_NX_25519_AESGCM_SHA256";

  private static final int PAYLOAD_OFFSET = 2 * KEY_BYTES + Aead.TAG_BYTES;

  /** The size of a reply with an empty payload. */
  static final int REPLY_OVERHEAD = PAYLOAD_OFFSET + Aead.TAG_BYTES;

  /** The server's side of a finished handshake. */
  @SuppressWarnings("ArrayRecordComponent") // handed straight on, never compared
  record Written(byte[] message, SessionKeys keys) {}

  /** The client's side of a finished handshake. */
  @SuppressWarnings("ArrayRecordComponent") // handed straight on, never compared
  record Read(byte[] serverKey, byte[] payload, SessionKeys keys) {}

  private NoiseNx() {}

  /** Answers a client, or returns null if its key is unusable. */
  static @Nullable Written writeReply(
      byte[] clientKey, X25519KeyPair ephemeral, X25519KeyPair identity, byte[] payload) {
    byte[] ee = ephemeral.agree(clientKey);
    byte[] es = identity.agree(clientKey);
    if (ee == null || es == null) {
      return null;
    }
    SymmetricState state = afterFirstMessage(clientKey);
    ByteBuffer message = ByteBuffer.allocate(REPLY_OVERHEAD + payload.length);
    message.put(ephemeral.publicKey());
    state.mixHash(ephemeral.publicKey());
    state.mixKey(ee);
    message.put(state.encryptAndHash(identity.publicKey()));
    state.mixKey(es);
    message.put(state.encryptAndHash(payload));
    return new Written(message.array(), state.split());
  }

  /** Reads a reply of at least {@link #REPLY_OVERHEAD} bytes, or returns null if it is forged. */
  static @Nullable Read readReply(X25519KeyPair ephemeral, byte[] message) {
    SymmetricState state = afterFirstMessage(ephemeral.publicKey());
    byte[] serverEphemeral = Arrays.copyOf(message, KEY_BYTES);
    state.mixHash(serverEphemeral);
    byte[] ee = ephemeral.agree(serverEphemeral);
    if (ee == null) {
      return null;
    }
    state.mixKey(ee);
    byte[] serverKey = state.decryptAndHash(Arrays.copyOfRange(message, KEY_BYTES, PAYLOAD_OFFSET));
    if (serverKey == null) {
      return null;
    }
    byte[] es = ephemeral.agree(serverKey);
    if (es == null) {
      return null;
    }
    state.mixKey(es);
    byte[] payload =
        state.decryptAndHash(Arrays.copyOfRange(message, PAYLOAD_OFFSET, message.length));
    return payload == null ? null : new Read(serverKey, payload, state.split());
  }

  private static SymmetricState afterFirstMessage(byte[] clientKey) {
    SymmetricState state = new SymmetricState(PROTOCOL_NAME);
    state.mixHash(HandshakeFormat.prologue());
    state.mixHash(clientKey);
    state.mixHash(new byte[0]); // the first message's empty payload
    return state;
  }
}
