package dev.replication.examples.bench;

/** A replication server under test. The first tick that it sees is the initial sync. */
public interface Peer {
  /** Timed: copies the workload's last tick into the peer's own fields. */
  void setFields();

  /** Timed: works out who sees what, unless the peer does that as it encodes. */
  void interest();

  /** Timed: produces every client's bytes, and returns their total. */
  long encode();

  /** Not timed: lets the clients decode. */
  void deliver();

  /** Not timed: throws if a client differs from the server. */
  void verify();

  /** Not timed: waits for clients that trail the server to catch up, and then checks them. */
  default void verifyAtRest() {
    verify();
  }
}
