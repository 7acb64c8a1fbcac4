package dev.replication.internal.send;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.snapshot.ComponentRow;
import dev.replication.internal.wire.BunchKey;
import dev.replication.internal.wire.BunchKind;
import dev.replication.internal.wire.CloseReason;
import dev.replication.internal.wire.Op;
import dev.replication.internal.wire.Outbox;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.OutgoingCall;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one connection's ordered lane carries about its actors: reliable calls, the states that they
 * need, and the ends of replicas.
 *
 * <p>The client runs that lane in order, so a call finds its state, and runs before its object
 * ends. Packets and the bulk lanes could overtake it, and two things must not: a replica's return
 * before its end, and a component's removal before its last call. In those cases the actor is
 * <em>held</em>: its state travels only in the ordered lane until the client has run that far.
 */
final class ReliableUpdates {
  private record Hold(ActorChannel channel, LaneMark mark) {}

  private final SendConnection connection;
  private final Slots slots;
  private final PacketLink link;
  private final Outbox outbox;
  private final BunchCache bunches;
  private final BulkLanes bulk;
  private final Closes closes = new Closes();
  private final ArrayDeque<Hold> holds = new ArrayDeque<>(0);
  private @Nullable LaneMark spawnHold;

  ReliableUpdates(SendConnection connection, PacketLink link, Outbox outbox, BunchCache bunches) {
    this.connection = connection;
    this.link = link;
    this.outbox = outbox;
    this.bunches = bunches;
    slots = connection.slots;
    bulk = new BulkLanes(connection, bunches, this::updateGate);
  }

  /** Acts on what the lanes have delivered, and feeds the bulk lanes. Call once per flush. */
  void advance() {
    bulk.takeDeliveries();
    if (!closes.isEmpty()) {
      closes.pass(this, slots);
    }
    if (spawnHold != null && hasRun(spawnHold)) {
      spawnHold = null;
    }
    while (!holds.isEmpty() && hasRun(holds.element().mark)) {
      Hold hold = holds.remove();
      if (hold.mark.equals(hold.channel.hold)) {
        hold.channel.hold = null;
        updateGate(hold.channel);
      }
    }
    bulk.feed();
  }

  /** Writes a call, after the states that it needs. */
  void call(ActorChannel channel, OutgoingCall call) {
    streamState(channel);
    streamMentioned(call);
    outbox.begin(Op.CALL).writeVarUnsigned(channel.slot);
    outbox.append(call.bits());
    noteComponentCall(call.target());
    call.mentioned().forEach(this::noteComponentCall);
  }

  /** Writes an answer in the same way. The client may no longer have the actor that gave it. */
  void answer(@Nullable ActorChannel channel, OutgoingCall answer) {
    if (channel != null) {
      streamState(channel);
    }
    streamMentioned(answer);
    outbox.begin(Op.ANSWER);
    outbox.append(answer.bits());
    answer.mentioned().forEach(this::noteComponentCall);
  }

  private void streamMentioned(OutgoingCall call) {
    for (ObjectState argument : call.mentioned()) {
      ActorChannel other = connection.channelOf(Objects.requireNonNull(argument.root()));
      boolean exists = other != null && (other.streamedTick > 0 || slots.baseline(other.slot) > 0);
      if (other != null && (argument instanceof ComponentState || !exists)) {
        streamState(other);
      } else if (other != null && other.transfer != null && other.transfer.mayBeSpawn) {
        bulk.await(other);
      }
    }
  }

  /** Makes sure that a replica is up to date before whatever is next put into the ordered lane. */
  void streamState(ActorChannel channel) {
    long tick = connection.world().tick();
    long changedAt =
        Math.max(
            connection.snapshots.at(channel.actor.index()).lastChangedAt(),
            channel.conditionsChangedAt);
    long knownTick = Math.max(slots.baseline(channel.slot), channel.streamedTick);
    if (knownTick < Math.min(changedAt, tick) && !hasPromised(channel.slot)) {
      holdIfUnheardOf(channel.slot);
      if (channel.transfer != null || channel.queued || bulk.isBusy() || !writeState(channel)) {
        bulk.promise(channel);
      }
    }
    bulk.await(channel);
  }

  /** Returns whether a call waits for a state of a slot that has yet to be encoded. */
  boolean hasPromised(int slot) {
    ActorChannel channel = connection.existingChannel(slot);
    return channel != null && channel.transfer != null && channel.transfer.isPromise();
  }

  /** Encodes such a state now, as what it needs is about to go. */
  void keepPromise(int slot) {
    if (hasPromised(slot)) {
      bulk.keepPromise(connection.channel(slot));
    }
  }

  /** Sees to it that an actor's leaving components end after their calls. */
  void componentsLeft(int slot) {
    ActorChannel channel = connection.existingChannel(slot);
    if (channel == null) {
      return;
    }
    keepPromise(slot);
    boolean streamed = channel.streamedTick == connection.world().tick();
    if (streamed) {
      for (ComponentRow part : connection.snapshots.at(channel.actor.index()).components()) {
        if (part.isLeaving()) {
          BitWriter out = outbox.begin(Op.END_COMPONENT);
          out.writeVarUnsigned(slot);
          out.writeVarUnsigned(part.component().guid() - channel.actor.guid());
        }
      }
    }
    if (streamed || (channel.componentCall != null && !hasRun(channel.componentCall))) {
      hold(channel, mark());
    }
  }

  /** Takes a slot out of the packets until its next bunch has gone through the bulk lane. */
  void queueForBulk(int slot) {
    bulk.queue(connection.channel(slot));
  }

  void holdSpawns() {
    spawnHold = mark();
  }

  /** Holds an actor that the client has not heard of, if spawns are being held. */
  boolean holdIfUnheardOf(int slot) {
    if (spawnHold == null || slots.has(slot, Slots.SENT)) {
      return false;
    }
    if (connection.channel(slot).hold == null) {
      hold(connection.channel(slot), spawnHold);
    }
    return true;
  }

  /** Holds an actor whose previous replica has not ended on the client. */
  void opened(int slot, ActorState actor) {
    if (closes.contains(actor.guid())) {
      hold(connection.channel(slot), mark());
    }
  }

  /** Tells the client of a slot that is about to close, and recycles it once that is safe. */
  void close(int slot, CloseReason reason) {
    if (slots.has(slot, Slots.SENT)) {
      reason.write(outbox.begin(Op.CLOSE, connection.world().tick(), slot));
      closes.add(outbox.countSoFar(), bulk.awaitCount(), slot, connection.actor(slot).guid());
    } else {
      slots.recycle(slot);
    }
  }

  /** Returns whether the client is known to have run the ordered lane up to a place. */
  boolean hasRun(LaneMark mark) {
    return hasRun(mark.messages(), mark.awaits());
  }

  boolean hasRun(long messages, long awaits) {
    return link.deliveredCount(Lane.ORDERED) >= messages && bulk.awaitsPassed() >= awaits;
  }

  void abandon() {
    bulk.abandon();
  }

  boolean isDelivered() {
    return closes.isEmpty() && holds.isEmpty() && bulk.isDelivered() && outbox.isDelivered();
  }

  /** Returns the memory that is not yet the link's. So many closes are free. */
  long heldBytes(int freeCloses) {
    return ownBytes(freeCloses) + bulk.encodedBytes();
  }

  long ownBytes(int freeCloses) {
    return closes.bytesBeyond(freeCloses) + bulk.ownBytes();
  }

  /** Writes a state into the ordered lane, or returns false if it is too large for that. */
  private boolean writeState(ActorChannel channel) {
    int bunch = bunches.reliable(connection, channel.slot, BunchKey.FOR_CALLS);
    int length = bunches.bitLength(bunch);
    if (length > 0 && length <= SendConnection.MAX_UNRELIABLE_BITS) {
      channel.streamedTick = connection.world().tick();
      slots.raise(channel.slot, Slots.SENT);
      BitWriter out = outbox.begin(Op.STATE, channel.streamedTick, channel.slot);
      out.writeBit(bunches.kind(bunch) == BunchKind.SPAWN);
      out.writeVarUnsigned(length);
      bunches.copy(bunch, out);
    }
    return length <= SendConnection.MAX_UNRELIABLE_BITS;
  }

  private void noteComponentCall(ObjectState object) {
    ActorChannel channel =
        object instanceof ComponentState
            ? connection.channelOf(Objects.requireNonNull(object.root()))
            : null;
    if (channel != null) {
      channel.componentCall = mark();
    }
  }

  LaneMark mark() {
    return new LaneMark(outbox.countSoFar(), bulk.awaitCount());
  }

  private void hold(ActorChannel channel, LaneMark mark) {
    channel.hold = mark;
    holds.add(new Hold(channel, mark));
    updateGate(channel);
  }

  private void updateGate(ActorChannel channel) {
    if (channel.closed) {
      return;
    }
    if (channel.hold != null || channel.transfer != null || channel.queued) {
      slots.raise(channel.slot, Slots.GATED);
    } else {
      slots.lower(channel.slot, Slots.GATED);
      connection.pending().add(channel.slot);
    }
  }
}
