package dev.replication.internal.send;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.NetDormancy;
import dev.replication.RepCondition;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.snapshot.ComponentRow;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.wire.BunchKey;
import dev.replication.internal.wire.CloseReason;
import dev.replication.internal.wire.Outbox;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.OutgoingCall;
import dev.replication.internal.world.ValueVersion;
import dev.replication.internal.world.World;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A client's connection as the send stage has it: its link, and its actors by slot. */
public abstract class SendConnection extends Connection implements PacketLink.Listener {
  /** A larger bunch would not fit into a packet beside the headers. */
  static final int MAX_UNRELIABLE_BITS = (PacketLink.MAX_PAYLOAD_BYTES - 48) * 8;

  final Snapshots snapshots;
  final Slots slots = new Slots();
  final SentPayloads sent = new SentPayloads(this);
  final Backlog backlog = new Backlog();
  final UnreliableCalls unreliableCalls = new UnreliableCalls();
  final ReliableUpdates reliable;

  private final PacketLink link;
  private final Outbox outbox;
  private final HeldVersions versions;
  private @Nullable ActorChannel[] channels = new ActorChannel[0];
  private int openCount;
  private int mostOpen;

  /** Makes one that holds nothing. {@code links} makes its link, given who is to listen to that. */
  protected SendConnection(
      World world, UpdateSender sender, Function<PacketLink.Listener, PacketLink> links) {
    super(world);
    snapshots = sender.snapshots;
    link = links.apply(this);
    outbox = new Outbox(link);
    versions = new HeldVersions(world.limits(), snapshots.versions());
    reliable = new ReliableUpdates(this, link, outbox, sender.bunches);
  }

  /** Returns the packet layer. */
  public final PacketLink link() {
    return link;
  }

  /** Returns the ordered lane. */
  public final Outbox outbox() {
    return outbox;
  }

  /** Returns how many actors are held. */
  public final int openCount() {
    return openCount;
  }

  /** Returns the memory that this connection must have, shared or not. */
  public final long neededBytes() {
    return link.heldBytes() + reliable.heldBytes(mostOpen) + sent.bytes();
  }

  /** Returns the part of that which no other connection shares. */
  public final long ownBytes() {
    return link.ownBytes() + reliable.ownBytes(mostOpen) + sent.bytes();
  }

  /** Returns all the memory that it pins, with the old values that it could do without. */
  public final long heldBytes() {
    return neededBytes() + versions.bytes();
  }

  /** Returns whether the client may have an object, or with {@code orNamed} at least its guid. */
  public final boolean mayHave(ObjectState object, boolean orNamed) {
    int slot = Objects.requireNonNull(object.root()).holders().slotAt(this);
    if (slot < 0 || !slots.has(slot, Slots.SENT)) {
      return false;
    }
    int conditions = conditions(slot) | Conditions.INITIAL;
    return !(object instanceof ComponentState)
        || (snapshots.rowOf(object) instanceof ComponentRow part
            && (orNamed ? part.isKnownTo(this, conditions) : part.isVisibleTo(this, conditions)));
  }

  /** Makes sure that a held actor is up to date before whatever is next in the ordered lane. */
  public final void streamState(ActorState actor) {
    ActorChannel channel = channelOf(actor);
    if (channel != null) {
      reliable.streamState(channel);
    }
  }

  /** Lets no actor that the client has not heard of overtake what is in the ordered lane now. */
  public final void holdSpawns() {
    reliable.holdSpawns();
  }

  /** Has the components of a group sent, after the connection joined it. */
  protected final void groupJoined(String group) {
    for (int slot = 0; slot < slots.limit(); slot++) {
      ActorState actor = actorAt(slot);
      if (actor != null
          && actor.allComponents().stream().anyMatch(part -> group.equals(part.group()))) {
        // This tick's bunch may be out already. Sampling first keeps older secrets back.
        unsettle(slot, conditions(slot), BunchKey.GROUPS, world().tick() + 1);
        actor.dueNow();
      }
    }
  }

  /** Returns whether the client is known to have everything that it is owed. */
  public final boolean isSettled() {
    for (int slot = 0; slot < slots.limit(); slot++) {
      if (!slots.has(slot, Slots.FREE)
          && (slots.baseline(slot) < slots.lastSent(slot) || slots.has(slot, Slots.GATED))) {
        return false;
      }
    }
    return pending().next(0) < 0 && reliable.isDelivered();
  }

  /** Encodes the states that reliable calls still wait for. Call it after the seal. */
  public final void keepPromises() {
    for (int slot = 0; slot < slots.limit(); slot++) {
      reliable.keepPromise(slot);
    }
  }

  /** Returns whether the client is known to have every reliable call, and the states they need. */
  public final boolean hasAllCalls() {
    return reliable.hasRun(reliable.mark());
  }

  /** Sends what the lanes still owe a client whose actors have been released. */
  public final void flushLanes(long nowNanos) {
    reliable.advance();
    link.startFlush(nowNanos);
    link.endFlush();
  }

  /** Lets go of the actors without telling the client, whose connection has ended. */
  public final void releaseActors() {
    for (int slot = 0; slot < slots.limit(); slot++) {
      if (!slots.has(slot, Slots.FREE)) {
        release(slot);
      }
    }
  }

  /** Says goodbye, and lets go of what the lanes hold. */
  public final void closeLink(Disconnect forPeer) {
    link.close(forPeer);
    reliable.abandon();
  }

  @Override
  public final int slotLimit() {
    return slots.limit();
  }

  @Override
  public final @Nullable ActorState actorAt(int slot) {
    return slots.has(slot, Slots.FREE) ? null : actor(slot);
  }

  @Override
  public final int open(ActorState actor) {
    int slot =
        slots.open(BunchKey.of(actor.index(), Conditions.of(actor, this), 0), world().tick());
    mostOpen = Math.max(mostOpen, ++openCount);
    actor.addHolder(this, slot);
    pending().add(slot);
    reliable.opened(slot, actor);
    return slot;
  }

  @Override
  public final void close(int slot) {
    ActorState actor = actor(slot);
    CloseReason reason = actor.isEnded() ? CloseReason.DESTROYED : CloseReason.IRRELEVANT;
    reliable.close(slot, isLevelUnloaded(actor) ? CloseReason.LEVEL_UNLOADED : reason);
    release(slot);
  }

  @Override
  public final void depart(int slot) {
    ActorState actor = actor(slot);
    boolean tornOff = actor.has(ActorFlag.TORN_OFF) && !isLevelUnloaded(actor);
    if (tornOff) {
      reliable.streamState(channel(slot));
      reliable.componentsLeft(slot);
    }
    reliable.keepPromise(slot);
    if (tornOff) {
      reliable.close(slot, CloseReason.TORN_OFF);
      release(slot);
    } else {
      close(slot);
    }
  }

  @Override
  public final boolean isAwaited(int slot) {
    return reliable.hasPromised(slot);
  }

  @Override
  public final void call(int slot, OutgoingCall call) {
    if (!snapshots.isVisibleTo(call.target(), this, conditions(slot))) {
      return;
    }
    world().costs().call(call.method(), call.bits().bitLength());
    if (!UnreliableCalls.canCarry(call)) {
      reliable.call(channel(slot), call);
    } else if (!unreliableCalls.add(this, channel(slot), call)) {
      world().counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
    }
  }

  @Override
  public final void answer(OutgoingCall answer) {
    world().costs().call(answer.method(), answer.bits().bitLength());
    reliable.answer(channelOf(answer.actor()), answer);
  }

  @Override
  public final void componentsLeft(int slot) {
    reliable.componentsLeft(slot);
  }

  @Override
  public final void offer(int slot, ValueVersion version, RepCondition condition) {
    long from = Math.max(1, version.fromTick());
    boolean isBaseline = slots.baseline(slot) >= from;
    if ((isBaseline || slots.lastSent(slot) >= from)
        && Conditions.holds(conditions(slot), condition)
        && !versions.hold(channel(slot), version, isBaseline)) {
      reliable.queueForBulk(slot);
    }
  }

  @Override
  public final long lastServedTick(int slot) {
    ActorChannel channel = existingChannel(slot);
    long lastSent = slots.lastSent(slot);
    return channel == null
        ? lastSent
        : Math.max(lastSent, Math.max(channel.completeAt, channel.streamedTick));
  }

  @Override
  public final void refreshConditions(int slot) {
    int conditions = Conditions.of(actor(slot), this);
    if (conditions != conditions(slot)) {
      unsettle(slot, conditions, conditions & ~conditions(slot), world().tick());
    }
  }

  @Override
  public final void delivered(long packetNumber) {
    sent.delivered(packetNumber);
  }

  @Override
  public final void lost(long packetNumber) {
    sent.lost(packetNumber);
  }

  ActorState actor(int slot) {
    return world().objects().at(BunchKey.actorIndex(slots.key(slot)));
  }

  ActorChannel channel(int slot) {
    if (!slots.has(slot, Slots.DETAILED)) {
      if (slot >= channels.length) {
        channels = Arrays.copyOf(channels, slots.limit() + slots.limit() / 4);
      }
      channels[slot] = new ActorChannel(actor(slot), slot, slots.openedAt(slot));
      slots.raise(slot, Slots.DETAILED);
    }
    return Objects.requireNonNull(channels[slot]);
  }

  @Nullable ActorChannel existingChannel(int slot) {
    return slots.has(slot, Slots.DETAILED) ? channels[slot] : null;
  }

  @Nullable ActorChannel channelOf(ActorState actor) {
    int slot = actor.holders().slotAt(this);
    return slot < 0 ? null : channel(slot);
  }

  /** Notes that a pending slot lacks nothing. */
  void foundComplete(int slot) {
    pending().remove(slot);
    // What was sent since the acknowledged state only repeated it, so it may stay lost.
    slots.setLastSent(slot, Math.min(slots.lastSent(slot), slots.baseline(slot)));
    if (actor(slot).settings().dormancy() == NetDormancy.DORMANT_PARTIAL) {
      channel(slot).completeAt = world().tick();
    }
  }

  /** Takes the acknowledgement of a state that went in a packet. */
  void acknowledge(int slot, long tick, long loggedAt) {
    // The packet may have carried the slot's previous actor. If it was this one's after all, its
    // conditions have changed since, and a newer spawn follows.
    if (!slots.has(slot, Slots.FREE | Slots.DETAILED)) {
      if (tick > slots.baseline(slot) && tick >= slots.openedAt(slot)) {
        slots.setBaseline(slot, tick, loggedAt);
      }
    } else if (!slots.has(slot, Slots.FREE)) {
      ActorChannel channel = channel(slot);
      // One that waits for the bulk lane may not hold the values of this tick.
      if (!channel.queued && (slots.baseline(slot) > 0 || tick >= channel.conditionsChangedAt)) {
        setBaseline(channel, tick, loggedAt);
      }
    }
  }

  void setBaseline(ActorChannel channel, long tick, long loggedAt) {
    int slot = channel.slot;
    if (tick > slots.baseline(slot)) {
      slots.setBaseline(slot, tick, loggedAt);
      versions.releaseUpTo(channel, tick);
      if (tick >= channel.conditionsChangedAt) {
        slots.setKey(slot, BunchKey.of(channel.actor.index(), conditions(slot), 0));
      }
    }
  }

  private int conditions(int slot) {
    return BunchKey.conditions(slots.key(slot));
  }

  private void unsettle(int slot, int conditions, int gained, long fromTick) {
    long key = slots.key(slot);
    int unsettled = BunchKey.unsettled(key) | gained | BunchKey.VIEW;
    slots.setKey(slot, BunchKey.of(BunchKey.actorIndex(key), conditions, unsettled));
    ActorChannel channel = channel(slot);
    channel.conditionsChangedAt = Math.max(channel.conditionsChangedAt, fromTick);
    pending().add(slot);
  }

  private boolean isLevelUnloaded(ActorState actor) {
    Level level = actor.level();
    return level != null && (level.isUnloaded() || !hasLoaded(level));
  }

  private void release(int slot) {
    ActorChannel channel = existingChannel(slot);
    if (channel != null) {
      channel.closed = true;
      channel.queued = false;
      versions.releaseUpTo(channel, Long.MAX_VALUE);
      channels[slot] = null;
    }
    actor(slot).removeHolder(this);
    slots.raise(slot, Slots.FREE);
    slots.lower(slot, Slots.DETAILED);
    openCount--;
    pending().remove(slot);
    backlog.remove(slot);
  }

  @Override
  public final boolean isReplay() {
    return false;
  }
}
