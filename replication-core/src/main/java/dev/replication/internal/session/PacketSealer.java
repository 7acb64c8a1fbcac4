package dev.replication.internal.session;

import javax.crypto.SecretKey;

/**
 * The sending half of a session. It alone holds the key and the counter, and uses up a number for
 * everything it seals, which is why no key and nonce pair can occur twice.
 */
final class PacketSealer {
  /** The packet number selects the key, so a change of key needs no message. */
  static final long PACKETS_PER_KEY = 1 << 22;

  private final Aead aead = new Aead();
  private final boolean toServer;
  private final int connectionId;
  private SecretKey key;
  private long keyIndex;
  private long nextNumber;
  private long seenByPeer = -1;

  PacketSealer(SecretKey key, boolean toServer, int connectionId) {
    this.key = key;
    this.toServer = toServer;
    this.connectionId = connectionId;
  }

  long nextNumber() {
    return nextNumber;
  }

  void peerHasSeen(long number) {
    seenByPeer = Math.max(seenByPeer, number);
  }

  /** Leaves numbers unused, as if their packets were lost, so that tests can reach a rekey. */
  void skipTo(long number) {
    nextNumber = Math.max(nextNumber, number);
  }

  /** Returns the shortest kind of data packet in which the peer is sure to understand a number. */
  int dataKind(long number) {
    return SealedHeader.fitsShortForm(number, seenByPeer) ? Wire.SHORT_DATA : Wire.LONG_DATA;
  }

  int sealedSize(int kind, int plaintextBytes) {
    return SealedHeader.size(kind, toServer) + plaintextBytes + Aead.TAG_BYTES;
  }

  /** Writes the next datagram and returns its size. */
  int seal(int kind, byte[] plaintext, int length, byte[] datagram) {
    long number = nextNumber++;
    while (keyIndex < number / PACKETS_PER_KEY) {
      key = Aead.rekey(key);
      keyIndex++;
    }
    int headerBytes = SealedHeader.write(datagram, kind, number, toServer, connectionId);
    return aead.seal(key, number, plaintext, length, datagram, headerBytes);
  }
}
