package dev.replication.internal.world;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.packet.SharedBits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call that the server has made, encoded once for all its recipients.
 *
 * @param mentioned the objects that its arguments refer to
 * @param argumentsAt the bit at which the arguments start
 * @param asker the one recipient, if this is the answer to its call of the method
 */
public record OutgoingCall(
    ObjectState target,
    RpcMethod method,
    List<ObjectState> mentioned,
    SharedBits bits,
    int argumentsAt,
    @Nullable Connection asker) {

  /** Returns the actor that the target is or is part of. */
  public ActorState actor() {
    return Objects.requireNonNull(target.root());
  }

  /** Reads back the arguments, frozen, as they were at the call. */
  public @Nullable Object[] arguments(NetLimits limits) {
    BitReader in = new BitReader(bits.array());
    in.skipBits(argumentsAt);
    return method.readArguments(in, limits);
  }
}
