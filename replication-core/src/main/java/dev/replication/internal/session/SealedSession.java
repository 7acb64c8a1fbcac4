package dev.replication.internal.session;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What both ends of a session do alike: seal, open, and say goodbye. */
abstract sealed class SealedSession implements Session permits ClientSession, ServerSession {
  static final int PATH_TOKEN_BYTES = Long.BYTES;

  /** Nothing acknowledges a goodbye and its sender may be about to exit, so several go at once. */
  static final int GOODBYE_COPIES = 6;

  /** How long a goodbye waits for the packets that it may have overtaken. */
  static final long REORDER_NANOS = 250_000_000;

  private static final int REORDER_PACKETS = 64;

  private record Goodbye(Disconnect why, long number, long sinceNanos) {}

  final EndpointIo io;
  final PacketSealer sealer;

  private final PacketOpener opener;
  private final boolean onServer;
  private @Nullable Receiver receiver;
  private boolean closed;
  private @Nullable Goodbye peersGoodbye;

  /** How many of its packets wait to be sealed. They get the next numbers. */
  private int unsealedCount;

  SealedSession(EndpointIo io, SessionKeys keys, int connectionId, boolean onServer) {
    this.io = io;
    this.onServer = onServer;
    sealer =
        new PacketSealer(onServer ? keys.toClient() : keys.toServer(), !onServer, connectionId);
    opener = new PacketOpener(onServer ? keys.toServer() : keys.toClient());
  }

  @Override
  public final void setReceiver(Receiver receiver) {
    this.receiver = receiver;
  }

  @Override
  public final long nextPacketNumber() {
    return sealer.nextNumber() + unsealedCount;
  }

  @Override
  public final int send(byte[] plaintext, int length) {
    if (length < 0 || length > MAX_PLAINTEXT_BYTES) {
      throw new IllegalArgumentException(
          "A packet holds 0 to " + MAX_PLAINTEXT_BYTES + " bytes, not " + length + ".");
    }
    if (closed) {
      return 0;
    }
    int kind = sealer.dataKind(nextPacketNumber());
    if (!io.holdsSends) {
      return sendSealed(address(), kind, plaintext, length);
    }
    PacketBatch.Entry packet = io.unsealed.next();
    System.arraycopy(plaintext, 0, packet.plaintext, 0, length);
    packet.length = length;
    packet.kind = kind;
    io.unsealed.add(this);
    unsealedCount++;
    return sealer.sealedSize(kind, length);
  }

  @Override
  public final void peerHasSeen(long packetNumber) {
    sealer.peerHasSeen(packetNumber);
  }

  @Override
  public final void close(Disconnect forPeer) {
    if (closed) {
      return;
    }
    closed = true;
    receiver = null;
    byte[] goodbye = DisconnectCodec.encode(forPeer, MAX_PLAINTEXT_BYTES);
    for (int i = 0; i < GOODBYE_COPIES; i++) {
      sendGoodbye(goodbye);
    }
  }

  /** Takes a datagram of a sealed kind. The cheap checks come before the decryption. */
  final void receive(
      SocketAddress from, int kind, byte[] data, int offset, int length, long arrivedNanos) {
    int headerBytes = SealedHeader.size(kind, onServer);
    int plaintextBytes = length - headerBytes - Aead.TAG_BYTES;
    if (!isPossible(kind, plaintextBytes)) {
      io.count(NetCounter.MALFORMED_DATAGRAMS);
      return;
    }
    long number = SealedHeader.number(kind, data, offset, opener.newestNumber());
    if (!opener.isFresh(number)) {
      io.count(NetCounter.REPLAYED_PACKETS);
      return;
    }
    PacketBatch.Entry packet = io.opened.next();
    if (!opener.open(number, data, offset, length, headerBytes, packet.plaintext)) {
      io.count(NetCounter.FORGED_PACKETS);
      return;
    }
    if (kind == Wire.GOODBYE) {
      if (peersGoodbye == null) {
        peersGoodbye =
            new Goodbye(
                DisconnectCodec.decode(packet.plaintext, plaintextBytes), number, io.nowNanos);
        io.opened.drain();
        if (!tryTakeGoodbye()) {
          io.leaving.add(this);
        }
      }
      return;
    }
    heardFrom(from, length, number == opener.newestNumber());
    if (kind == Wire.PATH_CHALLENGE || kind == Wire.PATH_RESPONSE) {
      takePathToken(from, packet.plaintext);
      return;
    }
    packet.length = plaintextBytes;
    packet.number = number;
    packet.datagramBytes = length;
    packet.arrivedNanos = arrivedNanos;
    io.opened.add(this);
  }

  /** Hands an opened data packet to the receiver. */
  final void pass(PacketBatch.Entry packet) {
    beforeData();
    if (receiver != null) {
      receiver.packet(
          packet.number,
          packet.plaintext,
          packet.length,
          packet.datagramBytes,
          packet.arrivedNanos);
    }
  }

  final void sendWaiting(PacketBatch.Entry packet) {
    unsealedCount--;
    io.send(
        address(), io.sealed, sealer.seal(packet.kind, packet.plaintext, packet.length, io.sealed));
  }

  final void pathChanged() {
    if (receiver != null) {
      receiver.pathChanged();
    }
  }

  final boolean isClosed() {
    return closed;
  }

  int sendSealed(SocketAddress to, int kind, byte[] plaintext, int length) {
    io.unsealed.drain();
    int size = sealer.seal(kind, plaintext, length, io.sealed);
    io.send(to, io.sealed, size);
    return size;
  }

  /** Sends one copy of this end's goodbye. */
  abstract void sendGoodbye(byte[] goodbye);

  /** Takes the content of an authentic challenge on the client, or response on the server. */
  abstract void takePathToken(SocketAddress from, byte[] token);

  /** Runs for each authentic packet but a goodbye, also after this end has closed. */
  void heardFrom(SocketAddress from, int datagramBytes, boolean newest) {}

  /** Runs before each data packet goes to the receiver. */
  void beforeData() {}

  /** Runs when the peer has said goodbye. */
  void peerLeft() {}

  private boolean isPossible(int kind, int plaintextBytes) {
    return switch (kind) {
      case Wire.PATH_CHALLENGE -> !onServer && plaintextBytes == PATH_TOKEN_BYTES;
      case Wire.PATH_RESPONSE -> onServer && plaintextBytes == PATH_TOKEN_BYTES;
      default -> plaintextBytes >= 0 && plaintextBytes <= MAX_PLAINTEXT_BYTES;
    };
  }

  /** Acts on the peer's goodbye and returns true, unless its last words may still be under way. */
  final boolean tryTakeGoodbye() {
    Goodbye goodbye = Objects.requireNonNull(peersGoodbye);
    if (!closed
        && io.nowNanos - goodbye.sinceNanos < REORDER_NANOS
        && LongStream.range(goodbye.number - REORDER_PACKETS, goodbye.number)
            .anyMatch(opener::isFresh)) {
      return false;
    }
    endByPeer(goodbye.why);
    return true;
  }

  final void endByPeer(Disconnect why) {
    Receiver last = receiver;
    closed = true;
    receiver = null;
    peerLeft();
    if (last != null) {
      last.closedByPeer(why);
    }
  }
}
