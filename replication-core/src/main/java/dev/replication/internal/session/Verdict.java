package dev.replication.internal.session;

import dev.replication.Disconnect;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The payload of the server's handshake reply.
 *
 * <pre>
 * admitted  00 | connection id (4) | reset token (16) | room for more, which is passed over
 * refused   cause (1, never 00) | message
 * </pre>
 */
sealed interface Verdict {
  byte[] encode();

  static Verdict decode(byte[] payload) {
    return payload.length >= Admitted.BYTES && payload[0] == 0
        ? new Admitted(
            (int) Wire.read(payload, 1, Integer.BYTES),
            Arrays.copyOfRange(payload, 1 + Integer.BYTES, Admitted.BYTES))
        : new Refused(DisconnectCodec.decode(payload, payload.length));
  }

  /** The client may send packets under this id. */
  @SuppressWarnings("ArrayRecordComponent") // handed straight on, never compared
  record Admitted(int connectionId, byte[] resetToken) implements Verdict {
    private static final int BYTES = 1 + Integer.BYTES + StatelessReset.TOKEN_BYTES;

    @Override
    public byte[] encode() {
      return ByteBuffer.allocate(BYTES).put((byte) 0).putInt(connectionId).put(resetToken).array();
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
