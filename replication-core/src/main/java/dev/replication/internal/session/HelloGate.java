package dev.replication.internal.session;

import dev.replication.NetCounter;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.net.SocketAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the internet and the server's memory. Until an address has returned a cookie it
 * costs no memory of its own and no public-key work, and gets fewer bytes than it sent.
 */
final class HelloGate {
  private static final byte[] NO_COOKIE = new byte[HandshakeFormat.COOKIE_BYTES];

  private static final int REMEMBERED_ATTEMPTS = 1_024;

  private final EndpointIo io;
  private final CookieJar cookies;
  private final ServerEndpoint.Acceptor acceptor;

  /** The latest attempts in other versions, each of which repeats its hello several times. */
  private final LongLinkedOpenHashSet otherVersions = new LongLinkedOpenHashSet();

  private int reportsLeft = ServerEndpoint.HANDSHAKES_PER_TICK;

  HelloGate(EndpointIo io, ServerEndpoint.Acceptor acceptor) {
    this.io = io;
    this.acceptor = acceptor;
    this.cookies = new CookieJar(io.random);
  }

  void tick() {
    reportsLeft = ServerEndpoint.HANDSHAKES_PER_TICK;
  }

  /** Returns the attempt if the hello proves its address; otherwise answers or drops it. */
  @Nullable Attempt admit(SocketAddress from, byte[] data, int offset, int length) {
    if (!HandshakeFormat.isHello(data, offset, length)) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
      return null;
    }
    int version = HandshakeFormat.versionOfHello(data, offset);
    if (version != HandshakeFormat.VERSION) {
      io.count(NetCounter.HANDSHAKES_DROPPED);
      io.send(from, HandshakeFormat.versionNotice(data, offset));
      if (reportsLeft > 0 && otherVersions.add(HandshakeFormat.echoOfHello(data, offset))) {
        reportsLeft--;
        if (otherVersions.size() > REMEMBERED_ATTEMPTS) {
          otherVersions.removeFirstLong();
        }
        acceptor.otherVersion(from, version);
      }
      return null;
    }
    if (!HandshakeFormat.isPadded(data, offset, length)) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
      return null;
    }
    byte[] clientKey = HandshakeFormat.keyOfHello(data, offset);
    byte[] cookie = HandshakeFormat.cookieOfHello(data, offset);
    if (!Arrays.equals(cookie, NO_COOKIE)) {
      if (io.sharedPort != null || cookies.isValid(cookie, from, clientKey, io.nowNanos)) {
        return Attempt.of(from, clientKey, HandshakeFormat.passOfHello(data, offset));
      }
      io.count(NetCounter.HANDSHAKES_DROPPED); // forged, or just expired: either way start again
    }
    byte[] fresh = cookies.issue(from, clientKey, io.nowNanos);
    io.send(from, HandshakeFormat.answer(Wire.COOKIE, clientKey, fresh));
    return null;
  }
}
