package dev.replication.internal.channel;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;

/**
 * Which slots went into each packet in flight. A loss or an acknowledgement needs no more. Slots
 * are kept rather than channels, since storing a reference costs a memory fence under the usual
 * collector.
 */
public final class SentUpdates {
  private static final int MAX_SPARE = 16;

  /** One packet. */
  static final class Entry {
    long tick;
    long timeMillis;
    final SlotList slots = new SlotList();
  }

  private final ChannelTable table;
  private final Long2ObjectOpenHashMap<Entry> inFlight = new Long2ObjectOpenHashMap<>();
  private final ArrayDeque<Entry> spare = new ArrayDeque<>();

  /** The newest acknowledged packet, against which headers are written; its tick is 0 if none. */
  Entry reference = new Entry();

  long referencePacket;

  /** Whether following the reference's slots would have saved bits in the last payload. */
  boolean followingPays;

  long lastSentMillis = Long.MIN_VALUE / 2;

  /** Makes the record of a connection. */
  public SentUpdates(ChannelTable table) {
    this.table = table;
  }

  /** Makes a packet's states the baselines of its channels. */
  public void delivered(long packetNumber) {
    Entry entry = inFlight.remove(packetNumber);
    if (entry == null) {
      return;
    }
    long tick = entry.tick;
    for (int i = 0; i < entry.slots.size(); i++) {
      ActorChannel channel = table.find(entry.slots.get(i));
      if (channel != null && channel.mayHaveSent(tick)) {
        channel.acknowledge(tick);
      }
    }
    if (packetNumber < referencePacket) {
      recycle(entry);
    } else {
      recycle(reference);
      reference = entry;
      referencePacket = packetNumber;
    }
  }

  /** Makes a packet's channels pending again, unless something newer has gone out for them. */
  public void lost(long packetNumber) {
    Entry entry = inFlight.remove(packetNumber);
    if (entry == null) {
      return;
    }
    for (int i = 0; i < entry.slots.size(); i++) {
      ActorChannel channel = table.find(entry.slots.get(i));
      if (channel != null && channel.lastSentTick == entry.tick) {
        table.audience().pending().add(channel.slot);
      }
    }
    recycle(entry);
  }

  Entry begin(long tick, long timeMillis) {
    Entry entry = spare.isEmpty() ? new Entry() : spare.pop();
    entry.tick = tick;
    entry.timeMillis = timeMillis;
    return entry;
  }

  void sent(long packetNumber, Entry entry) {
    inFlight.put(packetNumber, entry);
    lastSentMillis = entry.timeMillis;
  }

  private void recycle(Entry entry) {
    if (spare.size() < MAX_SPARE) {
      entry.slots.clear();
      spare.push(entry);
    }
  }
}
