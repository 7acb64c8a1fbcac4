package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Arrays;

/** Which slots went into each packet in flight. A loss or an acknowledgement needs no more. */
public final class SentUpdates {
  private static final long NONE = -1;

  private final ChannelTable table;
  private final ChannelRows rows;
  private final SentSlots payloads = new SentSlots();

  // Positions among the payloads. Those of one acknowledgement land in rising order.
  private long oldestInFlight;
  private long afterLastLanded;
  private long lastLandedNumber;

  // The newest acknowledged packet, against which headers are written. Its tick is 0 if none.
  long referenceNumber;
  long referenceTick;
  long referenceMillis;
  private long reference = NONE;

  /** Whether following the reference's slots would have saved bits in the last payload. */
  boolean followingPays;

  long lastSentMillis = Long.MIN_VALUE / 2;

  SentUpdates(ChannelTable table) {
    rows = table.rows;
    this.table = table;
  }

  /** Makes a packet's states the baselines of its channels. */
  public void delivered(long packetNumber) {
    long payload = land(packetNumber);
    if (payload == NONE) {
      return;
    }
    long tick = payloads.tick(payload);
    int first = payloads.firstIndex(payload);
    int limit = payloads.indexLimit(payload);
    int origin = payloads.origin(payload);
    Convoy convoy = table.convoy;
    if (tick > convoy.newerTick) {
      for (int index = 0; index < convoy.wordCount(); index++) {
        convoy.removeWord(
            index, index >= first && index < limit ? ~payloads.word(origin, index) : -1);
      }
      convoy.advance(tick);
    }
    for (int index = first; index < limit; index++) {
      long others = payloads.word(origin, index) & ~convoy.inStepWord(index);
      for (; others != 0; others &= others - 1) {
        channelDelivered(SlotSet.first(index, others), tick);
      }
    }
    if (packetNumber >= referenceNumber) {
      referenceNumber = packetNumber;
      referenceTick = tick;
      referenceMillis = payloads.timeMillis(payload);
      reference = payload;
    }
  }

  /** Makes a packet's channels pending again, unless something newer has gone out for them. */
  public void lost(long packetNumber) {
    long payload = land(packetNumber);
    if (payload == NONE) {
      return;
    }
    for (int index = payloads.firstIndex(payload); index < payloads.indexLimit(payload); index++) {
      long others =
          payloads.word(payloads.origin(payload), index) & ~table.convoy.ridingWord(index);
      for (; others != 0; others &= others - 1) {
        int slot = SlotSet.first(index, others);
        if (!rows.has(slot, ChannelRows.FREE)
            && rows.lastSentTick(slot) == payloads.tick(payload)) {
          table.audience().pending().add(slot);
        }
      }
    }
  }

  /** Sets the first words of an array to the reference's slots, one for each bit. */
  void readListed(long[] into, int wordCount) {
    Arrays.fill(into, 0, wordCount, 0);
    if (reference != NONE) {
      payloads.copyWords(reference, into);
    }
  }

  /** Returns the reference's lowest slot, or a higher one than any. */
  int firstListed() {
    if (!listsAny()) {
      return Integer.MAX_VALUE;
    }
    int index = payloads.firstIndex(reference);
    return SlotSet.first(index, payloads.word(payloads.origin(reference), index));
  }

  /** Returns the reference's highest slot, or -1. */
  int lastListed() {
    if (!listsAny()) {
      return -1;
    }
    int index = payloads.indexLimit(reference) - 1;
    return SlotSet.last(index, payloads.word(payloads.origin(reference), index));
  }

  /** Notes a packet that has gone out with the chosen slots from {@code first} to {@code last}. */
  void sent(long packetNumber, long tick, long timeMillis, Selection chosen, int first, int last) {
    if (packetNumber - referenceNumber > PayloadWriter.LIST_WINDOW) {
      reference = NONE; // It cannot be followed any more, and would pin all payloads since.
    }
    payloads.forgetBefore(reference == NONE ? oldestInFlight : Math.min(reference, oldestInFlight));
    payloads.add(packetNumber, tick, timeMillis, chosen, first, last);
    lastSentMillis = timeMillis;
  }

  /** Notes that a channel that is not riding has gone into a packet. */
  void channelSent(int slot, long tick) {
    rows.raise(slot, ChannelRows.SENT);
    rows.setLastSentTick(slot, tick);
    rows.lower(slot, ChannelRows.WAITING);
    table.convoy.board(slot);
  }

  private boolean listsAny() {
    return reference != NONE && payloads.firstIndex(reference) < payloads.indexLimit(reference);
  }

  private void channelDelivered(int slot, long tick) {
    // The packet may have carried the slot's previous channel. If it was this one's after all, its
    // conditions have changed since, and a newer spawn follows.
    if (rows.has(slot, ChannelRows.FREE)
        || (rows.ackedTick(slot) == 0 && tick < table.oldestValidSpawn(slot))) {
      return;
    }
    table.acknowledge(slot, tick);
    if (BunchKey.unsettled(rows.bunchKey(slot)) == 0 && !rows.has(slot, ChannelRows.GATED)) {
      table.convoy.admit(slot);
    }
  }

  /** Ends a packet's flight, and returns its position, which is valid until the next is sent. */
  private long land(long packetNumber) {
    long payload =
        packetNumber > lastLandedNumber
            ? Math.max(afterLastLanded, oldestInFlight)
            : oldestInFlight;
    while (payload < payloads.end() && payloads.number(payload) != packetNumber) {
      payload = payloads.next(payload);
    }
    if (payload == payloads.end()) {
      return NONE;
    }
    payloads.markLanded(payload);
    lastLandedNumber = packetNumber;
    afterLastLanded = payloads.next(payload);
    while (oldestInFlight < payloads.end() && payloads.number(oldestInFlight) == SentSlots.LANDED) {
      oldestInFlight = payloads.next(oldestInFlight);
    }
    return payload;
  }
}
