package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Holdings;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The channels of one connection, by slot, and all that is sent reliably about them. */
public final class ChannelTable implements Holdings {
  /** A larger bunch would not fit into a packet beside the headers. */
  static final int MAX_UNRELIABLE_BITS = (PacketLink.MAX_PAYLOAD_BYTES - 48) * 8;

  /** A large bunch is only taken when the lane is about to need it, so that it is fresh. */
  private static final int BULK_BACKLOG_BYTES = 32 * 1_024;

  /** About what an ended actor takes, which a close that is not acknowledged keeps in memory. */
  private static final int CLOSING_BYTES = 512;

  private final World world;
  private final Audience audience;
  final PacketLink link;
  private final Outbox outbox;
  private final BunchCache bunches;
  private final UnreliableCalls calls = new UnreliableCalls();
  final ChannelRows rows = new ChannelRows();
  final Convoy convoy = new Convoy(rows);
  final SentUpdates sent = new SentUpdates(this);
  private final SlotSet freeSlots = new SlotSet();
  private final List<Gate> gates = new ArrayList<>();
  private final ArrayDeque<Gate> bulkQueue = new ArrayDeque<>();
  private final Long2ObjectOpenHashMap<Gate> closingByGuid = new Long2ObjectOpenHashMap<>();
  private @Nullable ActorChannel[] channels = new ActorChannel[16];
  private int slotLimit;
  private int openCount;
  private int mostOpen;
  private int closingCount;
  private long awaitedBulkCount;

  /** False if there is no gate, so that a flush need not look at their lists. */
  private boolean mayHaveGates;

  /** Makes an empty table, and makes it the audience's holdings. */
  public ChannelTable(
      World world, Audience audience, PacketLink link, Outbox outbox, BunchCache bunches) {
    this.world = world;
    this.audience = audience;
    this.link = link;
    this.outbox = outbox;
    this.bunches = bunches;
    audience.setHoldings(this);
  }

  /** Returns a connection's table. */
  public static ChannelTable of(Audience audience) {
    return (ChannelTable) audience.holdings();
  }

  /** Returns the connection. */
  public Audience audience() {
    return audience;
  }

  /** Returns the ordered lane. */
  public Outbox outbox() {
    return outbox;
  }

  /** Returns the packets in flight. */
  public SentUpdates sent() {
    return sent;
  }

  /** Returns the unreliable calls that wait for the next packet. */
  public UnreliableCalls unreliableCalls() {
    return calls;
  }

  /** Returns how many actors are held. */
  public int openCount() {
    return openCount;
  }

  /**
   * Returns the memory that unacknowledged closes pin. As many as were ever open at once are free,
   * so that a client may see its whole world end.
   */
  public long closingBytes() {
    return (long) Math.max(0, closingCount - mostOpen) * CLOSING_BYTES;
  }

  /** Returns the open channel in a slot. */
  public ActorChannel channel(int slot) {
    return Objects.requireNonNull(channels[slot]);
  }

  /** Returns an actor's open channel, or null. */
  public @Nullable ActorChannel channelOf(ActorState actor) {
    int slot = actor.holders().slotAt(audience);
    return slot < 0 ? null : channel(slot);
  }

  @Override
  public int slotLimit() {
    return slotLimit;
  }

  @Override
  public @Nullable ActorState actorAt(int slot) {
    ActorChannel channel = channels[slot];
    return channel == null ? null : channel.actor;
  }

  @Override
  public int open(ActorState actor) {
    int slot = takeSlot();
    ActorChannel channel =
        new ActorChannel(actor, slot, Conditions.of(actor, audience), world.tick());
    channels[slot] = channel;
    rows.open(slot, BunchKey.of(actor.index(), channel.conditions, 0));
    convoy.cover(slot);
    mostOpen = Math.max(mostOpen, ++openCount);
    actor.addHolder(audience, slot);
    audience.pending().add(slot);
    Gate previous = mayHaveGates ? closingByGuid.get(actor.guid()) : null;
    if (previous != null) {
      Gate gate = gateOf(channel);
      gate.followsClose = true;
      gate.orderedCount = previous.orderedCount;
      gate.bulkCount = previous.bulkCount;
    }
    return slot;
  }

  @Override
  public void close(int slot) {
    ActorState actor = channel(slot).actor;
    boolean unloaded = isLevelUnloaded(actor);
    close(
        channel(slot),
        unloaded
            ? CloseReason.LEVEL_UNLOADED
            : actor.isEnded() ? CloseReason.DESTROYED : CloseReason.IRRELEVANT);
  }

  /**
   * Sends an actor's last state, and leaves the replica to the client, unless its level is gone.
   */
  public void tearOff(int slot) {
    if (isLevelUnloaded(channel(slot).actor)) {
      close(slot);
      return;
    }
    streamState(channel(slot));
    close(channel(slot), CloseReason.TORN_OFF);
  }

  /** Lets go of every actor without telling the client, whose connection has ended. */
  public void abandon() {
    for (int slot = 0; slot < slotLimit; slot++) {
      if (channels[slot] != null) {
        release(channel(slot));
      }
    }
  }

  @Override
  public long baselineTick(int slot) {
    Gate gate = rows.has(slot, ChannelRows.GATED) ? channel(slot).gate : null;
    // Large bunches build on each other.
    return gate != null && gate.lane != null ? channel(slot).streamedTick : convoy.ackedTick(slot);
  }

  @Override
  public long lastServedTick(int slot) {
    ActorChannel channel = channel(slot);
    return Math.max(channel.completeAt, Math.max(convoy.lastSentTick(slot), channel.streamedTick));
  }

  @Override
  public void refreshConditions(int slot) {
    ActorChannel channel = channel(slot);
    int conditions = Conditions.of(channel.actor, audience);
    if (conditions != channel.conditions) {
      int gained = conditions & ~channel.conditions;
      channel.conditions = (char) conditions;
      unsettle(channel, gained, world.tick());
    }
  }

  /** Has the components of a group sent, after the connection joined it. */
  public void groupJoined(String group) {
    for (int slot = 0; slot < slotLimit; slot++) {
      ActorChannel channel = channels[slot];
      if (channel != null
          && channel.actor.allComponents().stream().anyMatch(part -> group.equals(part.group()))) {
        // This tick's bunch may be out already. Comparing first keeps older secrets back.
        unsettle(channel, BunchKey.GROUPS, world.tick() + 1);
        channel.actor.dueNow();
      }
    }
  }

  /** Makes sure that the replica exists before whatever is next put into the ordered lane. */
  public void streamSpawn(ActorChannel channel) {
    if (convoy.ackedTick(channel.slot) == 0) {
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
    long knownTick = Math.max(convoy.ackedTick(channel.slot), channel.streamedTick);
    if (knownTick < Math.min(changedAt, world.tick())) {
      stream(channel, false);
    }
    awaitBulk(channel);
  }

  /** Returns whether the client is known to have everything that it is owed. */
  public boolean isSettled() {
    for (int slot = 0; slot < slotLimit; slot++) {
      if (channels[slot] != null && convoy.ackedTick(slot) < convoy.lastSentTick(slot)) {
        return false;
      }
    }
    return audience.pending().next(0) < 0 && gates.isEmpty() && outbox.isDelivered();
  }

  /** Notes that a channel that is not riding has gone into a packet. */
  void sent(int slot) {
    if (rows.lastSentTick(slot) == 0) {
      channel(slot).wasSent = true;
    }
    rows.setLastSentTick(slot, world.tick());
    rows.lower(slot, ChannelRows.WAITING);
    convoy.board(slot);
  }

  /** Notes that a packet with a slot that is not in the convoy has arrived. */
  void delivered(int slot, long tick) {
    // The packet may have carried the slot's previous channel. If it was this one's after all, its
    // conditions have changed since, and a newer spawn follows.
    if (rows.has(slot, ChannelRows.FREE)
        || (rows.ackedTick(slot) == 0 && tick < channel(slot).conditionsChangedAt)) {
      return;
    }
    acknowledge(slot, tick);
    if (BunchKey.unsettled(rows.bunchKey(slot)) == 0 && !rows.has(slot, ChannelRows.GATED)) {
      convoy.admit(slot);
    }
  }

  /** Notes that a packet with a slot that is not riding was lost. */
  void lost(int slot, long tick) {
    if (!rows.has(slot, ChannelRows.FREE) && rows.lastSentTick(slot) == tick) {
      audience.pending().add(slot);
    }
  }

  /** Takes a slot off the pending ones although nothing of it has gone out. */
  void setAside(int slot) {
    convoy.letOff(slot);
    rows.lower(slot, ChannelRows.WAITING);
    audience.pending().remove(slot);
  }

  /** Notes that a pending channel lacks nothing. */
  void foundComplete(int slot) {
    setAside(slot);
    // What was sent since the acknowledged state only repeated it, so it may stay lost.
    rows.setLastSentTick(slot, Math.min(rows.lastSentTick(slot), convoy.ackedTick(slot)));
    channel(slot).completeAt = world.tick();
  }

  /** Takes a channel out of the packets until its next bunch has gone through the bulk lane. */
  void queueForBulk(int slot) {
    setAside(slot);
    Gate gate = gateOf(channel(slot));
    gate.queued = true;
    bulkQueue.add(gate);
  }

  /** Acts on what the lanes have delivered, and feeds the bulk lane. Call once per flush. */
  void advanceLanes() {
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

  private void acknowledge(int slot, long tick) {
    long ackedTick = rows.ackedTick(slot);
    if (tick <= ackedTick) {
      return;
    }
    long key = rows.bunchKey(slot);
    boolean settled = BunchKey.unsettled(key) == 0;
    rows.setBaselines(slot, tick, settled && ackedTick > 0 ? ackedTick : tick);
    if (!settled && tick >= channel(slot).conditionsChangedAt) {
      rows.setBunchKey(slot, BunchKey.settled(key));
    }
  }

  private void unsettle(ActorChannel channel, int conditions, long fromTick) {
    int slot = channel.slot;
    convoy.remove(slot);
    int unsettled = BunchKey.unsettled(rows.bunchKey(slot)) | conditions | BunchKey.VIEW;
    rows.setBunchKey(slot, BunchKey.of(channel.actor.index(), channel.conditions, unsettled));
    channel.conditionsChangedAt = fromTick;
    audience.pending().add(slot);
  }

  private boolean isLevelUnloaded(ActorState actor) {
    Level level = actor.level();
    return level != null && (level.isUnloaded() || !audience.hasLoaded(level));
  }

  private void pass(Gate gate) {
    ActorChannel channel = gate.channel;
    channel.gate = null;
    if (channel.closed) {
      closingByGuid.remove(gate.guid, gate);
      if (channel.wasSent()) {
        closingCount--;
        freeSlots.add(channel.slot);
      }
      return;
    }
    rows.lower(channel.slot, ChannelRows.GATED);
    if (gate.lane != null) {
      acknowledge(channel.slot, channel.streamedTick);
    }
    audience.pending().add(channel.slot);
  }

  private void stream(ActorChannel channel, boolean asLarge) {
    bunches.clearIfFull();
    int bunch = bunches.reliable(this, channel.slot);
    Gate gate = channel.gate;
    boolean large =
        asLarge
            || bunches.bitLength(bunch) > MAX_UNRELIABLE_BITS
            || (gate != null && (gate.queued || gate.lane != null));
    if (gate != null) {
      gate.queued = false;
    }
    if (bunches.bitLength(bunch) == 0) {
      return;
    }
    channel.streamedTick = world.tick();
    channel.wasSent = true;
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

  private void close(ActorChannel channel, CloseReason reason) {
    release(channel);
    if (channel.gate != null) {
      channel.gate.queued = false;
    }
    if (!channel.wasSent()) {
      freeSlots.add(channel.slot);
      return;
    }
    reason.write(outbox.begin(Op.CLOSE, world.tick(), channel.slot));
    Gate gate = gateOf(channel);
    holdUntilOrderedLaneHasRun(gate);
    closingByGuid.put(gate.guid, gate);
    closingCount++;
  }

  /** A delivered message has been run unless it stands behind a pause for the bulk lane. */
  private void holdUntilOrderedLaneHasRun(Gate gate) {
    gate.orderedCount = outbox.countSoFar();
    gate.bulkCount = Math.max(gate.bulkCount, awaitedBulkCount);
  }

  private void release(ActorChannel channel) {
    convoy.remove(channel.slot);
    rows.raise(channel.slot, ChannelRows.FREE);
    channel.closed = true;
    channels[channel.slot] = null;
    openCount--;
    channel.actor.removeHolder(audience);
    audience.pending().remove(channel.slot);
  }

  private Gate gateOf(ActorChannel channel) {
    if (channel.gate == null) {
      convoy.remove(channel.slot);
      rows.raise(channel.slot, ChannelRows.GATED);
      mayHaveGates = true;
      channel.gate = new Gate(channel);
      gates.add(channel.gate);
    }
    return channel.gate;
  }

  private int takeSlot() {
    int slot = freeSlots.next(0);
    if (slot >= 0) {
      freeSlots.remove(slot);
      return slot;
    }
    if (slotLimit == channels.length) {
      channels = Arrays.copyOf(channels, slotLimit + slotLimit / 2);
    }
    return slotLimit++;
  }
}
