package dev.replication.internal.driver;

import dev.replication.NetStats;
import dev.replication.internal.packet.PacketLink;
import java.net.SocketAddress;
import java.time.Duration;

/**
 * Turns a link's totals into rates. It marks the totals once a second and measures from the mark
 * before last, so a rate never rests on a sliver of time.
 */
public final class LinkMeter {
  /** How often the totals are marked. */
  public static final long WINDOW_NANOS = 1_000_000_000;

  private static final class Mark {
    long nanos;
    long sent;
    long received;
  }

  private final PacketLink link;
  private Mark older = new Mark();
  private Mark newer = new Mark();

  /** Starts measuring a link. */
  public LinkMeter(PacketLink link, long nowNanos) {
    this.link = link;
    older.nanos = nowNanos;
    newer.nanos = nowNanos;
  }

  /** Call after sending. */
  public void advance(long nowNanos) {
    if (nowNanos - newer.nanos >= WINDOW_NANOS) {
      Mark reused = older;
      older = newer;
      newer = reused;
      newer.nanos = nowNanos;
      newer.sent = link.bytesSent();
      newer.received = link.bytesReceived();
    }
  }

  /** Returns the link's figures. */
  public NetStats.Connection stats(
      SocketAddress address,
      long controllerGuid,
      long nowNanos,
      long heldBytes,
      int heldActors,
      int pendingActors,
      long waitNanos) {
    double perSecond = nowNanos == older.nanos ? 0 : 1e9 / (nowNanos - older.nanos);
    return new LinkStats(
        address,
        controllerGuid,
        Duration.ofNanos(link.roundTripNanos()),
        link.lossRatio(),
        link.bytesSent(),
        link.bytesReceived(),
        (link.bytesSent() - older.sent) * perSecond,
        (link.bytesReceived() - older.received) * perSecond,
        link.currentBytesPerSecond(),
        heldBytes,
        heldActors,
        pendingActors,
        Duration.ofNanos(waitNanos));
  }
}
