package dev.replication.internal.session;

import dev.replication.Disconnect;
import java.net.SocketAddress;

/** An encrypted, authenticated pipe for numbered packets. Owned by the ticking thread. */
public interface Session {
  /** The most plaintext in one packet, so that no datagram exceeds 1,200 bytes. */
  int MAX_PLAINTEXT_BYTES = 1_168;

  /** Names who takes this session's packets. */
  void setReceiver(Receiver receiver);

  /** Returns the next packet's number. Numbers only rise; the session uses some up itself. */
  long nextPacketNumber();

  /**
   * Seals and sends one packet, at the latest with the flush, and returns the size of its datagram.
   */
  int send(byte[] plaintext, int length);

  /** Notes that the peer has this packet, so that later numbers can be abbreviated. */
  void peerHasSeen(long packetNumber);

  /** Returns the peer's current address. */
  SocketAddress address();

  /** Says goodbye, giving the peer exactly this reason. Later calls and sends do nothing. */
  void close(Disconnect forPeer);

  /** Takes what a session receives. */
  interface Receiver {
    /** Takes an authentic packet, at most once per number. The array is valid during the call. */
    void packet(long number, byte[] plaintext, int length, int datagramBytes, long arrivedNanos);

    /** Says that the client has a new address. */
    default void pathChanged() {}

    /** Takes the peer's goodbye, at most once. The session is then closed. */
    void closedByPeer(Disconnect why);
  }
}
