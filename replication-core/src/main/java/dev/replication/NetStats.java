package dev.replication;

import dev.replication.internal.support.Counters;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** A driver's figures at one moment. Immutable, so it may be handed to another thread. */
public final class NetStats {
  private final long[] counts = new long[NetCounter.values().length];
  private final int actorCount;
  private final List<Connection> connections;

  NetStats(Counters counters, int actorCount, List<Connection> connections) {
    for (NetCounter counter : NetCounter.values()) {
      counts[counter.ordinal()] = counters.get(counter);
    }
    this.actorCount = actorCount;
    this.connections = List.copyOf(connections);
  }

  /** Returns how often something has happened since the driver started. */
  public long count(NetCounter counter) {
    return counts[counter.ordinal()];
  }

  /** Returns how many actors are live on this end. */
  public int actorCount() {
    return actorCount;
  }

  /** Returns a server's players' connections in the order of joining, or a client's one. */
  public List<Connection> connections() {
    return connections;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "NetStats[", "]");
    text.add("actors=" + actorCount).add("connections=" + connections.size());
    for (NetCounter counter : NetCounter.values()) {
      if (count(counter) > 0) {
        text.add(counter + "=" + count(counter));
      }
    }
    return text.toString();
  }

  /** One connection's figures. Only the library implements this. */
  public interface Connection {
    /** Returns the other end's address. */
    SocketAddress address();

    /** Returns the smoothed round trip. */
    Duration roundTripTime();

    /** Returns the share of recent packets that were lost, from 0 to 1. */
    double loss();

    /** Returns the UDP payload sent so far. */
    long bytesSent();

    /** Returns the UDP payload received so far. */
    long bytesReceived();

    /** Returns the byte budget in force, which is lower while the path is congested. */
    int budgetBytesPerSecond();

    /** Returns the reliable data that is unacknowledged or being reassembled. */
    long heldBytes();

    /** Returns how many actors the client holds. 0 on a client. */
    int heldActors();

    /** Returns how many of them wait for room in the budget. 0 on a client. */
    int pendingActors();

    /** Returns the longest that any of those has been waiting. */
    Duration longestWait();
  }
}
