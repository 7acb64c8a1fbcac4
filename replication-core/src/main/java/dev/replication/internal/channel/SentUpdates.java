package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which slots went into each packet in flight. A loss or an acknowledgement needs no more. */
public final class SentUpdates {
  private static final int LEAST_CAPACITY = 8;
  private static final int MOST_IDLE_CAPACITY = 256;

  /** One packet. */
  static final class Entry {
    long number;
    long tick;
    long timeMillis;
    boolean inFlight;
    final SlotSpan slots = new SlotSpan();
  }

  private final ChannelTable table;

  /** By rising number. Entries are overwritten, as storing a reference costs a memory fence. */
  private Entry[] ring = new Entry[0];

  private int head;
  private int size;

  /** The newest acknowledged packet, against which headers are written; its tick is 0 if none. */
  final Entry reference = new Entry();

  /** Whether following the reference's slots would have saved bits in the last payload. */
  boolean followingPays;

  long lastSentMillis = Long.MIN_VALUE / 2;

  /** Makes the record of a connection. */
  public SentUpdates(ChannelTable table) {
    this.table = table;
    resize(LEAST_CAPACITY);
  }

  /** Makes a packet's states the baselines of its channels. */
  public void delivered(long packetNumber) {
    Entry entry = land(packetNumber);
    if (entry == null) {
      return;
    }
    table.convoy.acknowledge(entry.tick, entry.slots);
    if (packetNumber >= reference.number) {
      reference.number = packetNumber;
      reference.tick = entry.tick;
      reference.timeMillis = entry.timeMillis;
      reference.slots.copyFrom(entry.slots);
    }
  }

  /** Makes a packet's channels pending again, unless something newer has gone out for them. */
  public void lost(long packetNumber) {
    Entry entry = land(packetNumber);
    if (entry == null) {
      return;
    }
    for (int index = entry.slots.firstIndex(); index < entry.slots.indexLimit(); index++) {
      long others = entry.slots.word(index) & ~table.convoy.riding.word(index);
      for (; others != 0; others &= others - 1) {
        ActorChannel channel = table.find(SlotSet.first(index, others));
        if (channel != null && channel.lastSentTick == entry.tick) {
          table.audience().pending().add(channel.slot);
        }
      }
    }
  }

  /** Makes room for the next packet. No packet may land until that one is sent. */
  void beginPacket() {
    if (size == ring.length || (size == 0 && ring.length > MOST_IDLE_CAPACITY)) {
      resize(Math.max(LEAST_CAPACITY, 2 * size));
    }
    nextSlots().clear();
  }

  SlotSpan nextSlots() {
    return entry(size).slots;
  }

  /** Notes that the packet has gone out. */
  void sent(long packetNumber, long tick, long timeMillis) {
    Entry entry = entry(size++);
    entry.number = packetNumber;
    entry.tick = tick;
    entry.timeMillis = timeMillis;
    entry.inFlight = true;

    lastSentMillis = timeMillis;
  }

  /** Ends a packet's flight, and returns its entry, which is valid until the next is sent. */
  private @Nullable Entry land(long packetNumber) {
    int first = 0;
    int last = size > 0 && entry(0).number == packetNumber ? 0 : size - 1;
    while (first < last) {
      int middle = (first + last) >>> 1;
      if (entry(middle).number < packetNumber) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    Entry entry = entry(first);
    if (!entry.inFlight || entry.number != packetNumber) {
      return null;
    }
    entry.inFlight = false;
    while (size > 0 && !entry(0).inFlight) {
      head = (head + 1) & (ring.length - 1);
      size--;
    }
    return entry;
  }

  private Entry entry(int i) {
    return ring[(head + i) & (ring.length - 1)];
  }

  private void resize(int capacity) {
    Entry[] resized = new Entry[capacity];
    Arrays.setAll(resized, i -> i < size ? entry(i) : new Entry());
    ring = resized;
    head = 0;
  }
}
