package dev.replication.internal.packet;

import dev.replication.Disconnect;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.support.Counters;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;

/** A link, with a small game on top that records all it is told. */
final class LinkEnd implements PacketLink.Listener {
  static final PacketLink.Settings DEFAULTS =
      new PacketLink.Settings(100_000, 8 << 20, 16 << 20, 15 * Nanos.SECOND);

  final FakeSession session = new FakeSession();
  final Counters counters = new Counters();
  final PacketLink link;

  final List<Long> sent = new ArrayList<>();
  final List<Long> kept = new ArrayList<>();
  final List<Long> delivered = new ArrayList<>();
  final List<Long> lost = new ArrayList<>();
  final List<byte[]> ordered = new ArrayList<>();
  final List<byte[]> bulk = new ArrayList<>();
  final List<Disconnect> endings = new ArrayList<>();

  Predicate<BitReader> keeps = payload -> true;
  Runnable onMessage = () -> {};
  int hertz = 30;
  int payloadsPerFlush;
  int payloadBytes = 50;

  /** Whether the last payload of a flush takes only what is left, as one of small bunches does. */
  boolean cutsPayloads;

  long nextFlushNanos;
  long longestSilenceNanos;
  long leastRoundTripNanos = Long.MAX_VALUE;

  LinkEnd(PacketLink.Settings settings) {
    this(settings, new Workbench());
  }

  LinkEnd(PacketLink.Settings settings, Workbench workbench) {
    link = new PacketLink(session, this, counters, settings, workbench, 0);
  }

  void demandAll() {
    payloadsPerFlush = Integer.MAX_VALUE;
    payloadBytes = PacketLink.MAX_PAYLOAD_BYTES;
  }

  long enqueue(Lane lane, byte[] bytes) {
    return link.enqueue(lane, messageOf(bytes));
  }

  static Message messageOf(byte[] bytes) {
    Message message = new Message();
    message.bits().writeBytes(bytes, 0, bytes.length);
    return message;
  }

  void receive(long number, String hex) {
    session.deliver(new FakeSession.Datagram(number, HexFormat.ofDelimiter(" ").parseHex(hex)), 0);
  }

  void flush(long nowNanos) {
    longestSilenceNanos = Math.max(longestSilenceNanos, nowNanos - link.lastHeardNanos());
    int allowance = link.startFlush(nowNanos);
    for (int i = 0; i < payloadsPerFlush && allowance > 0; i++) {
      int bytes = cutsPayloads ? Math.min(payloadBytes, allowance) : payloadBytes;
      BitWriter payload = new BitWriter(bytes);
      payload.writeBytes(new byte[bytes], 0, bytes);
      sent.add(link.send(payload));
      allowance -= bytes + PacketLink.PACKET_OVERHEAD_BYTES;
    }
    link.endFlush();
  }

  @Override
  public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
    return keeps.test(payload) && kept.add(packetNumber);
  }

  @Override
  public void message(Lane lane, byte[] message) {
    (lane == Lane.ORDERED ? ordered : bulk).add(message);
    onMessage.run();
  }

  @Override
  public void delivered(long packetNumber) {
    delivered.add(packetNumber);
  }

  @Override
  public void lost(long packetNumber) {
    lost.add(packetNumber);
  }

  @Override
  public void roundTrip(long rttNanos, long arrivedNanos) {
    leastRoundTripNanos = Math.min(leastRoundTripNanos, rttNanos);
  }

  @Override
  public void ended(Disconnect why) {
    endings.add(why);
  }
}
