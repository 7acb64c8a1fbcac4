package dev.replication.internal.layout;

/** Which way an RPC travels. */
public enum RpcKind {
  /** From the owning client to the server. */
  SERVER,
  /** From the server to the owning client. */
  CLIENT,
  /** From the server to every client that has the object. */
  MULTICAST
}
