package dev.replication.internal.session;

import java.net.SocketAddress;
import java.util.HexFormat;

/**
 * One try to connect. A client that starts again from the same port has a new key, and so is never
 * mistaken for its former self.
 */
record Attempt(SocketAddress address, String clientKeyHex, Pass pass)
    implements Comparable<Attempt> {

  static Attempt of(SocketAddress address, byte[] clientKey, Pass pass) {
    return new Attempt(address, HexFormat.of().formatHex(clientKey), pass);
  }

  byte[] clientKey() {
    return HexFormat.of().parseHex(clientKeyHex);
  }

  Object host() {
    return Hosts.of(address);
  }

  /** Lets hash maps stay fast even if a client picks keys whose hash codes collide. */
  @Override
  public int compareTo(Attempt other) {
    return clientKeyHex.compareTo(other.clientKeyHex);
  }
}
