package dev.replication.internal.host;

import dev.replication.Match;
import dev.replication.NetException;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.internal.server.ServerSettings;
import dev.replication.internal.ticket.Keyring;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a host's builder collects; each field is documented there. */
public final class HostSettings implements Cloneable {
  /** Enough for the largest actor and its next version. */
  private static final long LEAST_MATCH_BYTES = 16 << 20;

  /** The key's file. */
  public @Nullable Path identity;

  /** The length of a frame. */
  public long periodNanos = 1_000_000_000L / 30;

  /** The most matches. */
  public int maxMatches = 200;

  /** The size of the pool. */
  public int threads = Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));

  /** Whether the game ticks the host. */
  public boolean manualTicks;

  /** How long an empty match stays. */
  public long emptyTimeoutNanos = Duration.ofSeconds(10).toNanos();

  /** How long a frame may take. */
  public long hangTimeoutNanos = Duration.ofSeconds(10).toNanos();

  /** The error handler, or null for the log. */
  public @Nullable Consumer<Throwable> onError;

  final Keyring keys;
  final Function<String, ? extends Match> matches;
  final Function<ServerSettings, NetServer.Builder> builders;
  private final NetTypes types;
  private final BiFunction<String, Throwable, NetException> exceptions;

  /** Makes the defaults. */
  public HostSettings(
      NetTypes types,
      BiFunction<String, Throwable, NetException> exceptions,
      Keyring keys,
      Function<String, ? extends Match> matches,
      Function<ServerSettings, NetServer.Builder> builders) {
    this.types = types;
    this.exceptions = exceptions;
    this.keys = keys;
    this.matches = matches;
    this.builders = builders;
  }

  /** Returns a copy that later calls to the builder leave alone. */
  HostSettings copy() {
    try {
      return (HostSettings) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Returns what a match starts from. It gets a share of the heap that a lone server may take. */
  ServerSettings forMatch() {
    ServerSettings server = new ServerSettings(types, exceptions);
    server.onError = onError;
    long share = server.limits.maxServerBytes() / maxMatches;
    server.limits = server.limits.withMaxServerBytes(Math.max(LEAST_MATCH_BYTES, share));
    return server;
  }
}
