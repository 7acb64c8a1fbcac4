package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.PacketLink;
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

  private static final int MAX_RUN = 56;

  private final BunchCache bunches;
  private final BitWriter out = new BitWriter(2 * PacketLink.MAX_PAYLOAD_BYTES);
  private @Nullable PacketLink link;
  private @Nullable SentUpdates sent;
  private SentUpdates.@Nullable Entry packet;
  private long tick;
  private long timeMillis;
  private int gapOrder;
  private int previousSlot;
  private long newerTick;
  private long olderTick;
  private boolean inCalls;
  private SlotList listed = new SlotList();
  private boolean following;
  private boolean atReferenceBaselines;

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

  /** Adds the chosen bunches. */
  void addAll(Selection chosen, ChannelTable table) {
    int next = 0;
    while (next < chosen.count) {
      int bunch = chosen.bunches[next];
      int run = bunch == Selection.IN_STEP ? addRun(chosen, next) : 0;
      if (run == 0) {
        add(
            table.channel(chosen.slots[next]),
            bunch == Selection.IN_STEP ? BunchCache.STEADY : bunch);
      }
      next += Math.max(1, run);
    }
  }

  /** Adds steady movers for as long as each is just one bit, and returns how many that was. */
  private int addRun(Selection chosen, int from) {
    if (packet == null
        || !following
        || !atReferenceBaselines
        || out.bitLength() + MAX_RUN > MAX_BITS) {
      return 0;
    }
    int run =
        listed.countMatching(
            previousSlot,
            chosen.slots,
            chosen.bunches,
            from,
            Math.min(chosen.count, from + MAX_RUN));
    if (run > 0) {
      out.writeBits(-1, run);
      packet.slots.addAll(chosen.slots, from, run);
      previousSlot = chosen.slots[from + run - 1];
      bitsSaved += run * (gapOrder + 1);
    }
    return run;
  }

  private void add(ActorChannel channel, int bunch) {
    SentUpdates.Entry entry = makeRoom(bunches.bitLength(bunch));
    writeSlot(channel.slot);
    long older = bunches.olderTick(bunch, channel);
    if (older != 0 && (older != olderTick || channel.ackedTick != newerTick)) {
      newerTick = channel.ackedTick;
      olderTick = older;
      atReferenceBaselines =
          newerTick == Objects.requireNonNull(sent).reference.tick && older == newerTick - 1;
      BunchKind.BASELINES.write(out);
      out.writeGamma(tick - newerTick - 1);
      out.writeGamma(newerTick - olderTick);
    }
    bunches.copy(bunch, out);

    entry.slots.add(channel.slot);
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
    if (packet != null) {
      endBunches();
      out.writeBit(false);
      Objects.requireNonNull(sent).followingPays = bitsSaved > 0;
      sent.sent(Objects.requireNonNull(link).send(out), packet);
      packet = null;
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

  private SentUpdates.Entry makeRoom(int bits) {
    if (packet != null && out.bitLength() + bits > MAX_BITS) {
      end();
    }
    if (packet == null) {
      packet = Objects.requireNonNull(sent).begin(tick, timeMillis);
      writeHeader(sent, Objects.requireNonNull(link).nextPacketNumber());
    }
    return packet;
  }

  private void writeHeader(SentUpdates history, long packetNumber) {
    out.reset();
    long packetsSince = packetNumber - history.referencePacket;
    boolean relative = history.reference.tick > 0 && packetsSince <= REFERENCE_WINDOW / 2;
    following = relative && history.followingPays && packetsSince <= LIST_WINDOW / 2;
    listed = history.reference.slots;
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
    atReferenceBaselines = relative;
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
