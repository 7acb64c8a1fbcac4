package dev.replication.internal.rpc;

import dev.replication.NetCounter;
import dev.replication.RequestFailedException;
import dev.replication.RequestFailedException.Reason;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.WireRpc;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.match.RpcMatch;
import dev.replication.internal.layout.match.SentRpc;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.layout.match.UnsendableException;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.receive.PayloadReader;
import dev.replication.internal.wire.Op;
import dev.replication.internal.wire.Outbox;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a client makes and gets. Its own name their target by guid, which is never reused,
 * so a late call cannot reach a newer actor.
 *
 * <pre>
 * call    = 1 (the same target as the last call in this lane or payload) | 0 varUnsigned(guid);
 *           method id; arguments
 * payload = (1 call)* 0
 * </pre>
 */
public final class ClientCalls implements PayloadReader.CallDecoder {
  private static final int MAX_PAYLOAD_BITS = PacketLink.MAX_PAYLOAD_BYTES * 8 - 80;
  private static final int MAX_QUEUED_PAYLOADS = 256;

  private final World world;
  private final Resolver resolver;
  private final Calls calls;
  private final Requests requests;
  private final BitWriter scratch = new BitWriter();
  private final List<BitWriter> payloads = new ArrayList<>();
  private final int[] callCounts = new int[MAX_QUEUED_PAYLOADS];
  private @Nullable Outbox outbox;
  private Runnable beforeReliableCall = () -> {};
  private BooleanSupplier isResimulating = () -> false;
  private boolean keepsOrder;
  private long lastOrderedTarget;
  private long lastPayloadTarget;

  /** Makes the stage. */
  public ClientCalls(World world, Resolver resolver) {
    this.world = world;
    this.resolver = resolver;
    calls = new Calls(world);
    requests = new Requests(world, resolver);
  }

  /** Returns the calls that wait for an answer. */
  public Requests requests() {
    return requests;
  }

  /** Names the way to the server, or null once there is none. */
  public void setOutbox(@Nullable Outbox outbox) {
    this.outbox = outbox;
  }

  /**
   * Names what sends the inputs that are due before a reliable call, and what says that a step is
   * running again, whose calls have been made.
   */
  public void setPrediction(Runnable beforeReliableCall, BooleanSupplier isResimulating) {
    this.beforeReliableCall = beforeReliableCall;
    this.isResimulating = isResimulating;
  }

  /** Runs a call here or sends it to the server. Returns false if it was dropped. */
  public boolean call(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      @Nullable CompletableFuture<@Nullable Object> answer) {
    if (outbox == null) {
      fail(answer, method, Reason.DISCONNECTED);
    }
    if (!target.takesCalls()) {
      return calls.dropOnEnded(method);
    }
    if (method.kind() != RpcKind.SERVER) {
      return calls.run(target, method, arguments);
    }
    if (outbox == null) {
      return calls.drop(
          method,
          NetCounter.RPCS_DROPPED,
          "this client is not connected. Check isConnected() first.");
    }
    if (isResimulating.getAsBoolean()) {
      return calls.drop(
          method,
          NetCounter.RPCS_DROPPED,
          "it was called by a step that has run before. Check isResimulating() first.");
    }
    ServerBuild build = world.serverBuild();
    ClassMatch match = build == null ? null : build.partnerOf(target.layout());
    WireRpc wire = build == null ? method : match == null ? null : match.rpc(method);
    if (wire == null) {
      fail(answer, method, Reason.TYPES_DIFFER);
      return dropBetweenBuilds(
          method.qualifiedName(),
          "the server lacks it, or has it with other parameters or another answer");
    }
    if (target.guid() <= 0 || !Objects.requireNonNull(target.root()).isLocallyOwned()) {
      return calls.drop(
          method,
          NetCounter.RPCS_DROPPED,
          "this client does not own the actor. Call it on one that it owns, such as its controller.");
    }
    if (wire.isReliable()) {
      sendInputsFirst();
    }
    scratch.resetAndShrinkTo(1 << 12);
    try {
      calls.write(
          scratch,
          wire,
          arguments,
          world.freezer(),
          world.limits().maxClientRpcBytes(),
          "maxClientRpcBytes");
    } catch (UnsendableException unfit) {
      fail(answer, method, Reason.TYPES_DIFFER);
      return dropBetweenBuilds(method.qualifiedName(), String.valueOf(unfit.getMessage()));
    }
    if (wire.isReliable() || keepsOrder || scratch.bitLength() > MAX_PAYLOAD_BITS) {
      writeCall(outbox.begin(Op.CALL), target.guid(), lastOrderedTarget);
      lastOrderedTarget = target.guid();
      if (wire.answers()) {
        requests.add(method, wire, answer);
      }
      return true;
    }
    return addToPayload(target.guid())
        || calls.drop(
            method,
            NetCounter.UNRELIABLE_RPCS_DROPPED,
            "too many calls wait for the next flush. Call tickFlush() more often.");
  }

  /** Sends the unreliable calls that fit into {@code budgetBytes}, and drops the rest. */
  public void flush(PacketLink link, int budgetBytes) {
    int left = budgetBytes;
    for (int i = 0; i < payloads.size(); i++) {
      BitWriter payload = payloads.get(i);
      if (left > 0) {
        payload.writeBit(false);
        link.send(payload);
        left -= payload.byteLength() + PacketLink.PACKET_OVERHEAD_BYTES;
      } else {
        world.counters().add(NetCounter.UNRELIABLE_RPCS_DROPPED, callCounts[i]);
      }
    }
    payloads.clear();
  }

  @Override
  public Consumer<ActorState> read(BitReader in) {
    long componentOffset = in.readBit() ? in.readVarUnsigned() : 0;
    ServerBuild build = world.serverBuild();
    Consumer<ObjectState> call = build == null ? readCall(in) : readCall(in, build);
    return actor -> {
      ObjectState target =
          componentOffset == 0 ? actor : world.objects().find(actor.guid() + componentOffset);
      if (target != null && target.root() == actor) {
        call.accept(target);
      }
    };
  }

  private Consumer<ObjectState> readCall(BitReader in) {
    RpcMethod method = calls.readMethod(in);
    checkIsForClients(method.kind());
    @Nullable Object[] frozen = method.readArguments(in, world.limits());
    return target -> {
      if (method.declaringType().isInstance(target.object())) {
        run(target, method, frozen);
      }
    };
  }

  private Consumer<ObjectState> readCall(BitReader in, ServerBuild build) {
    SentRpc sent = build.rpcAt((int) in.readBits(calls.idBits()));
    checkIsForClients(sent.rpc().kind());
    @Nullable Object[] frozen = sent.readArguments(in, world.limits());
    return target -> {
      ClassMatch match = build.partnerOf(target.layout());
      RpcMatch rpc = match == null ? null : match.rpc(sent);
      @Nullable Object[] adapted = rpc == null ? null : rpc.adapt(frozen);
      if (rpc == null) {
        dropBetweenBuilds(
            sent.qualifiedName(), "this client lacks it, or has it with other parameters");
      } else if (adapted == null) {
        dropBetweenBuilds(sent.qualifiedName(), "an argument does not fit this client's type");
      } else {
        run(target, rpc.own(), adapted);
      }
    };
  }

  private static void checkIsForClients(RpcKind kind) {
    if (kind == RpcKind.SERVER) {
      throw new MalformedDataException("the server called an RPC that is its own");
    }
  }

  private boolean dropBetweenBuilds(String method, String why) {
    world.counters().increment(NetCounter.RPCS_DROPPED);
    Objects.requireNonNull(world.serverBuild())
        .report(method + " was dropped, because " + why + ". Further drops are only counted.");
    return false;
  }

  private static void fail(@Nullable CompletableFuture<?> answer, RpcMethod method, Reason reason) {
    if (answer != null) {
      answer.completeExceptionally(
          new RequestFailedException(method.qualifiedName(), reason, null));
    }
  }

  private void run(ObjectState target, RpcMethod method, @Nullable Object[] frozen) {
    @Nullable Object[] arguments;
    try {
      arguments = method.thawArguments(frozen, resolver);
    } catch (RuntimeException error) {
      world.errors().report(target.object(), method.qualifiedName(), error);
      return;
    }
    calls.run(target, method, arguments);
  }

  private void sendInputsFirst() {
    keepsOrder = true;
    try {
      beforeReliableCall.run();
    } finally {
      keepsOrder = false;
    }
  }

  private boolean addToPayload(long guid) {
    if (payloads.isEmpty()
        || payloads.get(payloads.size() - 1).bitLength() + scratch.bitLength() > MAX_PAYLOAD_BITS) {
      if (payloads.size() == MAX_QUEUED_PAYLOADS) {
        return false;
      }
      callCounts[payloads.size()] = 0;
      payloads.add(new BitWriter());
      lastPayloadTarget = 0;
    }
    BitWriter payload = payloads.get(payloads.size() - 1);
    callCounts[payloads.size() - 1]++;
    payload.writeBit(true);
    writeCall(payload, guid, lastPayloadTarget);
    lastPayloadTarget = guid;
    return true;
  }

  private void writeCall(BitWriter out, long guid, long lastGuid) {
    out.writeBit(guid == lastGuid);
    if (guid != lastGuid) {
      out.writeVarUnsigned(guid);
    }
    out.append(scratch);
  }
}
