package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.SlotSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
  private @Nullable PacketLink link;
  private @Nullable SentUpdates sent;

  private boolean begun;
  private long tick;
  private long timeMillis;
  private int gapOrder;
  private int previousSlot;
  private long newerTick;
  private long olderTick;
  private boolean inCalls;
  private int nextChosen;
  private int lastListed;

  /** Whether the reference lists a slot between the last one written and the next word. */
  private boolean hasPassedOver;

  private boolean following;

  /** The bits that following the list saves in this payload, or would save. */
  private int bitsSaved;

  PayloadWriter(BunchCache bunches) {
    this.bunches = bunches;
  }

  /** Starts on a connection whose slots will lie about {@code meanGap} apart. */
  void begin(PacketLink link, SentUpdates sent, long tick, long timeMillis, int meanGap) {
    begun = false; // A send that threw has left another connection's payload behind.
    this.link = link;
    this.sent = sent;
    this.tick = tick;
    this.timeMillis = timeMillis;
    gapOrder =
        Math.min((1 << ORDER_BITS) - 1, 31 - Integer.numberOfLeadingZeros(Math.max(1, meanGap)));
  }

  /** Adds the chosen bunches, and the convoy's steady ones between them. */
  void addAll(Selection chosen, Convoy convoy) {
    int chosenWords = chosen.count == 0 ? 0 : (chosen.slots[chosen.count - 1] >>> 6) + 1;
    nextChosen = 0;
    SlotSpan listed = Objects.requireNonNull(sent).reference.slots;
    for (int index = 0; index < Math.max(chosenWords, convoy.steady.wordCount()); index++) {
      long left = convoy.steady.word(index);
      for (int i = nextChosen; i < chosen.count && chosen.slots[i] >>> 6 == index; i++) {
        left |= 1L << chosen.slots[i];
      }
      hasPassedOver |= left == 0 && listed.word(index) != 0;
      while (left != 0) {
        makeRoom(0);
        long unexpected = unexpected(index, left);
        long added = left ^ addWhatFits(chosen, convoy, index, left, unexpected);
        if (added != 0) {
          Objects.requireNonNull(sent).nextSlots().add(index, added);
          previousSlot = SlotSet.last(index, added);
          bitsSaved += Long.bitCount(added & ~unexpected) * (gapOrder + 1);
        }
        left ^= added;
        if (left != 0) {
          end();
        }
      }
    }
  }

  /**
   * Adds the slots of one word, and returns those that found no room. Steady slots that need no
   * name are a run of ones, however many there are.
   */
  private long addWhatFits(Selection chosen, Convoy convoy, int index, long word, long unexpected) {
    long steady = convoy.steady.word(index);
    long named = following ? unexpected : word;
    long left = word;
    for (long singles = named | (word & ~steady); ; singles &= singles - 1) {
      long single = Long.lowestOneBit(singles);
      long run = left & (single - 1);
      if (out.bitLength() + Long.bitCount(run) > MAX_BITS) {
        return left;
      }
      if ((newerTick != convoy.newerTick || olderTick != convoy.olderTick) && run != 0) {
        useBaselines(convoy.newerTick, convoy.olderTick);
      }
      out.writeBits(-1, Long.bitCount(run));
      left ^= run;
      if (single == 0) {
        return left;
      }
      boolean isSteady = (single & steady) != 0;
      int bunch = isSteady ? BunchCache.STEADY : chosen.bunches[nextChosen];
      if (out.bitLength() + bunches.bitLength(bunch) > MAX_BITS) {
        return left;
      }
      if ((single & named) != 0) {
        int previous = left == word ? previousSlot : SlotSet.last(index, word ^ left);
        writeSlot(SlotSet.first(index, single), previous, (single & unexpected) != 0);
      }
      if (isSteady) {
        useBaselines(convoy.newerTick, convoy.olderTick);
      } else {
        useBaselines(chosen.newerTicks[nextChosen], chosen.olderTicks[nextChosen]);
        nextChosen++;
      }
      bunches.copy(bunch, out);
      left ^= single;
    }
  }

  /** Returns the slots of a word that the reference does not list right after the one before. */
  private long unexpected(int index, long word) {
    SlotSpan listed = Objects.requireNonNull(sent).reference.slots;
    long first = Long.lowestOneBit(word);
    boolean followsGap =
        previousSlot < 0 ? listed.first() != SlotSet.first(index, first) : hasPassedOver;
    long passedOver = listed.word(index) & ~word;
    hasPassedOver = Long.compareUnsigned(passedOver, word) > 0;
    // Each slot that is passed over sends a carry up to the next slot of the word.
    return word & (~listed.word(index) | (~word + passedOver) | (followsGap ? first : 0));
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
  void addCall(BitWriter call) {
    makeRoom(call.bitLength());
    endBunches();
    out.writeBit(true);
    out.append(call);
  }

  /** Makes sure that a payload goes out, if only to tell the time. */
  void addNothing() {
    makeRoom(0);
  }

  /** Sends the last payload, if one was begun. */
  void end() {
    if (begun) {
      endBunches();
      out.writeBit(false);
      Objects.requireNonNull(sent).followingPays = bitsSaved > 0;
      sent.sent(Objects.requireNonNull(link).send(out), tick, timeMillis);
      begun = false;
    }
  }

  private void writeSlot(int slot, int previous, boolean unexpected) {
    if (unexpected && previous < lastListed) {
      bitsSaved -= BunchKind.JUMP.ordinal() + 1;
      if (following) {
        BunchKind.JUMP.write(out);
      }
    }
    out.writeExpGolomb(slot - previous - 1, gapOrder);
  }

  private void makeRoom(int bits) {
    if (begun && out.bitLength() + bits > MAX_BITS) {
      end();
    }
    if (!begun) {
      begun = true;
      Objects.requireNonNull(sent).beginPacket();
      writeHeader(Objects.requireNonNull(sent), Objects.requireNonNull(link).nextPacketNumber());
    }
  }

  private void writeHeader(SentUpdates history, long packetNumber) {
    out.reset();
    long packetsSince = packetNumber - history.reference.number;
    boolean relative = history.reference.tick > 0 && packetsSince <= REFERENCE_WINDOW / 2;
    following = relative && history.followingPays && packetsSince <= LIST_WINDOW / 2;

    lastListed = history.reference.slots.last();
    bitsSaved = 0;
    out.writeBit(relative);
    if (relative) {
      out.writeGamma(packetsSince - 1);
      out.writeGamma(tick - history.reference.tick);
      out.writeExpGolomb(timeMillis - history.reference.timeMillis, MILLIS_ORDER);
      out.writeBit(following);
    } else {
      out.writeVarUnsigned(tick);
      out.writeVarUnsigned(timeMillis);
    }
    out.writeBits(gapOrder, ORDER_BITS);
    newerTick = relative ? history.reference.tick : 0;
    olderTick = newerTick - 1;
    previousSlot = -1;
    inCalls = false;
  }

  private void endBunches() {
    if (!inCalls) {
      inCalls = true;
      if (!following || previousSlot >= lastListed) {
        out.writeExpGolomb(0, gapOrder);
      }
      BunchKind.END.write(out);
    }
  }
}
