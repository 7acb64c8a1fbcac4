package dev.replication.internal.packet;

import dev.replication.Disconnect;
import dev.replication.internal.session.Session;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/** A session without encryption: it numbers packets and drops duplicates. */
final class FakeSession implements Session {
  static final int OVERHEAD_BYTES = 20;

  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Datagram(long number, byte[] plaintext) {
    int size() {
      return plaintext.length + OVERHEAD_BYTES;
    }
  }

  Consumer<Datagram> wire = datagram -> {};
  Receiver receiver;
  Datagram lastSent;
  Disconnect goodbye;
  long nextNumber;
  private final BitSet seen = new BitSet();

  void deliver(Datagram datagram, long nowNanos) {
    if (!seen.get((int) datagram.number())) {
      seen.set((int) datagram.number());
      byte[] bytes = datagram.plaintext();
      receiver.packet(datagram.number(), bytes, bytes.length, datagram.size(), nowNanos);
    }
  }

  @Override
  public void setReceiver(Receiver receiver) {
    this.receiver = receiver;
  }

  @Override
  public long nextPacketNumber() {
    return nextNumber;
  }

  @Override
  public int send(byte[] plaintext, int length) {
    if (length > MAX_PLAINTEXT_BYTES || goodbye != null) {
      throw new AssertionError("sent " + length + " bytes; goodbye: " + goodbye);
    }
    lastSent = new Datagram(nextNumber++, Arrays.copyOf(plaintext, length));
    wire.accept(lastSent);
    return lastSent.size();
  }

  @Override
  public void peerHasSeen(long packetNumber) {}

  @Override
  public SocketAddress address() {
    return InetSocketAddress.createUnresolved("peer", 1);
  }

  @Override
  public void close(Disconnect forPeer) {
    goodbye = forPeer;
  }
}
