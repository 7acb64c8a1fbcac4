package dev.replication.internal.session;

import dev.replication.Disconnect;
import java.net.SocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which servers a client will talk to. Immutable. */
public final class ServerTrust {
  private final boolean loopbackOnly;
  private final List<Fingerprint> pinned;

  private ServerTrust(boolean loopbackOnly, List<Fingerprint> pinned) {
    this.loopbackOnly = loopbackOnly;
    this.pinned = pinned;
  }

  /** Trusts any key, but only on this machine. */
  public static ServerTrust loopbackOnly() {
    return new ServerTrust(true, List.of());
  }

  /** Trusts any key anywhere. */
  public static ServerTrust any() {
    return new ServerTrust(false, List.of());
  }

  /**
   * Trusts only this key and those pinned before; throws IllegalArgumentException if it is none.
   */
  public ServerTrust pin(String fingerprint) {
    return new ServerTrust(
        false, Stream.concat(pinned.stream(), Stream.of(Fingerprint.parse(fingerprint))).toList());
  }

  /** Throws IllegalStateException if the user has yet to say whom to trust at this address. */
  public void check(SocketAddress server) {
    if (loopbackOnly && !Hosts.isLoopback(server)) {
      throw new IllegalStateException(
          "Cannot connect to "
              + server
              + ": it is not a loopback address, and nothing says which server to trust there."
              + " Call trustServer(fingerprint) with the server's fingerprint(), or call"
              + " trustAnyServer() to accept that someone on the path could pose as the server.");
    }
  }

  /** Returns why a server with this key is not trusted, or null if it is. */
  @Nullable Disconnect objectionTo(Fingerprint actual) {
    if (pinned.isEmpty() || pinned.contains(actual)) {
      return null;
    }
    return new Disconnect(
        Disconnect.Cause.UNTRUSTED_SERVER,
        "The server's fingerprint is "
            + actual
            + ", but this client trusts "
            + pinned.stream().map(Fingerprint::toString).collect(Collectors.joining(" and "))
            + ". Either this is another server, or its key changed: a server keeps its key over"
            + " a restart only if it has an identity file.");
  }
}
