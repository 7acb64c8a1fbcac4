package dev.replication.internal.packet;

import static dev.replication.internal.session.Session.MAX_PLAINTEXT_BYTES;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.session.Session;
import org.jspecify.annotations.Nullable;

/** Decides what each flush sends besides payloads, builds the packets and pays for them. */
final class PacketSender {
  private static final int PROBE_DATA_BYTES = 1_000;
  private static final int MAX_PARTING_PACKETS = 32;
  private static final int PARTING_COPIES = 6;
  private static final long MAX_PROBE_GAP_NANOS = 100 * Nanos.MILLISECOND;
  private static final long MAX_FLUSH_INTERVAL_NANOS = 2 * Nanos.SECOND;

  /** At 90% loss, this many all go missing less than once in a billion times. */
  private static final int PROBES_PER_TIMEOUT = 200;

  /** While the budget is in debt, acknowledgements and probes still get one byte in this many. */
  private static final int CONTROL_SHARE = 4;

  private final Session session;
  private final OutgoingLanes lanes;
  private final ReceivedPackets received;
  private final LossDetector losses;
  private final CongestionControl congestion;
  private final ByteBudget budget;
  private final long keepAliveNanos;
  private final long probeGapNanos;
  private final Packet packet;
  private final SentPacket sent;
  private final BitWriter out;

  private long nowNanos;
  private long flushIntervalNanos;
  private long lastAskedNanos;
  private long lastProbeNanos;
  private long nextControlNanos;
  private boolean saturated;
  private long bytesSent;

  PacketSender(
      Session session,
      OutgoingLanes lanes,
      ReceivedPackets received,
      LossDetector losses,
      CongestionControl congestion,
      Workbench workbench,
      long timeoutNanos,
      long nowNanos) {
    this.session = session;
    this.lanes = lanes;
    this.packet = workbench.outgoing;
    this.sent = workbench.sent;
    this.out = workbench.out;
    this.received = received;
    this.losses = losses;
    this.congestion = congestion;
    this.budget = new ByteBudget(congestion.bytesPerSecond());
    this.keepAliveNanos = Math.min(Nanos.SECOND, timeoutNanos / 10);
    this.probeGapNanos = Math.min(MAX_PROBE_GAP_NANOS, timeoutNanos / PROBES_PER_TIMEOUT);
    this.nowNanos = nowNanos;
    this.lastAskedNanos = nowNanos;
    this.lastProbeNanos = nowNanos;
    this.nextControlNanos = nowNanos;
  }

  /** Returns the bytes that payloads may take. */
  int startFlush(long flushNanos) {
    long elapsedNanos = Math.max(0, flushNanos - nowNanos);
    nowNanos = flushNanos;
    flushIntervalNanos =
        Math.max(Math.min(elapsedNanos, MAX_FLUSH_INTERVAL_NANOS), flushIntervalNanos * 7 / 8);
    budget.refill(elapsedNanos, congestion.bytesPerSecond(), lanes.waitingBytes());
    return (int) Math.min(Math.ceil(budget.available()), losses.roomInFlight() * 1_200.0);
  }

  long sendPayload(BitWriter payload) {
    long number = session.nextPacketNumber();
    start(received.hasNews(), false);
    if (out.byteLength() + payload.byteLength() > MAX_PLAINTEXT_BYTES) {
      start(false, false);
    }
    if (lanes.hasWaiting() && budget.lanesMaySend()) {
      lanes.fill(packet, room() - payload.byteLength());
    }
    finish(payload);
    return number;
  }

  void endFlush() {
    boolean payloadsTookAll = budget.available() <= 0 || losses.roomInFlight() <= 0;
    budget.offerRestToLanes();
    // A probe has no payload, so it is answered even by a peer that keeps none.
    boolean probing = losses.isOverdue(nowNanos) && nowNanos - lastProbeNanos >= probeGapNanos;
    if (probing && budget.lanesMaySend()) {
      lanes.resendFirst(PROBE_DATA_BYTES);
    }
    while (lanes.hasWaiting() && budget.lanesMaySend() && losses.roomInFlight() > 0) {
      start(received.hasNews() || (probing && received.hasUnconfirmed()), false);
      lanes.fill(packet, room());
      finish(null);
      lastProbeNanos = nowNanos;
      probing = false;
    }
    budget.takeRestFromLanes();
    sendControl(probing || nowNanos - lastAskedNanos >= keepAliveNanos);
    saturated = payloadsTookAll || lanes.hasWaiting();
    congestion.onFlush(flushIntervalNanos, saturated);
  }

  void departed(long departedNanos) {
    losses.departed(nowNanos, departedNanos);
  }

  void pathChanged() {
    losses.pathChanged(nowNanos);
  }

  int burstBytes() {
    return ByteBudget.burstBytes(flushIntervalNanos, congestion.bytesPerSecond());
  }

  private void sendControl(boolean ask) {
    if (!(ask || received.hasNews())
        || (budget.available() <= 0 && nowNanos - nextControlNanos < 0)) {
      return;
    }
    start(received.hasUnconfirmed(), ask);
    long costNanos = finish(null) * Nanos.SECOND / congestion.bytesPerSecond();
    nextControlNanos = nowNanos + Math.min(keepAliveNanos, CONTROL_SHARE * costNanos);
    if (ask) {
      lastProbeNanos = nowNanos;
    }
  }

  /** Sends the lanes' data a last time, whatever the budget, and several times if it is little. */
  void sendParting() {
    int left = MAX_PARTING_PACKETS;
    for (int copy = 0; copy < PARTING_COPIES; copy++) {
      if (lanes.backlogBytes() <= (long) left * PROBE_DATA_BYTES) {
        lanes.resendFirst(Integer.MAX_VALUE);
      }
      for (; left > 0 && lanes.hasWaiting(); left--) {
        start(false, false);
        lanes.fill(packet, room());
        finish(null);
      }
    }
  }

  boolean isSaturated() {
    return saturated;
  }

  long bytesSent() {
    return bytesSent;
  }

  private void start(boolean withAck, boolean ask) {
    // A send that threw may have left another link's data behind.
    packet.ordered.clear();
    packet.bulk.clear();
    packet.hasAck = withAck;
    if (withAck) {
      received.describe(packet.ack, nowNanos);
      packet.ack.wantsAck = ask;
      packet.ack.flushIntervalNanos = flushIntervalNanos;
    }
    packet.writeStart(out);
  }

  private int room() {
    return MAX_PLAINTEXT_BYTES - out.byteLength();
  }

  /** Sends the packet that was started, and returns the size of its datagram. */
  private int finish(@Nullable BitWriter payload) {
    packet.hasPayload = payload != null;
    int startBytes = out.byteLength();
    packet.writeRest(out);
    int laneBytes = out.byteLength() - startBytes;
    if (payload != null) {
      out.writeBytes(payload.array(), 0, payload.byteLength());
    }
    long number = session.nextPacketNumber();
    int datagramBytes = session.send(out.array(), out.byteLength());
    budget.spend(datagramBytes, payload == null && laneBytes > 0 ? datagramBytes : laneBytes);
    bytesSent += datagramBytes;

    long report = packet.hasAck ? received.reported() : SentPacket.NO_REPORT;
    if (packet.wantsAck()) {
      lastAskedNanos = nowNanos;
      track(number, datagramBytes, report);
    }
    return datagramBytes;
  }

  private void track(long number, int datagramBytes, long report) {
    sent.number = number;
    sent.sentNanos = nowNanos;
    sent.datagramBytes = datagramBytes;
    sent.report = report;
    sent.hasPayload = packet.hasPayload;
    sent.orderedOffset = packet.ordered.offset;
    sent.orderedLength = packet.ordered.length;
    sent.bulkLane = packet.bulk.lane;
    sent.bulkOffset = packet.bulk.offset;
    sent.bulkLength = packet.bulk.length;
    losses.track(sent);
  }
}
