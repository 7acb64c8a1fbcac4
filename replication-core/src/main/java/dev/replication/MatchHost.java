package dev.replication;

import dev.replication.internal.host.HostCore;
import dev.replication.internal.host.HostSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs many matches behind the same transports. The first valid {@link Ticket} for a match opens
 * it, and it closes when it has been empty for a while. Each has a {@link NetServer} of its own,
 * which a small pool of threads ticks. Every method is safe from any thread.
 *
 * <pre>{@code
 * MatchHost host = MatchHost.builder(types, keys, name -> new Duel()).listen(UdpTransport.bind(7777));
 * }</pre>
 */
public final class MatchHost implements AutoCloseable {
  private final HostCore core;

  private MatchHost(HostCore core) {
    this.core = core;
  }

  /**
   * Starts setting up a host.
   *
   * @param matches makes the match of a name, on one of the pool's threads. It may throw a {@link
   *     LoginRefusedException} for a name that it does not know.
   */
  public static Builder builder(
      NetTypes types, TicketKeys keys, Function<String, ? extends Match> matches) {
    return new Builder(
        new HostSettings(
            Objects.requireNonNull(types, "types"),
            NetException::new,
            Objects.requireNonNull(keys, "keys").ring,
            Objects.requireNonNull(matches, "matches"),
            NetServer.Builder::new));
  }

  /** Returns the fingerprint that tickets must name in their {@link Destination}. */
  public String fingerprint() {
    return core.fingerprint();
  }

  /**
   * Returns a snapshot of the running matches by name, oldest first. From outside a match, reach
   * its server only with {@code execute} and {@code stats}.
   */
  public Map<String, NetServer> matches() {
    return core.servers();
  }

  /** Returns how full the host is. It never waits for a tick. */
  public Load load() {
    return core.load();
  }

  /**
   * Returns the figures of all matches together. Counts include those of closed matches, and the
   * host's own refusals. Frame times are the mean over the matches, and the longest of any. Bytes
   * by class, field and RPC are left to each match's own figures.
   */
  public NetStats stats() {
    return new NetStats(core.stats());
  }

  /**
   * Returns whether the process is worth keeping. It is not once the host is closed, or its loop
   * has stood still for the {@link Builder#hangTimeout}. Matches that hang count against it only
   * when no other is running, or when they hold every thread that it may start.
   */
  public boolean isHealthy() {
    return core.isHealthy();
  }

  /**
   * Opens no more matches, tells each running one through {@link Match#drain}, and returns. The
   * host closes when the last has ended, or else after {@code bound}. Players can still join and
   * reconnect to the running matches.
   */
  public void drain(Duration bound) {
    core.drain(Checks.nanos("bound", bound));
  }

  /** Returns whether the host has stopped opening matches. */
  public boolean isDraining() {
    return core.isDraining();
  }

  /** Waits until the host has closed, for at most {@code timeout}, and returns whether it has. */
  public boolean awaitClosed(Duration timeout) throws InterruptedException {
    return core.awaitClosed(Checks.nanos("timeout", timeout));
  }

  /**
   * Routes what has arrived, and then plays one frame of each match, on the caller's thread.
   *
   * @throws IllegalStateException without {@link Builder#manualTicks()}, or during another tick
   */
  public void tick() {
    core.tick();
  }

  /**
   * Ends every match, and then frees the transports and the threads. It waits for that, unless it
   * is called from a match, but gives up on one that hangs.
   */
  @Override
  public void close() {
    core.close();
  }

  /**
   * How full a host is.
   *
   * @param matches those that are running or opening
   * @param maxMatches the most that it takes
   * @param players the players of all matches
   * @param endedMatches how many have ended since it started
   */
  public record Load(int matches, int maxMatches, int players, long endedMatches) {}

  /** Sets up a host. Every setting has a default. */
  public static final class Builder {
    private final HostSettings settings;

    private Builder(HostSettings settings) {
      this.settings = settings;
    }

    /**
     * Keeps the host's key in a file, made if missing. By default each run has a new key. Never
     * give one file to two processes: a ticket would be good for both.
     */
    public Builder identity(Path file) {
      settings.identity = Objects.requireNonNull(file, "identity");
      return this;
    }

    /** Sets the frames that each match plays in a second. Default 30. */
    public Builder tickRate(int hertz) {
      settings.periodNanos = Math.max(1, 1_000_000_000L / Checks.positive("tickRate", hertz));
      return this;
    }

    /** Sets the most matches. A ticket for one more gets {@code SERVER_FULL}. Default 200. */
    public Builder maxMatches(int count) {
      settings.maxMatches = Checks.positive("maxMatches", count);
      return this;
    }

    /**
     * Sets how many threads tick the matches. Default: one for each core, from two to four. Up to
     * 16 more stand in for those that a match has held for 200 ms.
     */
    public Builder threads(int count) {
      settings.threads = Checks.positive("threads", count);
      return this;
    }

    /** Starts no threads, and leaves the frames to {@link MatchHost#tick()}, as a test needs. */
    public Builder manualTicks() {
      settings.manualTicks = true;
      return this;
    }

    /** Says how long an empty match waits for a player to come or return. Default 10 s. */
    public Builder emptyTimeout(Duration timeout) {
      settings.emptyTimeoutNanos = Checks.nanos("emptyTimeout", timeout);
      return this;
    }

    /**
     * Says how long one frame of a match may take, or its opening. After that the host interrupts
     * its thread and gives it up. Default 10 s.
     */
    public Builder hangTimeout(Duration timeout) {
      settings.hangTimeoutNanos = Checks.positiveNanos("hangTimeout", timeout);
      return this;
    }

    /**
     * Takes a {@link NetException} for each failure in the game's code, from several threads at
     * once. Default: the log.
     */
    public Builder onError(Consumer<Throwable> handler) {
      settings.onError = Objects.requireNonNull(handler, "onError");
      return this;
    }

    /**
     * Starts a host, which from now on owns the transports. It makes one call to each at a time,
     * but reads their clocks from any thread.
     *
     * @throws java.io.UncheckedIOException if the identity file cannot be read or made
     */
    public MatchHost listen(Transport... transports) {
      if (Objects.requireNonNull(transports, "transports").length == 0) {
        throw new IllegalArgumentException(
            "listen needs a transport, such as UdpTransport.bind(port).");
      }
      return new MatchHost(HostCore.start(settings, List.of(transports)));
    }
  }
}
