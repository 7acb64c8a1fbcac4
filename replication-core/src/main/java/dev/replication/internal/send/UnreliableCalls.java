package dev.replication.internal.send;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.SharedBits;
import dev.replication.internal.support.SlotSet;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.OutgoingCall;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The unreliable calls that wait for one connection's next packets.
 *
 * <pre>
 * call = var(target's slot), a "needs" bit, [var(slot)]*, the call's own bits
 * </pre>
 *
 * The bit and the further slots name the replicas that must have this tick's state, or else the
 * client drops the call.
 */
final class UnreliableCalls {
  private static final int MAX_NEEDS = 32;
  private static final int MAX_BITS = SendConnection.MAX_UNRELIABLE_BITS - MAX_NEEDS * 40;
  private static final int MAX_QUEUED_BITS = 256 * 1_024 * 8;

  /** About what naming a slot costs. */
  private static final int BITS_PER_NEED = 16;

  private final List<SharedBits> calls = new ArrayList<>(0);

  /** For each call its target, then the channels of its arguments. */
  private final List<ActorChannel> needs = new ArrayList<>(0);

  private final IntArrayList needEnds = new IntArrayList();
  private int totalBits;

  /** Returns false for a call that needs the ordered lane: if only for its size, or its end. */
  static boolean canCarry(OutgoingCall call) {
    return !call.method().isReliable()
        && call.bits().bitLength() <= MAX_BITS
        && call.mentioned().size() <= MAX_NEEDS
        && !call.target().isEnded()
        && !call.actor().has(ActorFlag.TORN_OFF);
  }

  /** Queues a call, and returns false if there is no room. */
  boolean add(SendConnection connection, ActorChannel target, OutgoingCall call) {
    if (totalBits > MAX_QUEUED_BITS) {
      return false;
    }
    calls.add(call.bits());
    needs.add(target);
    for (int i = 0; i < call.mentioned().size(); i++) {
      ActorState actor = Objects.requireNonNull(call.mentioned().get(i).root());
      ActorChannel argument = connection.channelOf(actor);
      if (argument != null) {
        needs.add(argument);
      }
    }
    needEnds.add(needs.size());
    totalBits += call.bits().bitLength() + BITS_PER_NEED * (1 + call.mentioned().size());
    return true;
  }

  int count() {
    return totalBits == 0 ? 0 : calls.size();
  }

  int totalBits() {
    return totalBits;
  }

  List<ActorChannel> needs() {
    return needs;
  }

  /** Writes one call, and returns false instead if its target has closed or is yet to be sent. */
  boolean write(int call, BitWriter out, Slots slots, SlotSet behind) {
    int firstNeed = call == 0 ? 0 : needEnds.getInt(call - 1);
    ActorChannel target = needs.get(firstNeed);
    // A slot that was never sent is reused with no close, so a late call would hit the next actor.
    if (target.closed || !slots.has(target.slot, Slots.SENT)) {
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
    out.append(calls.get(call).array(), 0, calls.get(call).bitLength());
    return true;
  }

  void clear() {
    calls.clear();
    needs.clear();
    needEnds.clear();
    totalBits = 0;
  }
}
