package dev.replication.internal.rpc;

import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.world.ObjectState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notes the objects that a call's arguments refer to, as they are frozen. */
final class MentionRecorder implements Freezer {
  private final Freezer freezer;
  private final Set<ObjectState> mentioned = new LinkedHashSet<>(4);

  MentionRecorder(Freezer freezer) {
    this.freezer = freezer;
  }

  void start() {
    mentioned.clear();
  }

  List<ObjectState> finish() {
    return mentioned.isEmpty() ? List.of() : List.copyOf(mentioned);
  }

  @Override
  public NetLimits limits() {
    return freezer.limits();
  }

  @Override
  public long guidOf(Object object) {
    ObjectState state = ObjectState.behind((NetObject) object);
    // An object that ended before the call may still have a replica until the flush.
    long guid = state.takesCalls() ? freezer.guidOf(object) : 0;
    if (guid != 0) {
      mentioned.add(state);
    }
    return guid;
  }

  @Override
  public void clamped(String member, double value) {
    freezer.clamped(member, value);
  }
}
