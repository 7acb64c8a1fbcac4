package dev.replication.internal.session;

/**
 * One match's share of a transport. The endpoint in front of it has checked the cookie of each
 * hello, and forwards the packets of the connection ids that are claimed here.
 */
public interface SharedPort {
  /** Takes a connection id, or returns false if it is in use on the transport. */
  boolean claim(int connectionId);

  /** Gives an id back. */
  void release(int connectionId);
}
