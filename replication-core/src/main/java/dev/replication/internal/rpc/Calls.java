package dev.replication.internal.rpc;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.WireRpc;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.support.Log;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What both ends do with calls: name them on the wire, run them, and drop them. */
final class Calls {
  private static final Log LOG = new Log(Calls.class);

  private final World world;
  private final Set<RpcMethod> logged = new HashSet<>();

  Calls(World world) {
    this.world = world;
  }

  /** Writes a method and its arguments, or throws and leaves {@code out} as it was. */
  void write(
      BitWriter out,
      WireRpc method,
      @Nullable Object[] arguments,
      Freezer freezer,
      int maxBytes,
      String limitName) {
    int start = out.bitLength();
    try {
      out.writeBits(method.id(), idBits());
      method.writeArguments(out, arguments, freezer);
      int bytes = (out.bitLength() - start) / 8;
      if (bytes > maxBytes) {
        throw new IllegalArgumentException(
            method.qualifiedName()
                + ": the arguments take "
                + bytes
                + " bytes, and the limit is "
                + maxBytes
                + ". Send less in one call, or raise NetLimits."
                + limitName
                + " on both ends.");
      }
    } catch (RuntimeException error) {
      out.truncate(start);
      throw error;
    }
  }

  int idBits() {
    return BitWriter.bitsFor(world.sentRpcCount());
  }

  RpcMethod readMethod(BitReader in) {
    RpcMethod method = world.layouts().rpcById((int) in.readBits(idBits()));
    if (method == null) {
      throw new MalformedDataException("a call names no known method");
    }
    return method;
  }

  /** Runs a method on this end. Always returns true, as the call was not dropped. */
  boolean run(ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    try {
      method.invoke(target.object(), arguments);
    } catch (Throwable error) {
      world.errors().report(target.object(), method.qualifiedName(), error);
    }
    return true;
  }

  /** Counts a dropped call, logs it once per method, and returns false. */
  boolean drop(RpcMethod method, NetCounter counter, String why) {
    world.counters().increment(counter);
    if (logged.add(method)) {
      LOG.warn("{} was dropped: {} Further drops are only counted.", method.qualifiedName(), why);
    }
    return false;
  }

  boolean dropOnEnded(RpcMethod method) {
    return drop(
        method, NetCounter.RPCS_DROPPED, "its object has ended. Check isDestroyed() first.");
  }
}
