package dev.replication.internal.session;

import java.net.SocketAddress;
import java.util.Arrays;

/** A new address of a client that has yet to prove that it receives. */
final class PathProbe {
  private static final int AMPLIFICATION_LIMIT = 3;
  private static final long CHALLENGE_INTERVAL_NANOS = 50_000_000;

  final SocketAddress address;
  final byte[] token;

  private long allowanceBytes;
  private long nextChallengeNanos;

  PathProbe(SocketAddress address, byte[] token, long nowNanos) {
    this.address = address;
    this.token = token;
    this.nextChallengeNanos = nowNanos;
  }

  void received(int bytes) {
    allowanceBytes += (long) AMPLIFICATION_LIMIT * bytes;
  }

  /** Returns whether this much more may be sent to the address, and if so counts it as sent. */
  boolean trySpend(int bytes) {
    if (bytes > allowanceBytes) {
      return false;
    }
    allowanceBytes -= bytes;
    return true;
  }

  /** Returns whether it is time for a challenge, and if so starts the wait for the next. */
  boolean tryChallenge(long nowNanos) {
    if (nowNanos - nextChallengeNanos < 0) {
      return false;
    }
    nextChallengeNanos = nowNanos + CHALLENGE_INTERVAL_NANOS;
    return true;
  }

  boolean isAnsweredBy(SocketAddress from, byte[] response) {
    return address.equals(from) && Arrays.equals(token, 0, token.length, response, 0, token.length);
  }
}
