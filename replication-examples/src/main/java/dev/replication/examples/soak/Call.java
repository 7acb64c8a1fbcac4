package dev.replication.examples.soak;

import java.util.HashSet;
import java.util.Set;

/** One RPC, with what the model expects of it. Serials rise in the order of calling. */
final class Call {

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

  Call(int serial, boolean reliable, long aboutGuid) {
    this.serial = serial;
    this.reliable = reliable;
    this.aboutGuid = aboutGuid;
  }
}
