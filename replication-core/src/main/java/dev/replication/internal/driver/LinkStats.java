package dev.replication.internal.driver;

import dev.replication.NetStats;
import dev.replication.internal.packet.PacketLink;
import java.net.SocketAddress;
import java.time.Duration;

/** One connection's figures at one moment. */
record LinkStats(
    SocketAddress address,
    Duration roundTripTime,
    double loss,
    long bytesSent,
    long bytesReceived,
    int budgetBytesPerSecond,
    long heldBytes,
    int heldActors,
    int pendingActors,
    Duration longestWait)
    implements NetStats.Connection {
  static LinkStats of(
      SocketAddress address,
      PacketLink link,
      int heldActors,
      int pendingActors,
      long longestWaitNanos) {
    return new LinkStats(
        address,
        Duration.ofNanos(link.roundTripNanos()),
        link.lossRatio(),
        link.bytesSent(),
        link.bytesReceived(),
        link.currentBytesPerSecond(),
        link.heldBytes(),
        heldActors,
        pendingActors,
        Duration.ofNanos(longestWaitNanos));
  }
}
