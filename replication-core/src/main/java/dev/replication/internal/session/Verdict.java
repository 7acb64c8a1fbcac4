package dev.replication.internal.session;

import dev.replication.Disconnect;
import java.nio.ByteBuffer;

/**
 * The payload of the server's handshake reply.
 *
 * <pre>
 * admitted  00 | connection id (4) | room for a reset token, which is passed over
 * refused   cause (1, never 00) | message
 * </pre>
 */
sealed interface Verdict {
  byte[] encode();

  static Verdict decode(byte[] payload) {
    return payload.length >= 1 + Integer.BYTES && payload[0] == 0
        ? new Admitted((int) Wire.read(payload, 1, Integer.BYTES))
        : new Refused(DisconnectCodec.decode(payload, payload.length));
  }

  /** The client may send packets under this id. */
  record Admitted(int connectionId) implements Verdict {
    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(1 + Integer.BYTES).put((byte) 0).putInt(connectionId).array();
    }
  }

  /** The server keeps no session for the client. */
  record Refused(Disconnect why) implements Verdict {
    /** Keeps the reply shorter than the hello. */
    private static final int MAX_BYTES = 201;

    @Override
    public byte[] encode() {
      return DisconnectCodec.encode(why, MAX_BYTES);
    }
  }
}
