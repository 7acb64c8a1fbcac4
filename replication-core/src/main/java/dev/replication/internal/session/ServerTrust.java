package dev.replication.internal.session;

import dev.replication.Disconnect;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Which servers a client will talk to. Immutable. */
public final class ServerTrust {
  private final boolean loopbackOnly;
  private final @Nullable Fingerprint pinned;

  private ServerTrust(boolean loopbackOnly, @Nullable Fingerprint pinned) {
    this.loopbackOnly = loopbackOnly;
    this.pinned = pinned;
  }

  /** Trusts any key, but only on this machine. */
  public static ServerTrust loopbackOnly() {
    return new ServerTrust(true, null);
  }

  /** Trusts any key anywhere. */
  public static ServerTrust any() {
    return new ServerTrust(false, null);
  }

  /** Trusts one key; throws IllegalArgumentException if the text is no fingerprint. */
  public static ServerTrust pinned(String fingerprint) {
    return new ServerTrust(false, Fingerprint.parse(fingerprint));
  }

  /** Throws IllegalStateException if the user has yet to say whom to trust at this address. */
  public void check(SocketAddress server) {
    if (loopbackOnly && !isLoopback(server)) {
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
    if (pinned == null || pinned.equals(actual)) {
      return null;
    }
    return new Disconnect(
        Disconnect.Cause.UNTRUSTED_SERVER,
        "The server's fingerprint is "
            + actual
            + ", but this client trusts "
            + pinned
            + ". Either this is another server, or its key changed: a server keeps its key over"
            + " a restart only if it has an identity file.");
  }

  private static boolean isLoopback(SocketAddress address) {
    return address instanceof InetSocketAddress inet
        && !inet.isUnresolved()
        && inet.getAddress().isLoopbackAddress();
  }
}
