package dev.replication.internal.session;

import java.net.SocketAddress;

/** A client's end of a session. The server's address never changes. */
final class ClientSession extends SealedSession {
  private final SocketAddress server;

  ClientSession(EndpointIo io, SessionKeys keys, int connectionId, SocketAddress server) {
    super(io, keys, connectionId, /* onServer= */ false);
    this.server = server;
  }

  @Override
  public SocketAddress address() {
    return server;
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
