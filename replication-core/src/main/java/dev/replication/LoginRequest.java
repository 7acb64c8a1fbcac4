package dev.replication;

import java.net.SocketAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player's attempt to join. Only the library implements this. Any thread may read it. */
public interface LoginRequest {
  /** Returns the server being joined. */
  NetServer server();

  /** Returns the options that the client gave. They are the client's word: check them. */
  Map<String, String> options();

  /** Returns a copy of the token that the client gave, which is empty if it gave none. */
  byte[] token();

  /**
   * Returns what the player's ticket says. On a server that takes tickets every request has one,
   * except that of a client on a {@link NetServer#localTransport()}.
   */
  default Optional<VerifiedTicket> ticket() {
    return Optional.empty();
  }

  /** Returns the address that the request came from. */
  SocketAddress address();

  /**
   * Returns whether the client was built from other replicated classes, which only {@link
   * NetServer.Builder#acceptOtherVersions} lets come this far.
   */
  default boolean typesDiffer() {
    return false;
  }

  /** Returns what the stage from {@link GameMode#preLogin} completed with; null until then. */
  @Nullable Object result();
}
