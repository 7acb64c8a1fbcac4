package dev.replication;

/** Whether the server looks for changes in an actor. Clients keep a dormant actor. */
public enum NetDormancy {
  /** Awake, and refuses to sleep until it is set to {@link #AWAKE}. */
  NEVER,
  /** Compared at its update frequency. The default. */
  AWAKE,
  /** Compared only when flushed. */
  DORMANT_ALL,
  /** Dormant for the connections whose viewers all pass {@link Actor#isDormantFor}. */
  DORMANT_PARTIAL,
  /** Dormant, and if it belongs to a level, sends nothing at all until it is first flushed. */
  INITIAL
}
