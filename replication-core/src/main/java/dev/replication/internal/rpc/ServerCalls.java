package dev.replication.internal.rpc;

import dev.replication.NetCounter;
import dev.replication.RequestFailedException;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.packet.Shared;
import dev.replication.internal.packet.SharedBits;
import dev.replication.internal.wire.Answer;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Holders;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.OutgoingCall;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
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

  private final World world;
  private final Interest interest;
  private final Calls calls;
  private final Answers answers;
  private final MentionRecorder recorder;
  private final BitWriter bits = new BitWriter();
  private final Shared.Ledger ledger = new Shared.Ledger();
  private final List<OutgoingCall> queue = new ArrayList<>();
  private final Long2LongOpenHashMap multicastCounts = new Long2LongOpenHashMap();

  /** How many of the queue go in this flush. A hook that calls later waits for the next. */
  private int due;

  private int delivered;

  /** Makes the stage. */
  public ServerCalls(World world, Interest interest) {
    this.world = world;
    this.interest = interest;
    calls = new Calls(world);
    answers = new Answers(world);
    recorder = new MentionRecorder(world.freezer());
  }

  /** Runs a call here, queues it for clients, or both. Returns false if it was dropped. */
  public boolean call(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      @Nullable CompletableFuture<@Nullable Object> answer) {
    if (!target.takesCalls()) {
      return calls.dropOnEnded(method);
    }
    if (answer != null) {
      answers.run(target, method, arguments, new OwnRequest(method, answer), true);
      return true;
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

  /** Returns what runs the calls that have an answer. */
  public Answers answers() {
    return answers;
  }

  /** Queues the answer to a client's request, or throws if it cannot be sent. */
  void answer(
      Connection asker,
      long request,
      ObjectState target,
      RpcMethod method,
      @Nullable Object value) {
    bits.resetAndShrinkTo(1 << 16);
    new Answer(request, null).write(bits);
    recorder.start();
    method.writeAnswer(bits, value, recorder);
    if (bits.byteLength() > world.limits().maxStateBytes()) {
      throw new IllegalArgumentException(
          "Its answer takes "
              + bits.byteLength()
              + " bytes. Answer with less, or raise NetLimits.maxStateBytes on both ends.");
    }
    queueWritten(target, method, 0, asker);
  }

  /** Returns how many calls wait for the next flush. */
  public int queuedCount() {
    return queue.size();
  }

  /** Returns the memory of the calls that lanes share. */
  public long heldBytes() {
    return ledger.bytes();
  }

  /**
   * Fixes which calls go in this flush, and brings the actors of those that ignore distance in
   * range.
   */
  public void fixRecipients(List<? extends Connection> connections, long nowNanos) {
    due = queue.size();
    delivered = 0;
    for (int i = 0; i < due; i++) {
      OutgoingCall call = queue.get(i);
      if (call.method().kind() == RpcKind.MULTICAST
          && call.method().ignoresDistance()
          && call.method().isReliable()
          && call.actor().index() >= 0) {
        for (Connection connection : connections) {
          interest.bringInRange(call.actor(), connection, nowNanos);
        }
      }
    }
  }

  /**
   * Hands this flush's first calls to their recipients: so many, and up to the last that concerns
   * an object which is about to leave.
   */
  public void deliverFirst(int count) {
    int end = due;
    while (end > Math.max(count, delivered) && !concernsLeaver(queue.get(end - 1))) {
      end--;
    }
    for (; delivered < end; delivered++) {
      deliver(queue.get(delivered));
    }
  }

  /** Hands over the others. */
  public void deliverRest() {
    deliverFirst(due);
    if (due == queue.size()) {
      queue.clear();
    } else {
      queue.subList(0, due).clear();
    }
    multicastCounts.clear();
    bits.resetAndShrinkTo(1 << 16);
  }

  private boolean callOwner(
      ActorState actor, ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    ActorState controller = actor.owningController();
    if (controller == null || !controller.has(ActorFlag.HAS_LOGGED_IN)) {
      return calls.run(target, method, arguments);
    }
    Connection owner = controller.owningConnection();
    if (owner == null || !owner.handle().isOpen()) {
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
    int most = world.limits().maxMulticastsPerUpdate();
    long key = target.guid() * world.layouts().rpcCount() + method.id();
    return !method.isReliable()
        && most < Integer.MAX_VALUE
        && multicastCounts.addTo(key, 1) >= most;
  }

  private void enqueue(
      ActorState actor, ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    bits.resetAndShrinkTo(1 << 16);
    bits.writeBit(target != actor);
    if (target != actor) {
      bits.writeVarUnsigned(target.guid() - actor.guid());
    }
    recorder.start();
    int argumentsAt = bits.bitLength() + calls.idBits();
    calls.write(bits, method, arguments, recorder, world.limits().maxStateBytes(), "maxStateBytes");
    if (target instanceof ComponentState component) {
      component.noteCall();
    }
    queueWritten(target, method, argumentsAt, null);
  }

  private void queueWritten(
      ObjectState target, RpcMethod method, int argumentsAt, @Nullable Connection asker) {
    List<ObjectState> mentioned = recorder.finish();
    SharedBits encoded = new SharedBits(ledger, bits, 0, bits.bitLength());
    queue.add(new OutgoingCall(target, method, mentioned, encoded, argumentsAt, asker));
    Objects.requireNonNull(target.root()).dueNow();
    for (int i = 0; i < mentioned.size(); i++) {
      if (mentioned.get(i) instanceof ComponentState component) {
        component.noteCall();
        if (component.rowNumber() < 0) {
          Objects.requireNonNull(component.root()).dueNow();
        }
      }
    }
  }

  private static boolean concernsLeaver(OutgoingCall call) {
    return isLeaving(call.target()) || call.mentioned().stream().anyMatch(ServerCalls::isLeaving);
  }

  private static boolean isLeaving(ObjectState object) {
    ActorState actor = Objects.requireNonNull(object.root());
    return object.isEnded() || actor.has(ActorFlag.TORN_OFF);
  }

  private void deliver(OutgoingCall call) {
    if (call.asker() != null) {
      call.asker().answer(call);
      return;
    }
    Holders holders = call.actor().holders();
    if (call.method().kind() == RpcKind.MULTICAST) {
      for (int i = 0; i < holders.count(); i++) {
        holders.connection(i).call(holders.slot(i), call);
      }
      return;
    }
    Connection owner = call.actor().owningConnection();
    int slot = owner == null ? -1 : holders.slotAt(owner);
    if (owner != null && slot >= 0) {
      owner.call(slot, call);
    } else {
      calls.drop(
          call.method(),
          NetCounter.RPCS_DROPPED,
          "by the flush no client owned and held its actor.");
    }
  }

  /** A request that the server makes of itself. */
  private record OwnRequest(RpcMethod method, CompletableFuture<@Nullable Object> answer)
      implements Answers.Asker {
    @Override
    public void answered(@Nullable Object value) {
      answer.complete(value);
    }

    @Override
    public void failed(RequestFailedException.Reason reason, @Nullable Throwable cause) {
      answer.completeExceptionally(
          new RequestFailedException(method.qualifiedName(), reason, cause));
    }
  }
}
