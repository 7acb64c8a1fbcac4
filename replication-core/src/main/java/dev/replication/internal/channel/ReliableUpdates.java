package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What one connection's reliable lanes carry about its channels: states that a call needs, bunches
 * too large for a packet, and closes. A {@link Gate} stands for each that has yet to arrive.
 */
public final class ReliableUpdates {
  /** A large bunch is only taken when the lane is about to need it, so that it is fresh. */
  private static final int BULK_BACKLOG_BYTES = 32 * 1_024;

  private final World world;
  private final ChannelTable table;
  private final PacketLink link;
  private final Outbox outbox;
  private final BunchCache bunches;
  private final List<Gate> gates = new ArrayList<>();
  private final ArrayDeque<Gate> bulkQueue = new ArrayDeque<>();
  private final Long2ObjectOpenHashMap<Gate> closingByGuid = new Long2ObjectOpenHashMap<>();
  private final RecentCloses recentCloses = new RecentCloses();
  private int closingCount;
  private long awaitedBulkCount;

  /** False if there is no gate, so that a flush need not look at their lists. */
  private boolean mayHaveGates;

  ReliableUpdates(World world, ChannelTable table, BunchCache bunches) {
    this.world = world;
    this.table = table;
    this.bunches = bunches;
    link = table.link;
    outbox = table.outbox();
  }

  /** Makes sure that the replica exists before whatever is next put into the ordered lane. */
  public void streamSpawn(ActorChannel channel) {
    if (table.convoy.ackedTick(channel.slot) == 0) {
      if (channel.streamedTick == 0) {
        streamState(channel);
      } else {
        awaitBulk(channel);
      }
    }
  }

  /**
   * Makes sure that the replica is up to date before whatever is next put into the ordered lane.
   */
  public void streamState(ActorChannel channel) {
    long changedAt =
        Math.max(
            Objects.requireNonNull(channel.actor.shadow()).lastChangedAt(),
            channel.conditionsChangedAt);
    long knownTick = Math.max(table.convoy.ackedTick(channel.slot), channel.streamedTick);
    if (knownTick < Math.min(changedAt, world.tick())) {
      stream(channel, false);
    }
    awaitBulk(channel);
  }

  /** Takes a channel out of the packets until its next bunch has gone through the bulk lane. */
  void queueForBulk(int slot) {
    table.setAside(slot);
    Gate gate = gateOf(table.channel(slot));
    gate.queued = true;
    bulkQueue.add(gate);
  }

  /** Acts on what the lanes have delivered, and feeds the bulk lane. Call once per flush. */
  void advanceLanes() {
    if (recentCloses.size() > 0) {
      recentCloses.pass(link.deliveredCount(Lane.ORDERED), table);
    }
    if (!mayHaveGates) {
      return;
    }
    int kept = 0;
    for (int i = 0; i < gates.size(); i++) {
      Gate gate = gates.get(i);
      if (gate.isPassed(link)) {
        pass(gate);
      } else {
        gates.set(kept++, gate);
      }
    }
    while (gates.size() > kept) {
      gates.remove(gates.size() - 1);
    }
    while (!bulkQueue.isEmpty() && link.backlogBytes(Lane.BULK) < BULK_BACKLOG_BYTES) {
      Gate gate = bulkQueue.remove();
      if (gate.queued) {
        stream(gate.channel, true);
      }
    }
    mayHaveGates = !gates.isEmpty() || !bulkQueue.isEmpty();
  }

  /** Holds a new channel back while its actor's previous one has not ended on the client. */
  void opened(int slot, ActorState actor) {
    Gate previous = mayHaveGates ? closingByGuid.get(actor.guid()) : null;
    long orderedCount =
        previous != null ? previous.orderedCount : recentCloses.orderedCountOf(actor.guid());
    if (orderedCount > 0) {
      Gate gate = gateOf(table.channel(slot));
      gate.followsClose = true;
      gate.orderedCount = orderedCount;
      gate.bulkCount = previous != null ? previous.bulkCount : 0;
    }
  }

  /** Tells the client of a channel that is about to close, and frees its slot once that is safe. */
  void closing(int slot, CloseReason reason) {
    boolean gated = table.rows.has(slot, ChannelRows.GATED);
    if (gated) {
      gateOf(table.channel(slot)).queued = false;
    }
    if (!table.rows.has(slot, ChannelRows.SENT)) {
      table.free(slot);
      return;
    }
    reason.write(outbox.begin(Op.CLOSE, world.tick(), slot));
    boolean awaitsBulk = awaitedBulkCount > 0 && link.deliveredCount(Lane.BULK) < awaitedBulkCount;
    if (!gated && !awaitsBulk && !recentCloses.isFull()) {
      recentCloses.add(table.actor(slot).guid(), slot, outbox.countSoFar());
      return;
    }
    Gate gate = gateOf(table.channel(slot));
    gate.closes = true;
    holdUntilOrderedLaneHasRun(gate);
    closingByGuid.put(gate.guid, gate);
    closingCount++;
  }

  /** Returns how many closes are not acknowledged. */
  int closingCount() {
    return closingCount + recentCloses.size();
  }

  boolean isDelivered() {
    return gates.isEmpty() && recentCloses.size() == 0 && outbox.isDelivered();
  }

  private void pass(Gate gate) {
    ActorChannel channel = gate.channel;
    channel.gate = null;
    if (channel.closed) {
      closingByGuid.remove(gate.guid, gate);
      if (gate.closes) {
        closingCount--;
        table.free(channel.slot);
      }
      return;
    }
    table.rows.lower(channel.slot, ChannelRows.GATED);
    if (gate.lane != null) {
      table.acknowledge(channel.slot, channel.streamedTick);
    }
    table.audience().pending().add(channel.slot);
  }

  private void stream(ActorChannel channel, boolean asLarge) {
    bunches.clearIfFull();
    int bunch = bunches.reliable(table, channel.slot);
    Gate gate = channel.gate;
    boolean large =
        asLarge
            || bunches.bitLength(bunch) > ChannelTable.MAX_UNRELIABLE_BITS
            || (gate != null && (gate.queued || gate.lane != null));
    if (gate != null) {
      gate.queued = false;
    }
    if (bunches.bitLength(bunch) == 0) {
      return;
    }
    channel.streamedTick = world.tick();
    table.rows.raise(channel.slot, ChannelRows.SENT);
    if (!large) {
      writeOrdered(channel, bunch);
      return;
    }
    gate = gateOf(channel);
    // Only the ordered lane is sure to arrive after the close of the previous incarnation.
    gate.lane = gate.followsClose ? Lane.ORDERED : Lane.BULK;
    if (gate.followsClose) {
      writeOrdered(channel, bunch);
      holdUntilOrderedLaneHasRun(gate);
    } else {
      BitWriter message = new BitWriter(bunches.bitLength(bunch) / 8 + 24);
      message.writeVarUnsigned(world.tick());
      message.writeVarUnsigned(channel.slot);
      bunches.copy(bunch, message);
      gate.bulkCount = link.enqueue(Lane.BULK, message.array(), message.byteLength());
    }
  }

  private void writeOrdered(ActorChannel channel, int bunch) {
    BitWriter out = outbox.begin(Op.STATE, world.tick(), channel.slot);
    out.writeVarUnsigned(bunches.bitLength(bunch));
    bunches.copy(bunch, out);
  }

  private void awaitBulk(ActorChannel channel) {
    Gate gate = channel.gate;
    if (gate != null && gate.lane == Lane.BULK && gate.bulkCount > awaitedBulkCount) {
      awaitedBulkCount = gate.bulkCount;
      outbox.begin(Op.AWAIT_BULK).writeVarUnsigned(awaitedBulkCount);
    }
  }

  /** A delivered message has been run unless it stands behind a pause for the bulk lane. */
  private void holdUntilOrderedLaneHasRun(Gate gate) {
    gate.orderedCount = outbox.countSoFar();
    gate.bulkCount = Math.max(gate.bulkCount, awaitedBulkCount);
  }

  private Gate gateOf(ActorChannel channel) {
    if (channel.gate == null) {
      table.convoy.remove(channel.slot);
      table.rows.raise(channel.slot, ChannelRows.GATED);
      mayHaveGates = true;
      channel.gate = new Gate(channel);
      gates.add(channel.gate);
    }
    return channel.gate;
  }
}
