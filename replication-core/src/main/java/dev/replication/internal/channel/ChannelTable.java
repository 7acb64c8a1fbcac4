package dev.replication.internal.channel;

import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Holdings;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The channels of one connection, by slot. */
public final class ChannelTable implements Holdings {
  /** A larger bunch would not fit into a packet beside the headers. */
  static final int MAX_UNRELIABLE_BITS = (PacketLink.MAX_PAYLOAD_BYTES - 48) * 8;

  /** About what an ended actor takes, which a close that is not acknowledged keeps in memory. */
  private static final int CLOSING_BYTES = 512;

  private final World world;
  private final Audience audience;
  final PacketLink link;
  private final Outbox outbox;
  private final BunchCache bunches;
  private final ReliableUpdates reliable;
  private final UnreliableCalls calls = new UnreliableCalls();
  final ChannelRows rows = new ChannelRows();
  final Convoy convoy = new Convoy(rows);
  final SentUpdates sent = new SentUpdates(this);
  private final SlotSet freeSlots = new SlotSet();

  private @Nullable ActorChannel[] channels = new ActorChannel[0];
  private int slotLimit;
  private int openCount;
  private int mostOpen;

  /** Makes an empty table, and makes it the audience's holdings. */
  public ChannelTable(
      World world, Audience audience, PacketLink link, Outbox outbox, BunchCache bunches) {
    this.world = world;
    this.audience = audience;
    this.link = link;
    this.outbox = outbox;
    this.bunches = bunches;
    reliable = new ReliableUpdates(world, this, bunches);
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

  /** Returns what goes by the reliable lanes. */
  public ReliableUpdates reliable() {
    return reliable;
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
    return (long) Math.max(0, reliable.closingCount() - mostOpen) * CLOSING_BYTES;
  }

  /** Returns the open channel in a slot. */
  public ActorChannel channel(int slot) {
    if (!rows.has(slot, ChannelRows.DETAILED)) {
      if (slot >= channels.length) {
        channels = Arrays.copyOf(channels, slotLimit + slotLimit / 4);
      }
      channels[slot] = new ActorChannel(actor(slot), slot, rows);
      rows.raise(slot, ChannelRows.DETAILED);
    }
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
    return rows.has(slot, ChannelRows.FREE) ? null : actor(slot);
  }

  @Override
  public int actorIndexAt(int slot) {
    return BunchKey.actorIndex(rows.bunchKey(slot));
  }

  @Override
  public int open(ActorState actor) {
    int slot = takeSlot();
    rows.open(slot, BunchKey.of(actor.index(), Conditions.of(actor, audience), 0), world.tick());
    convoy.cover(slot);
    mostOpen = Math.max(mostOpen, ++openCount);
    actor.addHolder(audience, slot);
    audience.pending().add(slot);
    reliable.opened(slot, actor);
    return slot;
  }

  @Override
  public void close(int slot) {
    ActorState actor = actor(slot);
    boolean unloaded = isLevelUnloaded(actor);
    close(
        slot,
        unloaded
            ? CloseReason.LEVEL_UNLOADED
            : actor.isEnded() ? CloseReason.DESTROYED : CloseReason.IRRELEVANT);
  }

  /**
   * Sends an actor's last state, and leaves the replica to the client, unless its level is gone.
   */
  public void tearOff(int slot) {
    if (isLevelUnloaded(actor(slot))) {
      close(slot);
      return;
    }
    reliable.streamState(channel(slot));
    close(slot, CloseReason.TORN_OFF);
  }

  /** Lets go of every actor without telling the client, whose connection has ended. */
  public void abandon() {
    for (int slot = 0; slot < slotLimit; slot++) {
      if (!rows.has(slot, ChannelRows.FREE)) {
        release(slot);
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
    if (!rows.has(slot, ChannelRows.DETAILED)) {
      return convoy.lastSentTick(slot);
    }
    ActorChannel channel = channel(slot);
    return Math.max(channel.completeAt, Math.max(convoy.lastSentTick(slot), channel.streamedTick));
  }

  @Override
  public void refreshConditions(int slot) {
    int conditions = Conditions.of(actor(slot), audience);
    int before = BunchKey.conditions(rows.bunchKey(slot));
    if (conditions != before) {
      unsettle(slot, conditions, conditions & ~before, world.tick());
    }
  }

  @Override
  public void prepare(int slot) {
    bunches.prepare(this, slot);
  }

  @Override
  public long preload(int slot, int actorIndex) {
    return rows.bunchKey(slot)
        + rows.ackedTick(slot)
        + convoy.inStepWord(slot >>> 6)
        + bunches.preloadMemo(actorIndex);
  }

  /** Has the components of a group sent, after the connection joined it. */
  public void groupJoined(String group) {
    for (int slot = 0; slot < slotLimit; slot++) {
      ActorState actor = actorAt(slot);
      if (actor != null
          && actor.allComponents().stream().anyMatch(part -> group.equals(part.group()))) {
        // This tick's bunch may be out already. Comparing first keeps older secrets back.
        unsettle(slot, BunchKey.conditions(rows.bunchKey(slot)), BunchKey.GROUPS, world.tick() + 1);
        actor.dueNow();
      }
    }
  }

  /** Returns whether the client is known to have everything that it is owed. */
  public boolean isSettled() {
    for (int slot = 0; slot < slotLimit; slot++) {
      if (!rows.has(slot, ChannelRows.FREE) && convoy.ackedTick(slot) < convoy.lastSentTick(slot)) {
        return false;
      }
    }
    return audience.pending().next(0) < 0 && reliable.isDelivered();
  }

  /** Returns the actor of an open channel. */
  ActorState actor(int slot) {
    return world.objects().at(actorIndexAt(slot));
  }

  /** Returns the oldest tick whose spawn counts for an open channel that has no baseline yet. */
  long oldestValidSpawn(int slot) {
    return rows.has(slot, ChannelRows.DETAILED)
        ? channel(slot).conditionsChangedAt
        : rows.openedAt(slot);
  }

  /** Lets another channel have a closed one's slot. */
  void free(int slot) {
    freeSlots.add(slot);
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

  /** Makes a state the baseline of a channel that is not in the convoy. */
  void acknowledge(int slot, long tick) {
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

  private void unsettle(int slot, int conditions, int gained, long fromTick) {
    convoy.remove(slot);
    long key = rows.bunchKey(slot);
    int unsettled = BunchKey.unsettled(key) | gained | BunchKey.VIEW;
    rows.setBunchKey(slot, BunchKey.of(BunchKey.actorIndex(key), conditions, unsettled));
    channel(slot).conditionsChangedAt = fromTick;
    audience.pending().add(slot);
  }

  private boolean isLevelUnloaded(ActorState actor) {
    Level level = actor.level();
    return level != null && (level.isUnloaded() || !audience.hasLoaded(level));
  }

  private void close(int slot, CloseReason reason) {
    reliable.closing(slot, reason);
    release(slot);
  }

  private void release(int slot) {
    if (rows.has(slot, ChannelRows.DETAILED)) {
      channel(slot).closed = true;
      channels[slot] = null;
    }
    convoy.remove(slot);
    rows.raise(slot, ChannelRows.FREE);
    openCount--;
    actor(slot).removeHolder(audience);
    audience.pending().remove(slot);
  }

  private int takeSlot() {
    int slot = freeSlots.next(0);
    if (slot >= 0) {
      freeSlots.remove(slot);
      return slot;
    }
    return slotLimit++;
  }
}
