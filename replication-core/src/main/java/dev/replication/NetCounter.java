package dev.replication;

/** Everything that a driver drops, refuses or puts off. Later releases may add more. */
public enum NetCounter {
  /** Datagrams too short, too long or of no known kind. */
  MALFORMED_DATAGRAMS,
  /** Datagrams for a connection that does not exist. */
  UNKNOWN_CONNECTION_DATAGRAMS,
  /** Packets that failed authentication. */
  FORGED_PACKETS,
  /** Packets seen before, or too old to tell. */
  REPLAYED_PACKETS,
  /** Handshakes put off or given up to bound their cost. */
  HANDSHAKES_DROPPED,
  /** Packets held back from an address that has yet to prove that it receives. */
  UNVALIDATED_ADDRESS_DROPS,
  /** Clients that moved to another address. */
  ADDRESS_CHANGES,
  /** Packets that were never acknowledged. */
  PACKETS_LOST,
  /** Packets that arrived too late to be understood; their content is sent again. */
  STALE_PACKETS,
  /** Actor updates that had to wait for a later flush because the budget was spent. */
  UPDATES_DEFERRED,
  /** Quantized values that were out of range. */
  VALUES_CLAMPED,
  /** RPCs dropped at the call, because there was nowhere for them to run. */
  RPCS_DROPPED,
  /** RPCs from a client for an object that is gone or is not its own. */
  RPCS_REFUSED,
  /** Unreliable RPCs from a client beyond its rate limit. */
  RPCS_RATE_LIMITED,
  /** Unreliable multicasts beyond the limit for one update. */
  MULTICASTS_THROTTLED,
  /** Unreliable RPCs dropped for lack of budget, or because the state they needed was lost. */
  UNRELIABLE_RPCS_DROPPED,
  /** Inputs of a {@link Prediction} that were lost, made no sense or ran ahead of real time. */
  INPUTS_DROPPED,
  /** Joins refused because the server was full, or too many were joining. */
  JOINS_REFUSED,
  /** Joins refused because their host had as many connections as one may. */
  JOINS_REFUSED_FOR_HOST,
  /** Joins refused because the client's types differ. */
  JOINS_REFUSED_FOR_TYPES,
  /** Joins refused because the client speaks another version of the protocol. */
  JOINS_REFUSED_FOR_VERSION,
  /**
   * Joins that {@code preLogin} or {@code login} refused or failed, or whose login was too large.
   */
  JOINS_REFUSED_AT_LOGIN,
  /** Connections ended for passing a limit. */
  LIMIT_DISCONNECTS,
  /** Connections ended for sending nonsense. */
  PROTOCOL_ERRORS,
  /** Errors handed to the error handler. */
  ERRORS_REPORTED,
  /** Joins refused because their ticket was missing, forged or altered. */
  TICKETS_INVALID,
  /** Joins refused because their ticket had expired. */
  TICKETS_EXPIRED,
  /** Joins refused because their ticket was for another server. */
  TICKETS_FOREIGN,
  /** Joins refused because their ticket was in use or spent. */
  TICKETS_USED,
  /** Hand-offs whose client did not say that it had arrived. */
  HAND_OFFS_FAILED,
  /** Matches of a {@link MatchHost} that ended, or never opened, because their code threw. */
  MATCHES_FAILED,
  /** Matches that a {@link MatchHost} gave up because a tick did not end. */
  MATCHES_HUNG,
  /** Frames of a {@link MatchHost}'s matches that ended after the next was due. */
  MATCH_FRAMES_LATE,
  /** Datagrams that a {@link MatchHost} dropped because too many waited for their match. */
  MATCH_DATAGRAMS_DROPPED
}
