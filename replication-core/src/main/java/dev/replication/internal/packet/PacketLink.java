package dev.replication.internal.packet;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.session.Session;
import dev.replication.internal.support.Counters;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection: unreliable payloads whose fate is reported, and reliable lanes, within a
 * byte budget. Owned by the ticking thread.
 *
 * <p>A flush is {@link #startFlush}, any number of {@link #send} calls, and {@link #endFlush}. The
 * listener may enqueue and close, and hears nothing once the link has ended. Judging silence is
 * left to the caller, through {@link #lastHeardNanos}.
 */
public final class PacketLink {
  /** The largest payload. */
  public static final int MAX_PAYLOAD_BYTES = Session.MAX_PLAINTEXT_BYTES - Packet.FLAG_BYTES;

  /** What a steady datagram to a client costs beyond its payload; one to a server costs 4 more. */
  public static final int PACKET_OVERHEAD_BYTES = 19;

  /** Takes what a link receives and learns. */
  public interface Listener {
    /** Takes a payload, valid during the call. False means not kept, so never acknowledged. */
    boolean payload(long packetNumber, BitReader payload, long arrivedNanos);

    /** Takes a message: once, in its lane's order, and after the payload of the same packet. */
    void message(Lane lane, byte[] message);

    /** Says that the peer kept a payload. Each payload gets either this or {@link #lost}, once. */
    void delivered(long packetNumber);

    /** Says that a payload was given up. The peer may have it all the same. */
    void lost(long packetNumber);

    /** Takes a measured round trip, before the payload of the packet that ended it. */
    default void roundTrip(long rttNanos, long arrivedNanos) {}

    /** Says that the peer or the link itself ended the connection; not called for a close. */
    void ended(Disconnect why);
  }

  /** The limits of one link. The timeout only sets how often keep-alives and probes go out. */
  public record Settings(
      int maxBytesPerSecond, int maxIncomingMessageBytes, long maxHeldBytes, long timeoutNanos) {}

  /** A lane's bytes are in one array, whatever the settings allow. */
  private static final long MAX_HELD_BYTES = 1L << 30;

  private final Session session;
  private final Listener listener;
  private final Counters counters;
  private final long maxHeldBytes;
  private final RoundTrip roundTrip = new RoundTrip();
  private final ReceivedPackets received = new ReceivedPackets();
  private final OutgoingLanes outgoing = new OutgoingLanes();
  private final long[] enqueuedCounts = new long[Lane.values().length];
  private final ReceiveStream[] incoming;
  private final CongestionControl congestion;
  private final LossDetector losses;
  private final PacketSender sender;
  private final Packet packet;
  private final BitReader reader;

  private boolean closed;
  private @Nullable Disconnect unreportedEnd;
  private long lastHeardNanos;
  private long incomingBytes;
  private long bytesReceived;

  /** Makes a link, which becomes the session's receiver. */
  public PacketLink(
      Session session,
      Listener listener,
      Counters counters,
      Settings settings,
      Workbench workbench,
      long nowNanos) {
    this.session = session;
    packet = workbench.incoming;
    reader = workbench.in;
    this.listener = listener;
    this.counters = counters;
    maxHeldBytes = Math.min(settings.maxHeldBytes(), MAX_HELD_BYTES);
    incoming =
        Arrays.stream(Lane.values())
            .map(lane -> incoming(lane, settings))
            .toArray(ReceiveStream[]::new);
    congestion = new CongestionControl(positive(settings.maxBytesPerSecond()), nowNanos);
    losses = new LossDetector(roundTrip, congestion, new Outcomes(), workbench);
    sender =
        new PacketSender(
            session,
            outgoing,
            received,
            losses,
            congestion,
            workbench,
            settings.timeoutNanos(),
            nowNanos);
    lastHeardNanos = nowNanos;
    session.setReceiver(new Receiver());
  }

  /**
   * Puts a message into a lane, and returns how many that lane has been given. Its own bits are
   * copied, and its shared ones held. Passing the limit on held data ends the link; the listener is
   * told in the flush, never from within this call.
   */
  public long enqueue(Lane lane, Message message) {
    if (!closed && heldBytes() + message.byteLength() > maxHeldBytes) {
      fail(Disconnect.Cause.LIMIT_EXCEEDED, holdsTooMuch());
    }
    if (!closed) {
      outgoing.enqueue(lane, message);
    }
    return ++enqueuedCounts[lane.ordinal()];
  }

  /** Returns how many whole messages, in order, the peer is known to have. */
  public long deliveredCount(Lane lane) {
    return outgoing.of(lane).deliveredCount();
  }

  /** Returns the bytes of a lane from the first unacknowledged one on, sent or not. */
  public long backlogBytes(Lane lane) {
    return outgoing.of(lane).backlogBytes();
  }

  /** Returns the bytes that are unacknowledged or being reassembled. */
  public long heldBytes() {
    return outgoing.backlogBytes() + incomingBytes;
  }

  /** Returns the part of those that no other link shares. */
  public long ownBytes() {
    return outgoing.ownBytes() + incomingBytes;
  }

  /** Returns the bytes of a lane that wait to be sent, for the first time or again. */
  public long unsentBytes(Lane lane) {
    return outgoing.of(lane).waitingBytes();
  }

  /**
   * Reports losses, and returns the bytes that payloads may take now. If that is positive, the
   * caller may overshoot it by one packet.
   */
  public int startFlush(long nowNanos) {
    if (!closed) {
      losses.detectLosses(nowNanos);
    }
    reportEnd();
    return closed ? 0 : sender.startFlush(nowNanos);
  }

  /** Returns the number that the next payload will have. */
  public long nextPacketNumber() {
    return session.nextPacketNumber();
  }

  /** Sends a payload, with acknowledgements and lane data if they fit, and returns its number. */
  public long send(BitWriter payload) {
    if (payload.byteLength() > MAX_PAYLOAD_BYTES) {
      throw new IllegalArgumentException(
          "A payload has " + payload.byteLength() + " bytes. Split it at " + MAX_PAYLOAD_BYTES);
    }
    return closed ? session.nextPacketNumber() : sender.sendPayload(payload);
  }

  /** Sends whatever lane data, acknowledgement, probe or keep-alive is still due. */
  public void endFlush() {
    if (!closed) {
      sender.endFlush();
    }
    reportEnd();
  }

  /** Says when the last flush's packets really left, so that the wait is not taken for a queue. */
  public void departed(long nowNanos) {
    sender.departed(nowNanos);
  }

  /** Makes one bounded attempt to send the lanes' backlog, then says goodbye. */
  public void close(Disconnect forPeer) {
    unreportedEnd = null;
    if (!closed) {
      closed = true;
      sender.sendParting();
      session.close(forPeer);
    }
    outgoing.abandon();
  }

  /** Changes the budget. */
  public void setMaxBytesPerSecond(int limit) {
    congestion.setMaxBytesPerSecond(positive(limit));
  }

  /** Returns the budget, or less while the path is congested. */
  public int currentBytesPerSecond() {
    return congestion.bytesPerSecond();
  }

  /** Returns about the most that one flush may send. */
  public int burstBytes() {
    return sender.burstBytes();
  }

  /** Returns whether the last flush used up the budget. */
  public boolean isSaturated() {
    return sender.isSaturated();
  }

  /** Returns the smoothed round trip without the peer's delay in answering; at first 100 ms. */
  public long roundTripNanos() {
    return roundTrip.smoothedNanos();
  }

  /** Returns the share of about the last 64 packets that were lost. */
  public double lossRatio() {
    return losses.lossRatio();
  }

  /** Returns the bytes of all datagrams that this link sent. */
  public long bytesSent() {
    return sender.bytesSent();
  }

  /** Returns the bytes of all datagrams that reached this link. */
  public long bytesReceived() {
    return bytesReceived;
  }

  /** Returns when the latest packet arrived, or else when the link was made. */
  public long lastHeardNanos() {
    return lastHeardNanos;
  }

  private ReceiveStream incoming(Lane lane, Settings settings) {
    return new ReceiveStream(
        settings.maxIncomingMessageBytes(),
        message -> {
          if (!closed) {
            listener.message(lane, message);
          }
        });
  }

  private void receive(long number, byte[] plaintext, int length, long arrivedNanos) {
    packet.read(reader, plaintext, length);
    if (packet.hasAck) {
      if (packet.ack.largest() >= session.nextPacketNumber()) {
        throw new MalformedDataException("a packet that was never sent is acknowledged");
      }
      session.peerHasSeen(packet.ack.largest());
      losses.apply(packet.ack, arrivedNanos);
    }
    if (closed) {
      return;
    }
    if (!packet.hasPayload || listener.payload(number, reader, arrivedNanos)) {
      received.add(number, packet.wantsAck(), arrivedNanos);
    }
    if (packet.ordered.length + packet.bulk.length > 0) {
      receiveLaneData();
    }
  }

  private void receiveLaneData() {
    accept(incoming[Lane.ORDERED.ordinal()], packet.ordered);
    accept(incoming[packet.bulk.lane], packet.bulk);
    if (heldBytes() > maxHeldBytes) {
      throw new LimitExceededException(holdsTooMuch());
    }
  }

  private void accept(ReceiveStream stream, StreamFrame frame) {
    long before = stream.heldBytes();
    stream.accept(frame);
    incomingBytes += stream.heldBytes() - before;
  }

  private String holdsTooMuch() {
    return "More than "
        + maxHeldBytes
        + " bytes of reliable data are unacknowledged or incomplete on this connection."
        + " Send less, or raise the byte budget or the NetLimits.";
  }

  private void fail(Disconnect.Cause cause, String message) {
    if (!closed) {
      closed = true;
      boolean limit = cause == Disconnect.Cause.LIMIT_EXCEEDED;
      counters.increment(limit ? NetCounter.LIMIT_DISCONNECTS : NetCounter.PROTOCOL_ERRORS);
      Disconnect why = new Disconnect(cause, message);
      unreportedEnd = why;
      session.close(why);
    }
  }

  private void reportEnd() {
    Disconnect why = unreportedEnd;
    if (why != null) {
      unreportedEnd = null;
      listener.ended(why);
    }
  }

  private static int positive(int bytesPerSecond) {
    if (bytesPerSecond <= 0) {
      throw new IllegalArgumentException(
          "maxBytesPerSecond is " + bytesPerSecond + ". Give a positive number.");
    }
    return bytesPerSecond;
  }

  private final class Receiver implements Session.Receiver {
    @Override
    public void packet(
        long number, byte[] plaintext, int length, int datagramBytes, long arrivedNanos) {
      if (closed) {
        return;
      }
      bytesReceived += datagramBytes;
      lastHeardNanos += Math.max(0, arrivedNanos - lastHeardNanos);
      try {
        receive(number, plaintext, length, arrivedNanos);
      } catch (MalformedDataException e) {
        fail(Disconnect.Cause.PROTOCOL_ERROR, "A packet made no sense: " + e.getMessage() + ".");
      } catch (LimitExceededException e) {
        fail(Disconnect.Cause.LIMIT_EXCEEDED, String.valueOf(e.getMessage()));
      }
      reportEnd();
    }

    @Override
    public void pathChanged() {
      sender.pathChanged();
    }

    @Override
    public void closedByPeer(Disconnect why) {
      if (!closed) {
        closed = true;
        listener.ended(why);
      }
    }
  }

  private final class Outcomes implements LossDetector.Outcomes {
    @Override
    public void acknowledged(SentPacket sent, boolean late) {
      received.confirm(sent.report);
      outgoing.acknowledge(sent);
      if (sent.hasPayload && !late && !closed) {
        listener.delivered(sent.number);
      }
    }

    @Override
    public void roundTrip(long rttNanos, long arrivedNanos) {
      if (!closed) {
        listener.roundTrip(rttNanos, arrivedNanos);
      }
    }

    @Override
    public void lost(SentPacket sent) {
      counters.increment(NetCounter.PACKETS_LOST);
      outgoing.resend(sent);
      if (sent.hasPayload && !closed) {
        listener.lost(sent.number);
      }
    }
  }
}
