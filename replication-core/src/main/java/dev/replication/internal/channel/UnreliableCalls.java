package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.SlotSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * The unreliable calls that wait for one connection's next packets.
 *
 * <pre>
 * call = varUnsigned(target's slot); needs bit; (1 varUnsigned(slot))* 0; the call's own bits
 * </pre>
 *
 * The bit and the further slots name the replicas that must have this tick's state, or else the
 * client drops the call.
 */
public final class UnreliableCalls {
  /** A larger call has to go by the ordered lane. */
  public static final int MAX_BITS = ChannelTable.MAX_UNRELIABLE_BITS - 32 * 40;

  /** A call that mentions more actors than this has to go by the ordered lane. */
  public static final int MAX_NEEDS = 32;

  private static final int MAX_QUEUED_BYTES = 256 * 1_024;

  private final BitWriter bits = new BitWriter(0);
  private final IntArrayList bitEnds = new IntArrayList();

  /** For each call its target, then the channels of its arguments. */
  private final List<ActorChannel> needs = new ArrayList<>();

  private final IntArrayList needEnds = new IntArrayList();

  /** Apart from the lists, so that a flush without calls looks at nothing else. */
  private int count;

  UnreliableCalls() {}

  /** Queues a call, and returns false if there is no room. */
  public boolean add(
      ActorChannel target,
      List<ActorChannel> arguments,
      byte[] source,
      int bitOffset,
      int bitCount) {
    if (bits.byteLength() > MAX_QUEUED_BYTES) {
      return false;
    }
    bits.append(source, bitOffset, bitCount);
    bitEnds.add(bits.bitLength());
    needs.add(target);
    for (int i = 0; i < arguments.size(); i++) {
      needs.add(arguments.get(i));
    }
    needEnds.add(needs.size());
    count++;
    return true;
  }

  int count() {
    return count;
  }

  int totalBits() {
    return count == 0 ? 0 : bits.bitLength() + 16 * needs.size();
  }

  List<ActorChannel> needs() {
    return needs;
  }

  /** Writes one call, and returns false instead if its target has closed or is yet to be sent. */
  boolean write(int call, BitWriter out, SlotSet behind) {
    int firstNeed = call == 0 ? 0 : needEnds.getInt(call - 1);
    ActorChannel target = needs.get(firstNeed);
    // A slot that was never sent is reused with no close, so a late call would hit the next actor.
    if (target.closed || !target.wasSent()) {
      return false;
    }
    out.writeVarUnsigned(target.slot);
    out.writeBit(behind.contains(target.slot));
    for (int i = firstNeed + 1; i < needEnds.getInt(call); i++) {
      ActorChannel argument = needs.get(i);
      if (!argument.closed && behind.contains(argument.slot)) {
        out.writeBit(true);
        out.writeVarUnsigned(argument.slot);
      }
    }
    out.writeBit(false);
    int start = call == 0 ? 0 : bitEnds.getInt(call - 1);
    out.append(bits.array(), start, bitEnds.getInt(call) - start);
    return true;
  }

  void clear() {
    bits.resetAndShrinkTo(4_096);
    bitEnds.clear();
    needs.clear();
    needEnds.clear();
    count = 0;
  }
}
