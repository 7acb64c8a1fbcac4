package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;

/**
 * Where packets are taken apart and put together. All the links of one driver share one, which so
 * stays in the processor's cache. Reading and writing are apart, because a listener may send.
 */
public final class Workbench {
  final Packet incoming = new Packet();
  final BitReader in = new BitReader();
  final Packet outgoing = new Packet();
  final SentPacket sent = new SentPacket();
  final SentPacket judged = new SentPacket();
  final BitWriter out = new BitWriter();
}
