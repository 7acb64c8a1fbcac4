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
  private final SlotList slots = new SlotList();
  private boolean begun;
  private long tick;
  private long timeMillis;
  private int gapOrder;
  private int previousSlot;
  private long newerTick;
  private long olderTick;
  private boolean inCalls;
  private final SlotList listed = new SlotList();
  private boolean following;

  /** The bits that following the list saves in this payload, or would save. */
  private int bitsSaved;

  PayloadWriter(BunchCache bunches) {
    this.bunches = bunches;
  }

  /** Starts on a connection whose slots will lie about {@code meanGap} apart. */
  void begin(PacketLink link, SentUpdates sent, long tick, long timeMillis, int meanGap) {
    this.link = link;
    this.sent = sent;
    this.tick = tick;
    this.timeMillis = timeMillis;
    gapOrder =
        Math.min((1 << ORDER_BITS) - 1, 31 - Integer.numberOfLeadingZeros(Math.max(1, meanGap)));
  }

  /** Adds the chosen bunches, and the convoy's steady ones between them. */
  void addAll(Selection chosen, ChannelTable table) {
    Convoy convoy = table.convoy;
    int wordCount = convoy.steady.wordCount();
    int index = 0;
    long steady = convoy.steady.word(0);
    for (int i = 0; i < chosen.count; i++) {
      int slot = chosen.slots[i];
      for (; index < slot >>> 6 && index < wordCount; steady = convoy.steady.word(++index)) {
        addSteady(convoy, index, steady);
      }
      long below = steady & ((1L << slot) - 1);
      addSteady(convoy, index, below);
      steady ^= below;
      ActorChannel channel = Objects.requireNonNull(table.find(slot));
      int bunch = chosen.bunches[i];
      add(slot, bunch, channel.ackedTick, bunches.olderTick(bunch, channel));
    }
    for (; index < wordCount; steady = convoy.steady.word(++index)) {
      addSteady(convoy, index, steady);
    }
  }

  /** Adds the steady slots of one word. Those that the reference lists too are a run of ones. */
  private void addSteady(Convoy convoy, int index, long word) {
    for (long left = word; left != 0; ) {
      int slot = SlotSet.first(index, left);
      if (!isJustOneBit(convoy, slot)) {
        add(slot, BunchCache.STEADY, convoy.newerTick, convoy.olderTick);
        left &= left - 1;
        continue;
      }
      long differences = left ^ (listed.wordAt(index) & (-1L << slot));
      long run = left & (Long.lowestOneBit(differences) - 1);
      int length = Long.bitCount(run);
      out.writeBits(-1, length);
      slots.addWord(index, run);
      previousSlot = SlotSet.first(index, Long.highestOneBit(run));
      bitsSaved += length * (gapOrder + 1);
      left ^= run;
    }
  }

  private boolean isJustOneBit(Convoy convoy, int slot) {
    return begun
        && following
        && newerTick == convoy.newerTick
        && olderTick == convoy.olderTick
        && out.bitLength() + Long.SIZE <= MAX_BITS
        && listed.after(previousSlot) == slot;
  }

  /** Adds a bunch, which predicts from two baselines unless the older is 0. */
  private void add(int slot, int bunch, long newer, long older) {
    makeRoom(bunches.bitLength(bunch));
    writeSlot(slot);
    if (older != 0 && (older != olderTick || newer != newerTick)) {
      newerTick = newer;
      olderTick = older;
      BunchKind.BASELINES.write(out);
      out.writeGamma(tick - newerTick - 1);
      out.writeGamma(newerTick - olderTick);
    }
    bunches.copy(bunch, out);
    slots.add(slot);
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
      sent.sent(Objects.requireNonNull(link).send(out), tick, timeMillis, slots);
      begun = false;
    }
  }

  private void writeSlot(int slot) {
    int expected = listed.after(previousSlot);
    if (slot == expected) {
      bitsSaved += gapOrder + 1;
    } else if (expected != SlotList.NONE) {
      bitsSaved -= BunchKind.JUMP.ordinal() + 1;
      if (following) {
        BunchKind.JUMP.write(out);
      }
    }
    if (!following || slot != expected) {
      out.writeExpGolomb(slot - previousSlot - 1, gapOrder);
    }
    previousSlot = slot;
  }

  private void makeRoom(int bits) {
    if (begun && out.bitLength() + bits > MAX_BITS) {
      end();
    }
    if (!begun) {
      begun = true;
      slots.clear();
      writeHeader(Objects.requireNonNull(sent), Objects.requireNonNull(link).nextPacketNumber());
    }
  }

  private void writeHeader(SentUpdates history, long packetNumber) {
    out.reset();
    long packetsSince = packetNumber - history.reference.number;
    boolean relative = history.reference.tick > 0 && packetsSince <= REFERENCE_WINDOW / 2;
    following = relative && history.followingPays && packetsSince <= LIST_WINDOW / 2;
    listed.copyFrom(history.reference.slots);
    listed.rewind();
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
      if (!following || listed.after(previousSlot) == SlotList.NONE) {
        out.writeExpGolomb(0, gapOrder);
      }
      BunchKind.END.write(out);
    }
  }
}
