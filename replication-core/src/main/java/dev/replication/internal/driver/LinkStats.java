package dev.replication.internal.driver;

import dev.replication.NetStats;
import java.net.SocketAddress;
import java.time.Duration;

/** One connection's figures at one moment. */
record LinkStats(
    SocketAddress address,
    long controllerGuid,
    Duration roundTripTime,
    double loss,
    long bytesSent,
    long bytesReceived,
    double bytesSentPerSecond,
    double bytesReceivedPerSecond,
    int budgetBytesPerSecond,
    long heldBytes,
    int heldActors,
    int pendingActors,
    Duration longestWait)
    implements NetStats.Connection {
  @Override
  public double budgetUse() {
    return bytesSentPerSecond / budgetBytesPerSecond;
  }
}
