package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.SlotSet;

/**
 * Lays bunches and calls out in as many payloads as they take. Reused for each connection.
 *
 * <pre>
 * payload = header; (slot [BASELINES ages] bunch)* slot END; (1 call)* 0
 * slot    = nothing, for the next in the reference's list | JUMP gap | gap, if none is next
 * gap     = expGolomb(slots passed over, order)
 * header  = 1 gamma(packets since the reference - 1), gamma(ticks since), expGolomb(ms since, 7),
 *             a bit for "the reference's list is followed"
 *         | 0 varUnsigned(tick), varUnsigned(ms);  then the order in 3 bits
 * ages    = gamma(tick - newer - 1), gamma(newer - older)
 * </pre>
 *
 * The reference is the newest payload that the client acknowledged. Until BASELINES says otherwise,
 * bunches predict from its tick and the one before.
 */
final class PayloadWriter {
  /** How many packets back a client remembers ticks. */
  static final int REFERENCE_WINDOW = 512;

  /** How many packets back a client remembers slots. */
  static final int LIST_WINDOW = 128;

  static final int MILLIS_ORDER = 7;
  static final int ORDER_BITS = 3;

  /** Leaves room for one slot gap, BASELINES and the two ends. */
  private static final int MAX_BITS = PacketLink.MAX_PAYLOAD_BYTES * 8 - 128;

  private final BunchCache bunches;
  private final BitWriter out = new BitWriter(2 * PacketLink.MAX_PAYLOAD_BYTES);
  private final Selection chosen;
  private boolean begun;
  private long tick;
  private long timeMillis;
  private int gapOrder;
  private int nextSingle;

  // The reference's slots.
  private long[] listed = new long[0];
  private int firstListed;
  private int lastListed;

  // The payload that has been begun.
  private int firstSlot;
  private int lastSlot;
  private long newerTick;
  private long olderTick;
  private boolean inCalls;
  private boolean following;

  /** How many steady bunches, each a single one, have been added but not yet written. */
  private int run;

  /** The bits that following the list saves in this payload, or would save. */
  private int bitsSaved;

  PayloadWriter(BunchCache bunches, Selection chosen) {
    this.bunches = bunches;
    this.chosen = chosen;
  }

  /** Starts on a connection, and adds all that was chosen for it. */
  void addChosen(ChannelTable table, long tick, long timeMillis) {
    begun = false; // A send that threw has left another connection's payload behind.
    this.tick = tick;
    this.timeMillis = timeMillis;
    int order = 31 - Integer.numberOfLeadingZeros(Math.max(1, chosen.meanGap()));
    gapOrder = Math.min((1 << ORDER_BITS) - 1, order);
    nextSingle = 0;
    run = 0;
    if (listed.length < chosen.wordCount) {
      listed = new long[chosen.words.length];
    }
    table.sent.readListed(listed, chosen.wordCount);
    firstListed = table.sent.firstListed();
    lastListed = table.sent.lastListed();
    int last = chosen.last();
    for (int slot = last < 0 ? 0 : chosen.first(); slot <= last; ) {
      end(table);
      begin(table);
      firstSlot = slot;
      slot = addWhatFits(table.convoy, last);
      writeRun(table.convoy);
      lastSlot = chosen.lastUpTo(slot - 1);
    }
  }

  /**
   * Adds slots from {@link #firstSlot} on, and returns the first that found no room. Steady slots
   * that need no name are a run of ones, however many there are.
   */
  private int addWhatFits(Convoy convoy, int last) {
    long mask = -1L << firstSlot;
    long carry = firstListed < (firstSlot & ~63) ? 1 : 0;
    for (int index = firstSlot >>> 6; index <= last >>> 6; index++, mask = -1) {
      long word = chosen.words[index] & mask;
      // Each listed slot that is passed over sends a carry up to the next chosen one.
      long passedOver = listed[index] & ~word;
      long sum = ~word + passedOver + carry;
      carry = (passedOver | (~word & ~sum)) >>> 63;
      long unexpected = word & (~listed[index] | sum);
      long left = addWord(convoy, index, word, unexpected);
      bitsSaved += Long.bitCount((word ^ left) & ~unexpected) * (gapOrder + 1);
      if (left != 0) {
        return SlotSet.first(index, left);
      }
    }
    return last + 1;
  }

  /** Adds the slots of one word, and returns those that found no room. */
  private long addWord(Convoy convoy, int index, long word, long unexpected) {
    long singles = chosen.singleWords[index] & word;
    long named = following ? unexpected : word;
    long left = word;
    for (long stops = named | singles; ; stops &= stops - 1) {
      long stop = Long.lowestOneBit(stops);
      long steady = left & (stop - 1);
      if (out.bitLength() + run + Long.bitCount(steady) > MAX_BITS) {
        return left;
      }
      run += Long.bitCount(steady);
      left ^= steady;
      if (stop == 0) {
        return 0;
      }
      writeRun(convoy);
      if (!hasRoomFor((stop & singles) != 0)) {
        return left;
      }
      if ((stop & named) != 0) {
        writeSlot(SlotSet.first(index, stop), (stop & unexpected) != 0);
      }
      writeBunch((stop & singles) != 0, convoy);
      left ^= stop;
    }
  }

  private void writeRun(Convoy convoy) {
    if ((newerTick != convoy.newerTick || olderTick != convoy.olderTick) && run > 0) {
      useBaselines(convoy.newerTick, convoy.olderTick);
    }
    for (; run > Long.SIZE; run -= Long.SIZE) {
      out.writeBits(-1, Long.SIZE);
    }
    out.writeBits(-1, run);
    run = 0;
  }

  private boolean hasRoomFor(boolean single) {
    int bunch = single ? chosen.bunches[nextSingle] : BunchCache.STEADY;
    return out.bitLength() + bunches.bitLength(bunch) <= MAX_BITS;
  }

  private void writeBunch(boolean single, Convoy convoy) {
    if (single) {
      useBaselines(chosen.newerTicks[nextSingle], chosen.olderTicks[nextSingle]);
      bunches.copy(chosen.bunches[nextSingle++], out);
    } else {
      useBaselines(convoy.newerTick, convoy.olderTick);
      bunches.copy(BunchCache.STEADY, out);
    }
  }

  /** Names the states that the next bunch predicts from, unless the older is 0. */
  private void useBaselines(long newer, long older) {
    if (older != 0 && (older != olderTick || newer != newerTick)) {
      newerTick = newer;
      olderTick = older;
      BunchKind.BASELINES.write(out);
      out.writeGamma(tick - newerTick - 1);
      out.writeGamma(newerTick - olderTick);
    }
  }

  /** Adds a call, after all the bunches. */
  void addCall(ChannelTable table, BitWriter call) {
    if (out.bitLength() + call.bitLength() > MAX_BITS) {
      end(table);
    }
    begin(table);
    endBunches();
    out.writeBit(true);
    out.append(call);
  }

  /** Makes sure that a payload goes out, if only to tell the time. */
  void begin(ChannelTable table) {
    if (!begun) {
      begun = true;
      writeHeader(table.sent, table.link.nextPacketNumber());
    }
  }

  /** Sends the last payload, if one was begun. */
  void end(ChannelTable table) {
    if (begun) {
      endBunches();
      out.writeBit(false);
      table.sent.followingPays = bitsSaved > 0;
      table.sent.sent(table.link.send(out), tick, timeMillis, chosen, firstSlot, lastSlot);
      begun = false;
    }
  }

  private void writeSlot(int slot, boolean unexpected) {
    int previous = slot == firstSlot ? -1 : chosen.lastUpTo(slot - 1);
    if (unexpected && previous < lastListed) {
      bitsSaved -= BunchKind.JUMP.ordinal() + 1;
      if (following) {
        BunchKind.JUMP.write(out);
      }
    }
    out.writeExpGolomb(slot - previous - 1, gapOrder);
  }

  private void writeHeader(SentUpdates history, long packetNumber) {
    out.reset();
    long packetsSince = packetNumber - history.referenceNumber;
    boolean relative = history.referenceTick > 0 && packetsSince <= REFERENCE_WINDOW / 2;
    following = relative && history.followingPays && packetsSince <= LIST_WINDOW / 2;
    bitsSaved = 0;
    out.writeBit(relative);
    if (relative) {
      out.writeGamma(packetsSince - 1);
      out.writeGamma(tick - history.referenceTick);
      out.writeExpGolomb(timeMillis - history.referenceMillis, MILLIS_ORDER);
      out.writeBit(following);
    } else {
      out.writeVarUnsigned(tick);
      out.writeVarUnsigned(timeMillis);
    }
    out.writeBits(gapOrder, ORDER_BITS);
    newerTick = relative ? history.referenceTick : 0;
    olderTick = newerTick - 1;
    firstSlot = 0;
    lastSlot = -1;
    inCalls = false;
  }

  private void endBunches() {
    if (!inCalls) {
      inCalls = true;
      if (!following || lastSlot >= lastListed) {
        out.writeExpGolomb(0, gapOrder);
      }
      BunchKind.END.write(out);
    }
  }
}
