package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.HandOffFailedException;
import dev.replication.NetCounter;
import dev.replication.Ticket;
import dev.replication.internal.driver.Parting;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.wire.ToClient;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The last part of a connection whose player is sent elsewhere. The player is logged out first, and
 * only then gets the ticket, so no order of events puts them in two matches. The connection stays
 * to hear the outcome, which is the cause of the client's goodbye.
 */
final class HandOff {
  static final Disconnect BEGUN =
      new Disconnect(Cause.HANDED_OFF, "The player was handed off to another match.");

  final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();

  /** The client's goodbye, or else why none will come. */
  @Nullable Disconnect answer;

  private final ClientConnection link;
  private final Ticket ticket;
  private boolean sent;

  HandOff(ClientConnection link, Ticket ticket) {
    this.link = link;
    this.ticket = ticket;
  }

  /** Sends the ticket when it is due, and returns whether there is no more to wait for. */
  boolean advance(long nowNanos, long silenceNanos, long joinTimeoutNanos) {
    long waitedNanos = nowNanos - link.partingSinceNanos;
    // The client runs nothing after the ticket, so it follows the calls made before.
    if (!sent && answer == null && (link.hasAllCalls() || waitedNanos >= Parting.MAX_NANOS)) {
      sent = true;
      new ToClient.HandOff(ticket.text()).sendBy(link.outbox());
      link.outbox().flush();
    }
    if (answer == null && nowNanos - link.link().lastHeardNanos() > silenceNanos) {
      answer = new Disconnect(Cause.TIMED_OUT, "The client fell silent, and may have arrived.");
    } else if (answer == null && waitedNanos > joinTimeoutNanos) {
      answer =
          new Disconnect(
              Cause.TIMED_OUT, "The client took longer than the joinTimeout, and may yet arrive.");
    }
    return answer != null;
  }

  /** Says goodbye, and tells the game. */
  void finish(ServerCore server) {
    Disconnect why =
        answer != null
            ? answer
            : new Disconnect(
                Cause.CLOSED, "The server stopped waiting. The client may yet arrive.");
    link.closeLink(new Disconnect(Cause.HAND_OFF_FAILED, why.message()));
    if (why.cause() == Cause.HANDED_OFF) {
      outcome.complete(null);
    } else {
      server.world.counters().increment(NetCounter.HAND_OFFS_FAILED);
      outcome.completeExceptionally(new HandOffFailedException(PeerText.escape(why.message())));
    }
  }
}
