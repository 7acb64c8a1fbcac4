package dev.replication.internal.layout;

/** Which way an RPC travels. The order is that of the schema's bytes. */
public enum RpcKind {
  /** From the owning client to the server. */
  SERVER,
  /** From the server to the owning client. */
  CLIENT,
  /** From the server to every client that has the object. */
  MULTICAST
}
