package dev.replication;

import dev.replication.internal.driver.DriverStats;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A driver's figures at one moment. Immutable, so any thread may read it.
 *
 * <p>Counts and byte totals only grow. Rates and frame times are <em>recent</em>: they cover the
 * last one to two seconds of the transport's clock, however often the figures are asked for.
 */
public final class NetStats {
  private final DriverStats figures;

  NetStats(DriverStats figures) {
    this.figures = figures;
  }

  /** {@return how often something has happened since the driver started} */
  public long count(NetCounter counter) {
    return figures.counts().get(counter.ordinal());
  }

  /** {@return how many actors are live on this end} */
  public int actorCount() {
    return figures.actorCount();
  }

  /** {@return a server's players' connections in the order of joining, or a client's one} */
  public List<Connection> connections() {
    return figures.connections();
  }

  /** {@return the mean time that recent frames spent in the library; zero on a client} */
  public Duration frameTime() {
    return figures.frames().stages().stream().reduce(Duration.ZERO, Duration::plus);
  }

  /** {@return the mean time that recent frames spent in one stage; zero on a client} */
  public Duration frameTime(Stage stage) {
    return figures.frames().stages().get(stage.ordinal());
  }

  /**
   * Returns the time of the slowest recent frame, which is zero on a client. While a tick hangs, on
   * either end, it is at least as long as that tick has taken so far.
   */
  public Duration longestFrameTime() {
    return figures.frames().longest();
  }

  /**
   * Returns the bytes of state sent for each actor class, costliest first. Its components, spawns
   * and every recipient count; packet headers and the resending of reliable data do not. Bytes are
   * only counted while {@link NetServer#setMeasuresCosts} is on.
   */
  public Map<String, Long> bytesByClass() {
    return figures.costs().classes();
  }

  /**
   * Returns the part of {@link #bytesByClass()} that is due to each field, named as in {@code
   * "Soldier.health"} or {@code "Soldier.location"}, costliest first.
   */
  public Map<String, Long> bytesByField() {
    return figures.costs().fields();
  }

  /**
   * Returns the bytes of each RPC, named as in {@code "Soldier.shoot"}, costliest first: those
   * received for a server RPC, and those queued for all recipients for any other. Bytes are only
   * counted while {@link NetServer#setMeasuresCosts} is on.
   */
  public Map<String, Long> bytesByRpc() {
    return figures.costs().rpcs();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "NetStats[", "]");
    text.add("actors=" + actorCount()).add("connections=" + connections().size());
    if (!frameTime().isZero()) {
      text.add("frame=" + frameTime().toNanos() / 1_000 + "us");
    }
    for (NetCounter counter : NetCounter.values()) {
      if (count(counter) > 0) {
        text.add(counter + "=" + count(counter));
      }
    }
    return text.toString();
  }

  /** The stages of a server's frame, in order. Each includes the game's code that it calls. */
  public enum Stage {
    /** Running tasks, reading packets, logins and the clients' RPCs. */
    DISPATCH,
    /** Finding out which fields changed, and encoding most updates. */
    COMPARE,
    /** Deciding which connection holds which actor. */
    RELEVANCY,
    /** Queueing RPCs, new players and the ends of actors for their recipients. */
    CALLS,
    /** Prioritizing, the rest of encoding, encrypting and handing datagrams to the transports. */
    SEND
  }

  /** One connection's figures. Only the library implements this. */
  public interface Connection {
    /** {@return the other end's address} */
    SocketAddress address();

    /**
     * {@return the {@link NetObject#netGuid()} of the first player's controller, which {@link
     * NetDriver#find} takes; 0 on a client that has none}
     */
    long controllerGuid();

    /** {@return the smoothed round trip} */
    Duration roundTripTime();

    /** {@return the share of recent packets that were lost, from 0 to 1} */
    double loss();

    /** {@return the UDP payload sent so far} */
    long bytesSent();

    /** {@return the UDP payload received so far} */
    long bytesReceived();

    /** {@return the recent rate of {@link #bytesSent()}} */
    double bytesSentPerSecond();

    /** {@return the recent rate of {@link #bytesReceived()}} */
    double bytesReceivedPerSecond();

    /** {@return the byte budget in force, which is lower while the path is congested} */
    int budgetBytesPerSecond();

    /** {@return the sending rate as a share of the budget; a burst can take it past 1} */
    double budgetUse();

    /** {@return the reliable data that is unacknowledged or being reassembled} */
    long heldBytes();

    /** {@return how many actors the client holds; 0 on a client} */
    int heldActors();

    /** {@return how many of them wait for room in the budget; 0 on a client} */
    int pendingActors();

    /** {@return the longest that any of those has been waiting} */
    Duration longestWait();
  }
}
