package dev.replication.internal.rpc;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.RequestFailedException.Reason;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.send.SendConnection;
import dev.replication.internal.wire.Answer;
import dev.replication.internal.wire.Op;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks and runs one client's calls on the server, trusting nothing about them. */
public final class IncomingCalls {
  /** Bounds what the game holds for one client's requests that it answers later. */
  private static final int MAX_OPEN_REQUESTS = 1_024;

  private final World world;
  private final SendConnection connection;
  private final ServerCalls outgoing;
  private final Consumer<Disconnect> end;
  private final Calls calls;
  private final RateLimit rate;

  /** Kept apart, so that a flood of unreliable calls cannot get a reliable one punished. */
  private final RateLimit reliableRate;

  private final Resolver resolver = this::findForClient;
  private long lastOrderedTarget;
  private long requestCount;
  private int openRequests;

  /** Makes the checks for one connection, which {@code end} disconnects. */
  public IncomingCalls(
      World world,
      SendConnection connection,
      ServerCalls outgoing,
      Consumer<Disconnect> end,
      long timeoutNanos,
      long nowNanos) {
    this.world = world;
    this.connection = connection;
    this.outgoing = outgoing;
    this.end = end;
    calls = new Calls(world);
    rate = new RateLimit(world.limits().maxClientRpcsPerSecond(), timeoutNanos, nowNanos);
    reliableRate = new RateLimit(world.limits().maxClientRpcsPerSecond(), timeoutNanos, nowNanos);
  }

  /** Runs the calls of an unreliable payload. */
  public void readPayload(BitReader in, long nowNanos) {
    long target = 0;
    while (isOpen() && in.readBit()) {
      target = read(in, target, false, nowNanos);
    }
  }

  /** Runs one call of the ordered lane. */
  public void readOrdered(BitReader in, long nowNanos) {
    lastOrderedTarget = read(in, lastOrderedTarget, true, nowNanos);
  }

  /** Counts a reliable call or message; past the limit it ends the connection and returns false. */
  public boolean admitReliable(long nowNanos) {
    if (reliableRate.tryTake(nowNanos)) {
      rate.tryTake(nowNanos);
      return true;
    }
    end.accept(
        new Disconnect(
            Disconnect.Cause.LIMIT_EXCEEDED,
            "The client made more than "
                + world.limits().maxClientRpcsPerSecond()
                + " reliable calls a second (NetLimits.maxClientRpcsPerSecond)."));
    return false;
  }

  private long read(BitReader in, long lastTarget, boolean ordered, long nowNanos) {
    long guid = in.readBit() ? lastTarget : in.readVarUnsigned();
    int start = in.bitPosition();
    RpcMethod method = calls.readMethod(in);
    if (method.kind() != RpcKind.SERVER || (method.answers() && !ordered)) {
      throw new MalformedDataException("a client may not call " + method.qualifiedName());
    }
    @Nullable Object[] frozen = method.readArguments(in, world.limits());
    world.costs().call(method, in.bitPosition() - start);
    if ((in.bitPosition() - start) / 8 > world.limits().maxClientRpcBytes()) {
      end.accept(
          new Disconnect(
              Disconnect.Cause.LIMIT_EXCEEDED,
              method.qualifiedName()
                  + " was larger than "
                  + world.limits().maxClientRpcBytes()
                  + " bytes (NetLimits.maxClientRpcBytes)."));
    } else if ((ordered && method.isReliable())
        ? admitReliable(nowNanos)
        : admitUnreliable(nowNanos)) {
      run(guid, method, frozen);
    }
    return guid;
  }

  private boolean admitUnreliable(long nowNanos) {
    boolean admitted = rate.tryTake(nowNanos);
    if (!admitted) {
      world.counters().increment(NetCounter.RPCS_RATE_LIMITED);
    }
    return admitted;
  }

  private void run(long guid, RpcMethod method, @Nullable Object[] frozen) {
    ObjectState target = world.objects().find(guid);
    long request = method.answers() ? ++requestCount : 0;
    if (target == null
        || !isOwned(target)
        || !method.declaringType().isInstance(target.object())
        || (request > 0 && openRequests == MAX_OPEN_REQUESTS)) {
      // An honest call can lose a race with a destroy or a change of owner, so this is no offence.
      refuse(request);
      return;
    }
    try {
      @Nullable Object[] arguments = method.thawArguments(frozen, resolver);
      if (method.validate(target.object(), arguments)) {
        world.runFor(connection, () -> invoke(target, method, arguments, request));
        return;
      }
    } catch (Throwable error) {
      world.errors().report(target.object(), method.qualifiedName(), error);
      if (error instanceof ValueException && method.lacksAnObject(frozen, resolver)) {
        // A record refused the null of an object that ended while the call was under way.
        refuse(request);
        return;
      }
    }
    end.accept(
        new Disconnect(
            Disconnect.Cause.RPC_REJECTED,
            "The server rejected the arguments of " + method.qualifiedName() + "."));
  }

  private void invoke(
      ObjectState target, RpcMethod method, @Nullable Object[] arguments, long request) {
    if (request == 0) {
      calls.run(target, method, arguments);
    } else {
      openRequests++;
      outgoing
          .answers()
          .run(target, method, arguments, new OpenRequest(request, target, method), false);
    }
  }

  private void refuse(long request) {
    world.counters().increment(NetCounter.RPCS_REFUSED);
    if (request > 0) {
      fail(request, Reason.DROPPED);
    }
  }

  private void fail(long request, Reason reason) {
    new Answer(request, reason).write(connection.outbox().begin(Op.ANSWER));
  }

  private boolean isOwned(ObjectState target) {
    ActorState actor = Objects.requireNonNull(target.root());
    return actor.owningConnection() == connection && connection.mayHave(target, false);
  }

  private @Nullable Object findForClient(long guid) {
    ObjectState object = world.objects().find(guid);
    if (object == null) {
      return null;
    }
    Level level = Objects.requireNonNull(object.root()).level();
    boolean inLoadedLevel = level != null && connection.hasLoaded(level) && level.contains(guid);
    return inLoadedLevel || connection.mayHave(object, true) ? object.object() : null;
  }

  private boolean isOpen() {
    return connection.handle().isOpen();
  }

  /** A call of this client's that has run, and whose answer it waits for. */
  private final class OpenRequest implements Answers.Asker {
    private final long request;
    private final ObjectState target;
    private final RpcMethod method;

    OpenRequest(long request, ObjectState target, RpcMethod method) {
      this.request = request;
      this.target = target;
      this.method = method;
    }

    @Override
    public void answered(@Nullable Object value) {
      try {
        outgoing.answer(connection, request, target, method, value);
        openRequests--;
      } catch (RuntimeException unfit) {
        world.errors().report(target.object(), method.qualifiedName(), unfit);
        failed(Reason.THREW, unfit);
      }
    }

    @Override
    public void failed(Reason reason, @Nullable Throwable cause) {
      openRequests--;
      fail(request, reason);
    }
  }
}
