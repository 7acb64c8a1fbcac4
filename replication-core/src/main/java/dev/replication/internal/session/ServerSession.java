package dev.replication.internal.session;

import dev.replication.NetCounter;
import java.net.SocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a session. It follows a client to a new address only once that address has
 * answered a challenge, so a copied packet with a false sender cannot divert the game's traffic.
 */
final class ServerSession extends SealedSession {
  /** Hears of the steps in a session's life. */
  interface Lifecycle {
    /** The first data packet has arrived, so the client has the keys. */
    void confirmed(ServerSession session);

    /** This end has closed the session. */
    void saidGoodbye(ServerSession session);

    /** The client has closed the session, perhaps as well. */
    void heardGoodbye(ServerSession session);
  }

  final int connectionId;
  final Attempt attempt;

  private final Lifecycle lifecycle;
  private SocketAddress address;
  private @Nullable PathProbe probe;
  private byte @Nullable [] ownGoodbye;
  private boolean confirmed;

  ServerSession(
      EndpointIo io, SessionKeys keys, int connectionId, Attempt attempt, Lifecycle lifecycle) {
    super(io, keys, connectionId, /* onServer= */ true);
    this.connectionId = connectionId;
    this.attempt = attempt;
    this.lifecycle = lifecycle;
    this.address = attempt.address();
  }

  @Override
  public SocketAddress address() {
    return address;
  }

  @Override
  void heardFrom(SocketAddress from, int datagramBytes, boolean newest) {
    if (!Objects.equals(from, address)) {
      probe(from, datagramBytes, newest);
    } else if (newest) {
      // Equal, but a transport may have noted in it which of its sockets to answer by.
      address = from;
    }
    if (ownGoodbye != null) {
      sendGoodbye(ownGoodbye); // the client still sends, so it has missed every copy so far
    }
  }

  @Override
  void takePathToken(SocketAddress from, byte[] token) {
    if (probe != null && probe.isAnsweredBy(from, token)) {
      address = from;
      probe = null;
      io.count(NetCounter.ADDRESS_CHANGES);
      pathChanged();
    }
  }

  @Override
  void beforeData() {
    if (!confirmed) {
      confirmed = true;
      lifecycle.confirmed(this);
    }
  }

  @Override
  void sendGoodbye(byte[] goodbye) {
    if (ownGoodbye == null) {
      ownGoodbye = goodbye;
      lifecycle.saidGoodbye(this);
    }
    sendSealed(address, Wire.GOODBYE, goodbye, goodbye.length);
    if (probe != null) {
      sendWithinAllowance(probe, Wire.GOODBYE, goodbye);
    }
  }

  @Override
  void peerLeft() {
    lifecycle.heardGoodbye(this);
  }

  private void probe(SocketAddress from, int datagramBytes, boolean newest) {
    if (probe == null || !probe.address.equals(from)) {
      if (!newest) {
        return; // a straggler from an address that the client has left
      }
      probe = new PathProbe(from, Randomness.bytes(io.random, PATH_TOKEN_BYTES), io.nowNanos);
    }
    probe.received(datagramBytes);
    if (probe.tryChallenge(io.nowNanos)) {
      sendWithinAllowance(probe, Wire.PATH_CHALLENGE, probe.token);
    }
  }

  private void sendWithinAllowance(PathProbe path, int kind, byte[] plaintext) {
    if (path.trySpend(sealer.sealedSize(kind, plaintext.length))) {
      sendSealed(path.address, kind, plaintext, plaintext.length);
    } else {
      io.count(NetCounter.UNVALIDATED_ADDRESS_DROPS);
    }
  }
}
