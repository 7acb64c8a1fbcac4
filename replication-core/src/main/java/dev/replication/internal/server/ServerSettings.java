package dev.replication.internal.server;

import dev.replication.GameMode;
import dev.replication.NetException;
import dev.replication.NetTypes;
import dev.replication.ReplicationGraph;
import dev.replication.internal.driver.DriverSettings;
import dev.replication.internal.session.ServerIdentity;
import dev.replication.internal.ticket.Keyring;
import dev.replication.internal.ticket.TicketCheck;
import dev.replication.internal.world.MovementPrecision;
import dev.replication.internal.world.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a server's builder collects; each field is documented there. */
public final class ServerSettings extends DriverSettings {
  /** A host's key, and its check of tickets. */
  public record Hosted(ServerIdentity identity, TicketCheck tickets) {}

  /** The rules for joining. */
  public GameMode gameMode = new GameMode() {};

  /** The first map. */
  public String map = "";

  /** The key's file. */
  public @Nullable Path identity;

  /** The keys of the tickets that players need, or null if they need none. */
  public @Nullable Keyring ticketKeys;

  /** What a match shares with the others of its host, or null for a server of its own. */
  public @Nullable Hosted hosted;

  /** The most connections. */
  public int maxConnections = 1_024;

  /** The most connections from one host, or null for the default. */
  public @Nullable Integer maxConnectionsPerHost;

  /** The most connections served in one flush. */
  public int maxConnectionsPerFlush = Integer.MAX_VALUE;

  /** The cull distance of actors that set none. */
  public double defaultCullDistance = World.DEFAULT_CULL_DISTANCE;

  /** How long an actor that is out of range stays. */
  public long relevantTimeoutNanos = Duration.ofSeconds(1).toNanos();

  /** How long a join may take. */
  public long joinTimeoutNanos = Duration.ofMinutes(2).toNanos();

  /** The step of locations. */
  public double locationStep = MovementPrecision.DEFAULT_LENGTH;

  /** The step of velocities, or null for that of locations. */
  public @Nullable Double velocityStep;

  /** The step of angles. */
  public double rotationStep = MovementPrecision.DEFAULT_DEGREES;

  /** The game's own source of relevant actors. */
  public @Nullable ReplicationGraph graph;

  /** Whether clients with other types may join. */
  public boolean acceptsOtherVersions;

  /** Whether to look for unmarked writes. */
  public boolean checkPushFields;

  /** Makes the defaults. */
  public ServerSettings(NetTypes types, BiFunction<String, Throwable, NetException> exceptions) {
    super(types, exceptions);
  }

  MovementPrecision precision() {
    return MovementPrecision.of(
        locationStep, Objects.requireNonNullElse(velocityStep, locationStep), rotationStep);
  }
}
