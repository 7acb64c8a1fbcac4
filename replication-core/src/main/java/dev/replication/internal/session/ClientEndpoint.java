package dev.replication.internal.session;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import java.net.SocketAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes one session over a client's transport. It tries for as long as it is ticked. Owned by the
 * ticking thread, which also flushes and closes the transport.
 */
public final class ClientEndpoint {
  static final long RESEND_NANOS = 100_000_000;

  /** How long bad news that anyone on the path could have sent waits for a genuine reply. */
  static final long DOUBT_NANOS = 500_000_000;

  private static final int REPLIES_PER_TICK = 16;

  /** Hears how the attempt ends: at most one call in all. */
  public interface Listener {
    /** Takes the session, once the server has proved that it holds a trusted key. */
    void established(Session session);

    /** Takes the reason why there will be no session. */
    void failed(Disconnect why);
  }

  private final Transport transport;
  private final SocketAddress server;
  private final ServerTrust trust;
  private final Listener listener;
  private final EndpointIo io;
  private final X25519KeyPair ephemeral;
  private final Transport.Receiver dispatcher = this::dispatch;

  private byte[] cookie = new byte[HandshakeFormat.COOKIE_BYTES];
  private Pass pass = Pass.NONE;
  private boolean hasCookie;
  private boolean started;
  private boolean finished;
  private long helloSentNanos;
  private int repliesLeft;
  private @Nullable Disconnect doubtedFailure;
  private long doubtedSinceNanos;
  private @Nullable ClientSession session;

  /** Prepares an attempt, which the first {@link #tick} starts. */
  public ClientEndpoint(
      Transport transport,
      ServerTrust trust,
      Counters counters,
      ErrorSink errors,
      Listener listener) {
    this.transport = transport;
    this.server = transport.serverAddress().orElseThrow(ClientEndpoint::notAClientTransport);
    this.trust = trust;
    this.listener = listener;
    this.io = new EndpointIo(transport, counters, errors);
    this.ephemeral = X25519KeyPair.generate(io.random);
  }

  /** Has each hello show a ticket's pass. */
  public void show(Pass pass) {
    this.pass = pass;
  }

  /** Drains the transport. */
  public void receive(long nowNanos) {
    io.nowNanos = nowNanos;
    transport.receive(dispatcher);
    io.finishReceiving();
    if (session != null) {
      session.judgeReset();
    }
  }

  /** Sends or resends the hello until the attempt has ended. */
  public void tick(long nowNanos) {
    io.nowNanos = nowNanos;
    repliesLeft = REPLIES_PER_TICK;
    if (finished) {
      return;
    }
    if (doubtedFailure != null && nowNanos - doubtedSinceNanos >= DOUBT_NANOS) {
      finished = true;
      listener.failed(doubtedFailure);
    } else if (!started || nowNanos - helloSentNanos >= RESEND_NANOS) {
      started = true;
      sendHello();
    }
  }

  private void sendHello() {
    helloSentNanos = io.nowNanos;
    io.send(server, HandshakeFormat.hello(ephemeral.publicKey(), cookie, pass));
  }

  private void dispatch(SocketAddress from, byte[] data, int offset, int length, long arrived) {
    int kind = Wire.kindOf(data, offset, length);
    if (Wire.isSealed(kind)) {
      if (session == null) {
        io.count(NetCounter.UNKNOWN_CONNECTION_DATAGRAMS);
      } else {
        session.receive(from, kind, data, offset, length, arrived);
        io.opened.drain();
      }
    } else if (kind == Wire.RESET && length == StatelessReset.BYTES && session != null) {
      session.takeReset(data, offset);
    } else if (!HandshakeFormat.isAnswer(kind, length)) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
    } else if (!HandshakeFormat.echoes(ephemeral.publicKey(), data, offset)) {
      io.count(NetCounter.UNKNOWN_CONNECTION_DATAGRAMS);
    } else if (finished) {
      io.count(NetCounter.REPLAYED_PACKETS);
    } else {
      byte[] body = HandshakeFormat.bodyOfAnswer(data, offset, length);
      switch (kind) {
        case Wire.COOKIE -> takeCookie(body);
        case Wire.REPLY -> takeReply(body);
        default -> takeVersionNotice(HandshakeFormat.versionOfNotice(body));
      }
    }
  }

  private void takeCookie(byte[] received) {
    if (Arrays.equals(received, cookie)) {
      return;
    }
    cookie = received;
    // Later cookies wait for the timer, so that a stream of them cannot make this client shout.
    if (!hasCookie) {
      hasCookie = true;
      doubtedSinceNanos = io.nowNanos; // progress: give the real reply its full time
      sendHello();
    }
  }

  private void takeVersionNotice(int serverVersion) {
    if (serverVersion == HandshakeFormat.VERSION) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
      return;
    }
    doubt(
        new Disconnect(
            Disconnect.Cause.VERSION_DIFFERS,
            "The server speaks protocol version "
                + serverVersion
                + " and this client speaks version "
                + HandshakeFormat.VERSION
                + ". Update the older of the two."));
  }

  private void takeReply(byte[] message) {
    if (repliesLeft == 0) {
      io.count(NetCounter.HANDSHAKES_DROPPED);
      return;
    }
    repliesLeft--;
    NoiseNx.Read reply = NoiseNx.readReply(ephemeral, message);
    if (reply == null) {
      io.count(NetCounter.FORGED_PACKETS);
      return;
    }
    Disconnect distrust = trust.objectionTo(Fingerprint.ofKey(reply.serverKey()));
    if (distrust != null) {
      doubt(
          pass.equals(Pass.NONE)
              ? distrust
              : new Disconnect(
                  Disconnect.Cause.TICKET_FOREIGN,
                  "The ticket is for another server than the one at "
                      + server
                      + ". Get a new one."));
      return;
    }
    finished = true;
    Verdict verdict = Verdict.decode(reply.payload());
    if (verdict instanceof Verdict.Admitted admitted) {
      session = new ClientSession(io, reply.keys(), admitted, server);
      listener.established(session);
    } else if (verdict instanceof Verdict.Refused refused) {
      listener.failed(refused.why());
    }
  }

  private void doubt(Disconnect failure) {
    if (doubtedFailure == null) {
      doubtedFailure = failure;
      doubtedSinceNanos = io.nowNanos;
    }
  }

  private static IllegalArgumentException notAClientTransport() {
    return new IllegalArgumentException(
        "This transport has no server address, so it is a server's. A client needs one that"
            + " connects, such as UdpTransport.connect(host, port).");
  }
}
