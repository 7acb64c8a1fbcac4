package dev.replication.internal.rpc;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.channel.ActorChannel;
import dev.replication.internal.channel.ChannelTable;
import dev.replication.internal.channel.Op;
import dev.replication.internal.channel.UnreliableCalls;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.state.ActorFlag;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.ComponentState;
import dev.replication.internal.state.Holders;
import dev.replication.internal.state.Lifecycle;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a server makes. Each is encoded when it is made, and goes at the next flush to the
 * connections that then hold its actor.
 *
 * <pre>
 * call = 0 | 1 varUnsigned(component's guid - actor's); method id; arguments
 * </pre>
 */
public final class ServerCalls {
  private record Queued(
      ObjectState target,
      RpcMethod method,
      int startBit,
      int endBit,
      List<ObjectState> mentioned) {}

  private final World world;
  private final Interest interest;
  private final Calls calls;
  private final MentionRecorder recorder;
  private final BitWriter bits = new BitWriter();
  private final List<Queued> queue = new ArrayList<>();
  private final Long2LongOpenHashMap multicastCounts = new Long2LongOpenHashMap();
  private final List<ActorChannel> argumentChannels = new ArrayList<>();

  /** Makes the stage. */
  public ServerCalls(World world, Interest interest) {
    this.world = world;
    this.interest = interest;
    calls = new Calls(world);
    recorder = new MentionRecorder(world.freezer());
  }

  /** Runs a call here, queues it for clients, or both. Returns false if it was dropped. */
  public boolean call(ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    if (!target.takesCalls()) {
      return calls.dropOnEnded(method);
    }
    ActorState actor = Objects.requireNonNull(target.root());
    return switch (method.kind()) {
      case SERVER -> calls.run(target, method, arguments);
      case CLIENT -> callOwner(actor, target, method, arguments);
      case MULTICAST -> {
        boolean throttled = isThrottled(target, method);
        if (!throttled && Lifecycle.travels(target)) {
          enqueue(actor, target, method, arguments);
        }
        calls.run(target, method, arguments);
        yield !throttled
            || calls.drop(
                method,
                NetCounter.MULTICASTS_THROTTLED,
                "it was multicast too often in one update. Call it less, or raise NetLimits.maxMulticastsPerUpdate.");
      }
    };
  }

  /** Returns whether any call waits for the next flush. */
  public boolean hasQueued() {
    return !queue.isEmpty();
  }

  /** Hands every queued call to its recipients. Relevancy must be up to date. */
  public void flush(List<Audience> audiences, long nowNanos) {
    // A hook that runs in here may call again; such a call waits for the next flush.
    int count = queue.size();
    for (int i = 0; i < count; i++) {
      deliver(queue.get(i), audiences, nowNanos);
    }
    if (count == queue.size()) {
      queue.clear();
      bits.resetAndShrinkTo(1 << 16);
    } else {
      queue.subList(0, count).clear();
    }
    multicastCounts.clear();
  }

  private boolean callOwner(
      ActorState actor, ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    ActorState controller = actor.owningController();
    if (controller == null || !controller.has(ActorFlag.HAS_LOGGED_IN)) {
      return calls.run(target, method, arguments);
    }
    Audience owner = controller.owningAudience();
    if (owner == null || !owner.connection().isOpen()) {
      return calls.drop(
          method,
          NetCounter.RPCS_DROPPED,
          "its player is not connected. Check owningConnection() first.");
    }
    if (!Lifecycle.travels(target)) {
      return calls.drop(
          method,
          NetCounter.RPCS_DROPPED,
          "its object does not replicate. Call it on one that does.");
    }
    enqueue(actor, target, method, arguments);
    return true;
  }

  private boolean isThrottled(ObjectState target, RpcMethod method) {
    long key = target.guid() * world.layouts().rpcCount() + method.id();
    return !method.isReliable()
        && multicastCounts.addTo(key, 1) >= world.limits().maxMulticastsPerUpdate();
  }

  private void enqueue(
      ActorState actor, ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    int start = bits.bitLength();
    bits.writeBit(target != actor);
    if (target != actor) {
      bits.writeVarUnsigned(target.guid() - actor.guid());
    }
    recorder.start();
    calls.write(bits, method, arguments, recorder, world.limits().maxStateBytes(), "maxStateBytes");
    List<ObjectState> mentioned = recorder.finish();
    queue.add(new Queued(target, method, start, bits.bitLength(), mentioned));
    actor.dueNow();
    for (int i = 0; i < mentioned.size(); i++) {
      if (mentioned.get(i) instanceof ComponentState component && component.shadow() == null) {
        Objects.requireNonNull(component.root()).dueNow();
      }
    }
  }

  private void deliver(Queued call, List<Audience> audiences, long nowNanos) {
    ActorState actor = Objects.requireNonNull(call.target().root());
    if (call.method().kind() == RpcKind.CLIENT) {
      Audience owner = actor.owningAudience();
      int slot = owner == null ? -1 : actor.holders().slotAt(owner);
      if (owner != null && slot >= 0) {
        deliverTo(ChannelTable.of(owner), slot, call);
      } else {
        calls.drop(
            call.method(),
            NetCounter.RPCS_DROPPED,
            "by the flush no client owned and held its actor.");
      }
      return;
    }
    if (call.method().ignoresDistance() && call.method().isReliable() && actor.index() >= 0) {
      for (Audience audience : audiences) {
        interest.bringInRange(actor, audience, nowNanos);
      }
    }
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      if (holders.audience(i).isReplay()) {
        ((CallRecorder) holders.audience(i).holdings())
            .record(call.target(), call.method(), argumentsOf(call));
      } else {
        deliverTo(ChannelTable.of(holders.audience(i)), holders.slot(i), call);
      }
    }
  }

  /** Reads back the arguments as they were at the call. */
  private @Nullable Object[] argumentsOf(Queued call) {
    BitReader in = new BitReader(bits.array());
    in.skipBits(call.startBit());
    if (in.readBit()) {
      in.readVarUnsigned();
    }
    return calls.readMethod(in).readArguments(in, world.limits());
  }

  private void deliverTo(ChannelTable table, int slot, Queued call) {
    ActorChannel channel = table.channel(slot);
    if (call.target() instanceof ComponentState component
        && !component.isVisibleTo(table.audience(), channel.conditions())) {
      return;
    }
    int bitCount = call.endBit() - call.startBit();
    world.costs().call(call.method(), bitCount);
    if (needsOrderedLane(call, bitCount)) {
      table.reliable().streamState(channel);
      streamArguments(table, call.mentioned());
      BitWriter out = table.outbox().begin(Op.CALL);
      out.writeVarUnsigned(slot);
      out.append(bits.array(), call.startBit(), bitCount);
    } else if (!table
        .unreliableCalls()
        .add(
            channel,
            channelsOf(table, call.mentioned()),
            bits.array(),
            call.startBit(),
            bitCount)) {
      world.counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
    }
  }

  /** An unreliable call takes that lane too if no packet holds it, or its channel is closing. */
  private static boolean needsOrderedLane(Queued call, int bitCount) {
    ActorState actor = Objects.requireNonNull(call.target().root());
    return call.method().isReliable()
        || bitCount > UnreliableCalls.MAX_BITS
        || call.mentioned().size() > UnreliableCalls.MAX_NEEDS
        || actor.isEnded()
        || actor.has(ActorFlag.TORN_OFF);
  }

  private static void streamArguments(ChannelTable table, List<ObjectState> mentioned) {
    for (int i = 0; i < mentioned.size(); i++) {
      ObjectState argument = mentioned.get(i);
      ActorChannel channel = table.channelOf(Objects.requireNonNull(argument.root()));
      if (channel != null && argument instanceof ComponentState) {
        table.reliable().streamState(channel);
      } else if (channel != null) {
        table.reliable().streamSpawn(channel);
      }
    }
  }

  private List<ActorChannel> channelsOf(ChannelTable table, List<ObjectState> mentioned) {
    argumentChannels.clear();
    for (int i = 0; i < mentioned.size(); i++) {
      ActorChannel channel = table.channelOf(Objects.requireNonNull(mentioned.get(i).root()));
      if (channel != null) {
        argumentChannels.add(channel);
      }
    }
    return argumentChannels;
  }
}
