package dev.replication.internal.host;

import dev.replication.Disconnect;
import dev.replication.LoginRefusedException;
import dev.replication.Match;
import dev.replication.NetCounter;
import dev.replication.NetServer;
import dev.replication.Transport;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.driver.DriverStats;
import dev.replication.internal.driver.ErrorReporter;
import dev.replication.internal.server.ServerCore;
import dev.replication.internal.server.ServerSettings;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import dev.replication.internal.support.PeerText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One match, from the ticket that opens it to its end. All of the game's code runs in {@link
 * #tick}, its construction too, so that none of it can hold up the host's own thread.
 */
final class HostedMatch {
  /** How long a client that was answered may take to connect, or one that was not to ask again. */
  private static final long HANDSHAKE_NANOS = 2_000_000_000;

  private static final String FAILED = "The match failed.";

  final String name;
  final List<SharedTransport.Port> ports;

  /** What happened around the server. Its own counters have the rest. */
  final Counters counters = new Counters();

  /** Why it did not open. */
  volatile @Nullable Disconnect refusal;

  volatile int players;

  private final HostCore host;
  private final ServerSettings settings;
  private final ErrorSink errors;
  private volatile @Nullable NetServer server;
  private volatile boolean ended;
  private volatile boolean released;
  private volatile boolean hung;
  private final long openedAtNanos;
  private @Nullable Match match;
  private boolean toldToDrain;
  private long occupiedAtNanos;

  // Guarded by this.
  private long helloAtNanos;
  private boolean closing;
  private @Nullable Thread runner;
  private long tickBeganNanos;

  HostedMatch(String name, HostCore host, List<SharedTransport.Port> ports) {
    this.name = name;
    this.host = host;
    this.ports = ports;
    settings = host.settings.forMatch();
    settings.hosted = host.shared;
    errors = new ErrorReporter(settings, counters);
    occupiedAtNanos = host.nowNanos();
    helloAtNanos = occupiedAtNanos;
    openedAtNanos = occupiedAtNanos;
  }

  /** Plays one frame, and returns whether there will be another. */
  boolean tick() {
    if (!ended) {
      playFrame();
    }
    if (ended && !released) {
      seeOff();
    }
    return !released;
  }

  private void playFrame() {
    setRunner(Thread.currentThread());
    boolean goesOn = false;
    try {
      goesOn = server == null ? open() : play(server);
    } catch (Throwable error) {
      fail(error);
    }
    // Judged between two calls, so that a match is either given up or goes on, and never both.
    if (!setRunner(null) || !goesOn) {
      end();
    }
  }

  /** The game is over, but its last calls, hand-offs and half-made handshakes are not. */
  private void seeOff() {
    NetServer closed = server;
    boolean goesOn = false;
    setRunner(Thread.currentThread());
    try {
      if (closed != null) {
        ServerCore core = (ServerCore) DriverCore.of(closed);
        goesOn = (core.seeOff() || hasRecentHello()) && !hung && !host.isOverdue();
        if (!goesOn) {
          core.stopSeeingOff();
        }
      }
    } catch (Throwable error) {
      errors.report(null, "The end of the match " + PeerText.escape(name), error);
    } finally {
      setRunner(null);
      if (!goesOn) {
        ports.forEach(Transport::close);
        released = true;
      }
    }
  }

  private synchronized boolean hasRecentHello() {
    return host.nowNanos() - helloAtNanos < HANDSHAKE_NANOS;
  }

  /** The hellos that opened it are still being repeated, and must not open it again. */
  private boolean isYoung() {
    return host.nowNanos() - openedAtNanos < HANDSHAKE_NANOS;
  }

  /** Notes a hello, and returns false if it comes too late. The client then repeats it. */
  synchronized boolean expectPlayer() {
    helloAtNanos = host.nowNanos();
    return !closing || isYoung();
  }

  /** Returns the age of the tick that is under way, or zero. */
  synchronized long tickAgeNanos() {
    return runner == null ? 0 : System.nanoTime() - tickBeganNanos;
  }

  /** Cuts the match off if its tick is older than this, and returns where it hangs; else null. */
  synchronized @Nullable Throwable giveUpAfter(long limitNanos) {
    if (hung || runner == null || tickAgeNanos() < limitNanos) {
      return null;
    }
    hung = true;
    Throwable where =
        new IllegalStateException(
            "A frame of the match %s took more than the hangTimeout of %s ms. Do slow work on another thread."
                .formatted(name, limitNanos / 1_000_000));
    where.setStackTrace(runner.getStackTrace());
    ports.forEach(Transport::close);
    runner.interrupt();
    return where;
  }

  boolean isRunning() {
    return !ended && !hung;
  }

  boolean isHung() {
    return hung && !ended;
  }

  /** Returns whether the name is free again. A refusal stays for the hellos that are repeated. */
  boolean hasFreedName() {
    return ended
        && !isYoung()
        && (refusal == null || host.nowNanos() - occupiedAtNanos > HANDSHAKE_NANOS);
  }

  /** Returns whether it plays or sees its players off. */
  boolean needsThePort() {
    return !released && !hung;
  }

  boolean isGone() {
    return released && hasFreedName();
  }

  @Nullable NetServer server() {
    return server;
  }

  DriverStats stats() {
    NetServer running = server;
    return (running == null ? DriverStats.NONE : DriverCore.of(running).stats()).plus(counters);
  }

  private boolean open() {
    Match made = Objects.requireNonNull(host.settings.matches.apply(name), "the match");
    NetServer.Builder builder = host.settings.builders.apply(settings);
    made.configure(builder);
    NetServer opened = builder.gameMode(made).listen(ports.toArray(Transport[]::new));
    match = made;
    try {
      made.begin(opened);
    } catch (Throwable error) {
      opened.close(FAILED);
      throw error;
    }
    server = opened;
    occupiedAtNanos = host.nowNanos();
    return !DriverCore.of(opened).isClosing();
  }

  private boolean play(NetServer running) {
    Match game = Objects.requireNonNull(match);
    ServerCore core = (ServerCore) DriverCore.of(running);
    if (host.isOverdue()) {
      running.close(HostCore.SHUTTING_DOWN);
    }
    running.tickDispatch();
    if (host.isDraining() && !toldToDrain && !core.isClosing()) {
      toldToDrain = true;
      game.drain(running);
    }
    if (!core.isClosing()) {
      game.update(running);
    }
    running.tickFlush();
    players = core.playerCount();
    if (!core.isEmpty()) {
      occupiedAtNanos = host.nowNanos();
      return !core.isClosing();
    }
    return !core.isClosing() && !tryCloseEmpty();
  }

  private synchronized boolean tryCloseEmpty() {
    closing =
        host.nowNanos() - occupiedAtNanos >= host.settings.emptyTimeoutNanos && !hasRecentHello();
    return closing;
  }

  private void fail(Throwable error) {
    if (server == null) {
      occupiedAtNanos = host.nowNanos();
      refusal =
          new Disconnect(
              Disconnect.Cause.LOGIN_REFUSED,
              error instanceof LoginRefusedException
                  ? String.valueOf(error.getMessage())
                  : "The server failed to open the match. Try again later.");
    }
    if (!hung && !(server == null && error instanceof LoginRefusedException)) {
      counters.increment(NetCounter.MATCHES_FAILED);
      errors.report(null, "The match " + PeerText.escape(name), error);
    }
  }

  /** Closing runs the game's code too, so it is watched like a tick. */
  private void end() {
    synchronized (this) {
      closing = true;
    }
    if (hung) {
      Thread.interrupted(); // The host's interrupt was for the frame, and not for saving players.
    }
    setRunner(Thread.currentThread());
    try {
      NetServer running = server;
      if (running != null) {
        running.close(
            hung || counters.get(NetCounter.MATCHES_FAILED) > 0 ? FAILED : "The match has ended.");
      }
      if (match != null) {
        match.end();
      }
    } catch (Throwable error) {
      errors.report(null, "The end of the match " + PeerText.escape(name), error);
    } finally {
      setRunner(null);
      ended = true;
    }
  }

  /** Returns whether the match has not been given up. */
  private synchronized boolean setRunner(@Nullable Thread thread) {
    runner = thread;
    tickBeganNanos = System.nanoTime();
    return !hung;
  }
}
