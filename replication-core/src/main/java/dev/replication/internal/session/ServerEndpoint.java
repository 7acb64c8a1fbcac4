package dev.replication.internal.session;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Turns the datagrams of a server's transport into sessions. Owned by the ticking thread, which
 * also flushes and closes the transport, and must close every session that it is done with.
 */
public final class ServerEndpoint {
  /** Each costs three X25519 operations, so this keeps a flood to some milliseconds a tick. */
  static final int HANDSHAKES_PER_TICK = 16;

  static final int MAX_WAITING = 1_024;
  static final int RESETS_PER_TICK = 256;

  /** Decides who gets in. */
  public interface Acceptor {
    /**
     * Returns why a newcomer cannot join now, or null. Asked when a hello is answered, and again
     * just before {@link #accepted}, because others may have taken the room meanwhile.
     */
    @Nullable Disconnect refusal(SocketAddress from, Pass pass);

    /** Hears of a hello in another version, about once for each attempt. Its sender is unproven. */
    void otherVersion(SocketAddress from, int version);

    /** Takes a new session, just before its first packet goes to the receiver set here. */
    void accepted(Session session, Pass pass);
  }

  private final Transport transport;
  private final ServerIdentity identity;
  private final Acceptor acceptor;
  private final EndpointIo io;
  private final HelloGate gate;
  private final SessionTable sessions;
  private final FairQueue waiting = new FairQueue();
  private final Transport.Receiver dispatcher = this::dispatch;
  private final ServerSession.Lifecycle lifecycle = new Bookkeeping();
  private final StatelessReset resets;
  private @Nullable Router router;
  private int handshakesLeft = HANDSHAKES_PER_TICK;
  private int resetsLeft = RESETS_PER_TICK;

  /** Serves one transport, which has this place among the server's, under the given identity. */
  public ServerEndpoint(
      Transport transport,
      int transportIndex,
      ServerIdentity identity,
      Counters counters,
      ErrorSink errors,
      Acceptor acceptor) {
    this.transport = transport;
    this.identity = identity;
    this.acceptor = acceptor;
    this.io = new EndpointIo(transport, counters, errors);
    this.gate = new HelloGate(io, acceptor);
    this.resets = new StatelessReset(identity, transportIndex);
    this.sessions = new SessionTable(io);
  }

  /** Makes this the endpoint in front of many matches, which itself only refuses. */
  public void setRouter(Router router) {
    this.router = router;
  }

  /** Drains the transport, and answers as many hellos as this tick allows. */
  public void receive(long nowNanos) {
    io.nowNanos = nowNanos;
    try {
      transport.receive(dispatcher);
    } finally {
      io.finishReceiving();
    }
    while (handshakesLeft > 0 && waiting.size() > 0) {
      handshakesLeft--;
      answer(waiting.takeNextInTurn());
    }
  }

  /** Lets the sessions' packets wait, to be sealed together. {@link #releaseSends} must follow. */
  public void holdSends() {
    io.holdsSends = true;
  }

  /** Sends all that waits, and lets nothing more wait. */
  public void releaseSends() {
    io.holdsSends = false;
    io.unsealed.drain();
  }

  /** Forgets what has grown too old, and renews the allowances. */
  public void tick(long nowNanos) {
    io.nowNanos = nowNanos;
    handshakesLeft = HANDSHAKES_PER_TICK;
    resetsLeft = RESETS_PER_TICK;
    gate.tick();
    sessions.expire();
  }

  /** Returns how many sessions are held, half open and lingering ones included. */
  int sessionCount() {
    return sessions.sessionCount();
  }

  private void dispatch(SocketAddress from, byte[] data, int offset, int length, long arrived) {
    int kind = Wire.kindOf(data, offset, length);
    if (kind == Wire.HELLO) {
      Attempt attempt = gate.admit(from, data, offset, length);
      if (attempt != null
          && (router == null
              || !router.forwardHello(attempt.pass(), from, data, offset, length, arrived))) {
        takeHello(attempt);
      }
    } else if (!Wire.isSealed(kind) || length < SealedHeader.size(kind, true) + Aead.TAG_BYTES) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
    } else {
      int id = SealedHeader.connectionId(kind, data, offset);
      ServerSession session = sessions.find(id);
      if (session != null) {
        session.receive(from, kind, data, offset, length, arrived);
      } else if (router == null || !router.forwardSealed(id, from, data, offset, length, arrived)) {
        io.count(NetCounter.UNKNOWN_CONNECTION_DATAGRAMS);
        // Only a key that outlives its sessions, in a file or in a host, makes resets worth
        // sending.
        if ((identity.isStored || router != null) && kind != Wire.GOODBYE && resetsLeft > 0) {
          resetsLeft--;
          long echo = StatelessReset.echoOfPacket(data, offset, length);
          io.send(from, StatelessReset.write(resets.tokenOf(id), echo));
        }
      }
    }
  }

  private void takeHello(Attempt attempt) {
    byte[] reply = sessions.replyTo(attempt);
    if (reply != null) {
      io.send(attempt.address(), reply);
    } else if (sessions.isCompleted(attempt)) {
      io.count(NetCounter.REPLAYED_PACKETS);
    } else {
      waiting.add(attempt);
      if (waiting.size() > MAX_WAITING) {
        waiting.takeFromGreediest();
        io.count(NetCounter.HANDSHAKES_DROPPED);
      }
    }
  }

  private void answer(Attempt attempt) {
    Disconnect refusal = acceptor.refusal(attempt.address(), attempt.pass());
    int id = sessions.claimId();
    Verdict verdict =
        refusal == null
            ? new Verdict.Admitted(id, resets.tokenOf(id))
            : new Verdict.Refused(refusal);
    byte[] clientKey = attempt.clientKey();
    NoiseNx.Written noise =
        NoiseNx.writeReply(
            clientKey, X25519KeyPair.generate(io.random), identity.keys(), verdict.encode());
    if (noise == null || refusal != null) {
      sessions.releaseId(id);
    }
    if (noise == null) {
      io.count(NetCounter.FORGED_PACKETS);
      return;
    }
    ServerSession session =
        refusal == null ? new ServerSession(io, noise.keys(), id, attempt, lifecycle) : null;
    byte[] reply = HandshakeFormat.answer(Wire.REPLY, clientKey, noise.message());
    sessions.addHalfOpen(attempt, reply, session);
    io.send(attempt.address(), reply);
  }

  private final class Bookkeeping implements ServerSession.Lifecycle {
    @Override
    public void confirmed(ServerSession session) {
      sessions.open(session);
      Disconnect refusal = acceptor.refusal(session.address(), session.attempt.pass());
      if (refusal == null) {
        acceptor.accepted(session, session.attempt.pass());
      } else {
        session.close(refusal);
      }
    }

    @Override
    public void saidGoodbye(ServerSession session) {
      sessions.linger(session);
    }

    @Override
    public void heardGoodbye(ServerSession session) {
      sessions.remove(session);
    }
  }
}
