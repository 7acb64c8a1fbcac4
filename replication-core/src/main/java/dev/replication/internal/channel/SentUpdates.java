package dev.replication.internal.channel;

import dev.replication.internal.state.Audience;
import dev.replication.internal.state.SlotSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;

/** Which channels went into each packet in flight. A loss or an acknowledgement needs no more. */
public final class SentUpdates {
  private static final int MAX_SPARE = 16;

  /** One packet. */
  static final class Entry {
    long tick;
    long timeMillis;
    private ActorChannel[] channels = new ActorChannel[16];
    private SlotList slots = new SlotList();
    private int count;

    void add(ActorChannel channel) {
      if (count == channels.length) {
        channels = Arrays.copyOf(channels, count * 2);
      }
      channels[count++] = channel;
      slots.add(channel.slot);
    }
  }

  private final SlotSet pending;
  private final Long2ObjectOpenHashMap<Entry> inFlight = new Long2ObjectOpenHashMap<>();
  private final ArrayDeque<Entry> spare = new ArrayDeque<>();

  /** The newest acknowledged packet, against which headers are written; its tick is 0 if none. */
  long referencePacket;

  long referenceTick;
  long referenceMillis;
  SlotList referenceSlots = new SlotList();

  /** Whether following the reference's slots would have saved bits in the last payload. */
  boolean followingPays;
  long lastSentMillis = Long.MIN_VALUE / 2;

  /** Makes the record of a connection. */
  public SentUpdates(Audience audience) {
    pending = audience.pending();
  }

  /** Makes a packet's states the baselines of its channels. */
  public void delivered(long packetNumber) {
    Entry entry = inFlight.remove(packetNumber);
    if (entry == null) {
      return;
    }
    for (int i = 0; i < entry.count; i++) {
      entry.channels[i].acknowledge(entry.tick);
    }
    if (packetNumber >= referencePacket) {
      referencePacket = packetNumber;
      referenceTick = entry.tick;
      referenceMillis = entry.timeMillis;
      SlotList superseded = referenceSlots;
      referenceSlots = entry.slots;
      entry.slots = superseded;
    }
    recycle(entry);
  }

  /** Makes a packet's channels pending again, unless something newer has gone out for them. */
  public void lost(long packetNumber) {
    Entry entry = inFlight.remove(packetNumber);
    if (entry == null) {
      return;
    }
    for (int i = 0; i < entry.count; i++) {
      ActorChannel channel = entry.channels[i];
      if (channel.lastSentTick == entry.tick && !channel.closed) {
        pending.add(channel.slot);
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
      Arrays.fill(entry.channels, 0, entry.count, null);
      entry.count = 0;
      entry.slots.clear();
      spare.push(entry);
    }
  }
}
