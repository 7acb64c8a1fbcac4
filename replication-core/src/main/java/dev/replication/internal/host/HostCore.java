package dev.replication.internal.host;

import dev.replication.MatchHost;
import dev.replication.NetCounter;
import dev.replication.NetServer;
import dev.replication.Transport;
import dev.replication.internal.driver.DriverStats;
import dev.replication.internal.driver.ErrorReporter;
import dev.replication.internal.driver.Transports;
import dev.replication.internal.server.ServerSettings;
import dev.replication.internal.session.ServerEndpoint;
import dev.replication.internal.session.ServerIdentity;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import dev.replication.internal.ticket.TicketCheck;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host's loop. One thread routes datagrams and keeps the list of matches, and runs none of the
 * game's code but its error handler. Other threads see that list through {@link #roster}.
 */
public final class HostCore {
  static final String SHUTTING_DOWN = "The server is shutting down.";

  /** A transport cannot wake its reader, so this is what a packet waits at most, each way. */
  private static final long POLL_NANOS = 1_000_000;

  /** The matches at one moment, with the number and the counts of those that are gone. */
  private record Roster(List<HostedMatch> matches, long goneCount, DriverStats gone) {}

  final HostSettings settings;
  final ServerSettings.Hosted shared;
  final Counters counters = new Counters();

  private final List<SharedTransport> transports = new ArrayList<>();
  private final List<ServerEndpoint> endpoints = new ArrayList<>();
  private final Map<String, HostedMatch> byName = new HashMap<>();
  private final ErrorSink errors;
  private final @Nullable MatchPool pool;
  private final ReentrantLock turn = new ReentrantLock();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final AtomicReference<@Nullable Long> deadlineNanos = new AtomicReference<>();
  private volatile Roster roster = new Roster(List.of(), 0, DriverStats.NONE);
  private volatile long loopedAtNanos = System.nanoTime();

  private HostCore(HostSettings settings, List<Transport> given) {
    this.settings = settings;
    given.forEach(Transports::checkServerSide);
    errors = new ErrorReporter(settings.forMatch(), counters);
    ServerIdentity identity = ServerIdentity.of(settings.identity, given);
    shared =
        new ServerSettings.Hosted(identity, new TicketCheck(settings.keys, identity.fingerprint()));
    for (int i = 0; i < given.size(); i++) {
      SharedTransport transport = new SharedTransport(given.get(i), counters);
      Entrance entrance = new Entrance(this, transport, i);
      transports.add(transport);
      endpoints.add(new ServerEndpoint(transport, i, identity, counters, errors, entrance));
      endpoints.get(i).setRouter(entrance);
    }
    pool = settings.manualTicks ? null : new MatchPool(settings.threads, settings.periodNanos);
  }

  /** Starts a host. If that fails, the transports are closed, as no one else will. */
  public static HostCore start(HostSettings settings, List<Transport> transports) {
    try {
      HostCore host = new HostCore(settings.copy(), transports);
      if (host.pool != null) {
        new Thread(host::loop, "replication-host").start();
      }
      return host;
    } catch (RuntimeException error) {
      transports.forEach(Transport::close);
      throw error;
    }
  }

  private void loop() {
    long frameDueNanos = System.nanoTime();
    while (!isClosed()) {
      turn.lock();
      try {
        if (System.nanoTime() - frameDueNanos >= 0) {
          frameDueNanos = System.nanoTime() + settings.periodNanos;
          beginFrame();
        }
        route();
      } catch (Throwable error) {
        errors.report(null, "The host's loop", error);
      } finally {
        turn.unlock();
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Plays a frame of a host without threads. */
  public void tick() {
    if (pool != null || turn.isHeldByCurrentThread() || !turn.tryLock()) {
      throw new IllegalStateException(
          pool != null
              ? "This host ticks itself. To tick it by hand, build it with manualTicks()."
              : "tick() was called during another tick of this host. Tick from one loop.");
    }
    try {
      if (!isClosed()) {
        route();
        roster.matches.forEach(HostedMatch::tick);
        transports.forEach(transport -> Transports.flush(transport, errors));
        beginFrame();
      }
    } finally {
      turn.unlock();
    }
  }

  private void route() {
    for (int i = 0; i < endpoints.size() && !isClosed(); i++) {
      try {
        endpoints.get(i).receive(nowNanos());
      } catch (RuntimeException error) {
        errors.report(null, "Transport.receive", error);
      }
      Transports.flush(transports.get(i), errors);
    }
    loopedAtNanos = System.nanoTime();
  }

  private void beginFrame() {
    endpoints.forEach(endpoint -> endpoint.tick(nowNanos()));
    for (HostedMatch match : roster.matches) {
      Throwable hang = match.giveUpAfter(settings.hangTimeoutNanos);
      if (hang != null) {
        counters.increment(NetCounter.MATCHES_HUNG);
        errors.report(null, "A match", hang);
      } else if (match.hasFreedName()) {
        byName.remove(match.name, match);
      }
      if (match.isGone()) {
        byName.remove(match.name, match);
        Roster before = roster;
        roster =
            new Roster(
                before.matches.stream().filter(other -> other != match).toList(),
                before.goneCount + 1,
                DriverStats.sum(before.gone, List.of(match.stats())).countsOnly());
      }
    }
    if (pool != null) {
      pool.replaceStalled(roster.matches);
    }
    if (isDraining() && roster.matches.stream().noneMatch(HostedMatch::needsThePort)) {
      transports.forEach(transport -> Transports.flushAndClose(transport, errors));
      if (pool != null) {
        pool.close();
      }
      closed.countDown();
    }
  }

  @Nullable HostedMatch find(String name) {
    return byName.get(name);
  }

  /** Returns the match of a name, or null if there is none and no room for it. */
  @Nullable HostedMatch findOrOpen(String name) {
    HostedMatch match = byName.get(name);
    if (match == null && !isDraining() && load().matches() < settings.maxMatches) {
      match =
          new HostedMatch(name, this, transports.stream().map(each -> each.new Port()).toList());
      byName.put(name, match);
      Roster before = roster;
      roster =
          new Roster(
              Stream.concat(before.matches.stream(), Stream.of(match)).toList(),
              before.goneCount,
              before.gone);
      if (pool != null) {
        pool.run(match);
      }
    }
    return match;
  }

  /** Returns the first transport's time. */
  long nowNanos() {
    return transports.get(0).nowNanos();
  }

  /** Returns whether the matches must end now. */
  boolean isOverdue() {
    Long deadline = deadlineNanos.get();
    return deadline != null && nowNanos() - deadline >= 0;
  }

  /** Returns whether no more matches open. */
  public boolean isDraining() {
    return deadlineNanos.get() != null;
  }

  /** Starts to drain, or brings the end of a drain forward. */
  public void drain(long boundNanos) {
    long wanted = nowNanos() + boundNanos;
    deadlineNanos.updateAndGet(set -> set == null || wanted - set < 0 ? (Long) wanted : set);
  }

  /** Ends everything, and waits for that unless this thread is needed for it. */
  public void close() {
    drain(0);
    if (turn.isHeldByCurrentThread() || (pool != null && pool.ownsThisThread())) {
      return;
    }
    try {
      while (!isClosed()) {
        if (pool == null) {
          closeByHand();
        } else if (!awaitClosed(settings.hangTimeoutNanos) && !isLooping()) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void closeByHand() throws InterruptedException {
    turn.lockInterruptibly();
    try {
      roster.matches.forEach(HostedMatch::tick);
      beginFrame();
    } finally {
      turn.unlock();
    }
  }

  /** Waits for the end, and returns whether it has come. */
  public boolean awaitClosed(long timeoutNanos) throws InterruptedException {
    return closed.await(timeoutNanos, TimeUnit.NANOSECONDS);
  }

  private boolean isClosed() {
    return closed.getCount() == 0;
  }

  private boolean isLooping() {
    return System.nanoTime() - loopedAtNanos < settings.hangTimeoutNanos;
  }

  /** Returns whether the process is worth keeping. */
  public boolean isHealthy() {
    List<HostedMatch> matches = roster.matches;
    long hung = matches.stream().filter(HostedMatch::isHung).count();
    boolean othersPlay =
        pool != null
            && hung < pool.maxThreads()
            && matches.stream().anyMatch(HostedMatch::isRunning);
    return !isClosed() && isLooping() && (hung == 0 || othersPlay);
  }

  /** Returns the key's fingerprint. */
  public String fingerprint() {
    return shared.identity().fingerprint();
  }

  /** Returns the servers of the running matches. */
  public Map<String, NetServer> servers() {
    Map<String, NetServer> servers = new LinkedHashMap<>();
    for (HostedMatch match : roster.matches) {
      NetServer server = match.server();
      if (server != null && match.isRunning()) {
        servers.put(match.name, server);
      }
    }
    return Collections.unmodifiableMap(servers);
  }

  /** Returns how full the host is. */
  public MatchHost.Load load() {
    Roster now = roster;
    List<HostedMatch> running = now.matches.stream().filter(HostedMatch::isRunning).toList();
    return new MatchHost.Load(
        running.size(),
        settings.maxMatches,
        running.stream().mapToInt(match -> match.players).sum(),
        now.goneCount + now.matches.size() - running.size());
  }

  /** Returns the figures of all matches together. */
  public DriverStats stats() {
    Roster now = roster;
    return DriverStats.sum(
        now.gone.plus(counters),
        now.matches.stream()
            .map(match -> match.isRunning() ? match.stats() : match.stats().countsOnly())
            .toList());
  }
}
