package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import javax.crypto.Mac;

/** Lets an address prove that it receives, with nothing remembered about it meanwhile. */
final class CookieJar {
  /** A cookie is good for the rest of its slot and the whole of the next. */
  static final long SLOT_NANOS = 30_000_000_000L;

  private final Mac mac;

  CookieJar(RandomGenerator random) {
    mac = Crypto.hmac(Randomness.bytes(random, 32));
  }

  byte[] issue(SocketAddress address, byte[] clientKey, long nowNanos) {
    mac.update(ByteBuffer.allocate(Long.BYTES).putLong(0, Math.floorDiv(nowNanos, SLOT_NANOS)));
    mac.update(clientKey);
    if (address instanceof InetSocketAddress inet && !inet.isUnresolved()) {
      mac.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, inet.getPort()));
      mac.update(inet.getAddress().getAddress());
    } else {
      mac.update(address.toString().getBytes(UTF_8));
    }
    return Arrays.copyOf(mac.doFinal(), HandshakeFormat.COOKIE_BYTES);
  }

  boolean isValid(byte[] cookie, SocketAddress address, byte[] clientKey, long nowNanos) {
    return MessageDigest.isEqual(cookie, issue(address, clientKey, nowNanos))
        || MessageDigest.isEqual(cookie, issue(address, clientKey, nowNanos - SLOT_NANOS));
  }
}
