package dev.replication.internal.rpc;

import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.state.ObjectState;
import org.jspecify.annotations.Nullable;

/** The holdings of a recording, which keep calls as values rather than as bits for the wire. */
public interface CallRecorder {
  /** Takes a multicast on a held actor or one of its components, with frozen arguments. */
  void record(ObjectState target, RpcMethod method, @Nullable Object[] arguments);
}
