package dev.replication.internal.session;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import java.net.SocketAddress;
import java.util.Arrays;

/** A client's end of a session. The server's address never changes. */
final class ClientSession extends SealedSession {
  /**
   * A reset counts only once the server has been silent this long, which is two keep-alives.
   * Another live process with the same identity can make one, and must not end a session that
   * works.
   */
  static final long RESET_SILENCE_NANOS = 2_000_000_000;

  private static final int ECHOES = 256;

  private final SocketAddress server;
  private final byte[] resetToken;

  /**
   * A ring with the echoes of the latest packets that were sent since the server was last heard.
   */
  private final long[] echoes = new long[ECHOES];

  private long unanswered;
  private long heardNanos;
  private boolean reset;

  ClientSession(EndpointIo io, SessionKeys keys, Verdict.Admitted admitted, SocketAddress server) {
    super(io, keys, admitted.connectionId(), /* onServer= */ false);
    this.server = server;
    resetToken = admitted.resetToken();
    heardNanos = io.nowNanos;
  }

  @Override
  public SocketAddress address() {
    return server;
  }

  /** Takes a datagram with the kind and length of a reset. */
  void takeReset(byte[] data, int offset) {
    long echo = StatelessReset.echoOfReset(data, offset);
    if (Arrays.stream(echoes).limit(unanswered).noneMatch(sent -> sent == echo)) {
      io.count(NetCounter.REPLAYED_PACKETS);
    } else if (StatelessReset.isAuthentic(resetToken, data, offset)) {
      reset = true;
    } else {
      io.count(NetCounter.FORGED_PACKETS);
    }
  }

  /** Ends the session if it was reset and the server has stayed silent. */
  void judgeReset() {
    if (reset && io.nowNanos - heardNanos >= RESET_SILENCE_NANOS) {
      endByPeer(
          new Disconnect(
              Disconnect.Cause.SERVER_RESTARTED,
              "The server no longer knows this connection, most likely because it was restarted. Connect again."));
    }
  }

  @Override
  int sendSealed(SocketAddress to, int kind, byte[] plaintext, int length) {
    int size = super.sendSealed(to, kind, plaintext, length);
    echoes[(int) (unanswered++ % ECHOES)] = StatelessReset.echoOfPacket(io.sealed, 0, size);
    return size;
  }

  @Override
  void heardFrom(SocketAddress from, int datagramBytes, boolean newest) {
    heardNanos = io.nowNanos;
    unanswered = 0;
    reset = false;
  }

  @Override
  void sendGoodbye(byte[] goodbye) {
    sendSealed(server, Wire.GOODBYE, goodbye, goodbye.length);
  }

  @Override
  void takePathToken(SocketAddress from, byte[] token) {
    if (!isClosed()) {
      sendSealed(server, Wire.PATH_RESPONSE, token, PATH_TOKEN_BYTES);
      pathChanged();
    }
  }
}
