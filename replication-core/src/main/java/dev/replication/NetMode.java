package dev.replication;

/** The part that a driver plays. */
public enum NetMode {
  /** A server with no transport. */
  STANDALONE,
  /** A server whose clients are all remote. */
  DEDICATED_SERVER,
  /** A server with a transport and a client in its own process. */
  LISTEN_SERVER,
  /** A client. */
  CLIENT
}
