package dev.replication.internal.layout;

import dev.replication.NetLimits;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.ValueCodec;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Freezes an argument of a client's call, and rebuilds it as the server will. The server
 * disconnects a client whose arguments it cannot rebuild, so an honest one must find out first.
 */
record Rehearsal(Freezer freezer, Map<Long, Object> mentioned) implements Freezer {

  static @Nullable Object freeze(ValueCodec codec, @Nullable Object argument, Freezer freezer) {
    Rehearsal rehearsal = new Rehearsal(freezer, new HashMap<>());
    Object frozen = codec.freeze(argument, null, rehearsal);
    codec.thaw(codec.resolve(frozen, rehearsal.mentioned::get));
    return frozen;
  }

  @Override
  public NetLimits limits() {
    return freezer.limits();
  }

  @Override
  public boolean isForServerRpc() {
    return true;
  }

  @Override
  public long guidOf(Object object) {
    long guid = freezer.guidOf(object);
    mentioned.put(guid, object);
    return guid;
  }

  @Override
  public void clamped(String member, double value) {
    freezer.clamped(member, value);
  }
}
