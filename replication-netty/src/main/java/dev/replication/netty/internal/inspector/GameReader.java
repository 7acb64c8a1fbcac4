package dev.replication.netty.internal.inspector;

import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.replication.NetServer;
import dev.replication.internal.inspection.Inspection;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries the page's questions to the game's thread, and the answers back. */
final class GameReader {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorServer.class);

  /** Bounds what one tick does for the inspector, and what piles up while there is none. */
  private static final int MAX_WAITING = 4;

  private static final int PATIENCE_SECONDS = 2;

  /** Costs are counted until the page's next request is this overdue. */
  private static final int LINGER_MILLIS = 2_000;

  private static final Reply NO_TICK =
      Reply.error(SERVICE_UNAVAILABLE, "The server is not ticking, or is closed.");
  private static final Reply BUSY =
      Reply.error(SERVICE_UNAVAILABLE, "Earlier requests still wait for the server's next tick.");

  private final NetServer server;
  private final Inspection inspection;
  private final EventLoop loop;
  private final Semaphore room = new Semaphore(MAX_WAITING);
  private final String run = UUID.randomUUID().toString();
  private volatile boolean wanted;
  private long restMillis;
  private @Nullable Future<?> lookEnds;

  // These belong to the game's thread.
  private boolean watching;
  private Duration watchingSince = Duration.ZERO;

  GameReader(NetServer server, EventLoop loop) {
    this.server = server;
    this.loop = loop;
    inspection = new Inspection(server);
  }

  /** Answers once, on the inspector's thread, which must be the caller. */
  @SuppressWarnings("FutureReturnValueIgnored") // The last stage only hands the answer over.
  void read(long clientGuid, long actorGuid, Consumer<Reply> answer) {
    if (!room.tryAcquire()) {
      answer.accept(BUSY);
      return;
    }
    keepWatching();
    CompletableFuture<Snapshot> taken = new CompletableFuture<>();
    if (!submit(() -> take(clientGuid, actorGuid, taken))) {
      room.release();
    }
    Future<?> timeout = loop.schedule(() -> answer.accept(NO_TICK), PATIENCE_SECONDS, SECONDS);
    taken.whenCompleteAsync(
        (snapshot, error) -> {
          if (timeout.cancel(false)) {
            answer.accept(error == null ? reply(snapshot) : failure(error));
          }
        },
        loop);
  }

  /** Has the server stop counting costs for us. Safe from any thread. */
  void stopWatching() {
    if (wanted) {
      wanted = false;
      submit(this::followWish);
    }
  }

  private Reply reply(Snapshot snapshot) {
    restMillis = snapshot.restMillis();
    keepWatching();
    return snapshot.toReply(run, inspection.rpcDirections());
  }

  private void keepWatching() {
    wanted = true;
    if (lookEnds != null) {
      lookEnds.cancel(false);
    }
    lookEnds = loop.schedule(this::stopWatching, restMillis + LINGER_MILLIS, MILLISECONDS);
  }

  private void take(long clientGuid, long actorGuid, CompletableFuture<Snapshot> taken) {
    try {
      followWish();
      taken.complete(new Snapshot(server, inspection, watchingSince, clientGuid, actorGuid));
    } catch (RuntimeException error) {
      taken.completeExceptionally(error);
    } finally {
      room.release();
    }
  }

  private void followWish() {
    if (watching != wanted) {
      watching = !watching;
      watchingSince = server.serverTime();
      inspection.watchCosts(watching);
    }
  }

  private boolean submit(Runnable task) {
    try {
      server.execute(task);
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  private static Reply failure(Throwable error) {
    LOG.debug("The inspector could not read the game.", error);
    return Reply.error(INTERNAL_SERVER_ERROR, "Reading the game failed: " + error);
  }
}
