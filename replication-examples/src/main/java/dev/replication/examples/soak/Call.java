package dev.replication.examples.soak;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One RPC, with what the model expects of it. Serials rise in the order of calling. */
final class Call {
  /** Whether a reliable call on a component must run even if the component is then removed. */
  static final boolean RUNS_BEFORE_ITS_COMPONENT_ENDS = false;

  final int serial;
  final boolean reliable;
  final long aboutGuid;

  /** The seats at which, or for a call to the server on whose behalf, it has yet to run at most. */
  final Set<Integer> allowed = new HashSet<>();

  /** The seats at which its argument must not be null. */
  final Set<Integer> owedArgument = new HashSet<>();

  /** The state of its target may not be older than this. */
  long earliestFlush;

  boolean toServer;

  /** The server's component that it was called on, if any. */
  @Nullable Part part;

  Call(int serial, boolean reliable, @Nullable Thing about) {
    this.serial = serial;
    this.reliable = reliable;
    aboutGuid = Snapshot.guidOf(about);
  }

  boolean mayBeSkipped() {
    return !RUNS_BEFORE_ITS_COMPONENT_ENDS && part != null && part.removed;
  }
}
