package dev.replication;

import dev.replication.internal.server.ServerCore;
import dev.replication.internal.server.ServerSettings;
import dev.replication.internal.world.MovementPrecision;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The end that has authority. Made by {@link NetDriver#server}. */
public final class NetServer extends NetDriver {
  private final ServerCore core;

  private NetServer(ServerCore core) {
    super(core);
    this.core = core;
  }

  /** Returns a snapshot of the connections that have a player, in the order of joining. */
  public List<NetConnection> connections() {
    return core.connections();
  }

  /** Does as {@link #close()}, and gives every client this message with {@code CLOSED_BY_PEER}. */
  public void close(String message) {
    core.close(Objects.requireNonNull(message, "message"));
  }

  /** Returns a new transport for a client in this process, such as a listen server's host. */
  public Transport localTransport() {
    return core.localTransport();
  }

  /** Returns the text that clients pass to {@link NetClient.Builder#trustServer}. */
  public String fingerprint() {
    return core.fingerprint();
  }

  /** Returns the name of the current map, which is empty if none was given. */
  public String map() {
    return core.map();
  }

  /**
   * Asks every client to load another map. Connections, controllers and actors stay; {@link
   * GameMode#playerLoadedMap} reports each player that is ready. One that is not ready within the
   * {@link Builder#joinTimeout} is disconnected as {@code TIMED_OUT}.
   */
  public void changeMap(String map) {
    core.changeMap(Objects.requireNonNull(map, "map"));
  }

  /**
   * Records every flush from the next one on, for {@link Replay}. The file gets what a spectator
   * who owns nothing could be sent from anywhere in the world, and the replay conditions apply. So
   * it has no controllers, and no actor that is hidden or only relevant to its owner. It is written
   * on a thread of its own.
   *
   * @param groups the groups whose actors and components are recorded too
   * @throws java.nio.file.FileAlreadyExistsException if the file exists; it is left as it is
   * @throws IOException if the file cannot be made
   */
  public Recording record(Path file, String... groups) throws IOException {
    return new Recording(core.record(Objects.requireNonNull(file, "file"), setOf(groups)));
  }

  /**
   * Like {@link #record(Path, String...)}, into a stream, which the recording closes at its end.
   */
  public Recording record(OutputStream out, String... groups) {
    return new Recording(core.record(Objects.requireNonNull(out, "out"), setOf(groups)));
  }

  private static Set<String> setOf(String[] groups) {
    return Stream.of(groups)
        .map(group -> Objects.requireNonNull(group, "group"))
        .collect(Collectors.toSet());
  }

  /** Says why a client does or does not have an actor, and which of its fields are withheld. */
  public NetExplanation explain(Actor actor, NetConnection connection) {
    return core.explain(actor.actorState(), connection);
  }

  /** Returns whether the game has asked for bytes per class, field and RPC. */
  public boolean measuresCosts() {
    return core.world.costs().isWantedByGame();
  }

  /**
   * Starts or stops counting bytes for {@link NetStats#bytesByClass()}, {@link
   * NetStats#bytesByField()} and {@link NetStats#bytesByRpc()}, from the next flush on. It slows
   * sending somewhat. Default off.
   */
  public void setMeasuresCosts(boolean on) {
    core.world.costs().setWantedByGame(on);
  }

  /** Sets up a server. Every setting has a default. */
  public static final class Builder {
    private final ServerSettings settings;

    Builder(NetTypes types) {
      this(new ServerSettings(Objects.requireNonNull(types, "types"), NetException::new));
    }

    Builder(ServerSettings settings) {
      this.settings = settings;
    }

    /** Sets the rules for joining and leaving. By default everyone gets a plain controller. */
    public Builder gameMode(GameMode gameMode) {
      settings.gameMode = Objects.requireNonNull(gameMode, "gameMode");
      return this;
    }

    /** Names the map that clients load before they get a controller. Default: none. */
    public Builder map(String map) {
      settings.map = Objects.requireNonNull(map, "map");
      return this;
    }

    /** Keeps the server's key in a file, made if missing. By default each run has a new key. */
    public Builder identity(Path file) {
      settings.identity = Objects.requireNonNull(file, "identity");
      return this;
    }

    /**
     * Lets only those join who have a {@link Ticket} for this server, made with one of these keys.
     * {@link LoginRequest#ticket()} tells what it says. By default no ticket is needed or taken.
     */
    public Builder tickets(TicketKeys keys) {
      settings.ticketKeys = Objects.requireNonNull(keys, "tickets").ring;
      return this;
    }

    /** Sets the most connections, joins included. Default 1,024. */
    public Builder maxConnections(int count) {
      settings.maxConnections = Checks.positive("maxConnections", count);
      return this;
    }

    /**
     * Sets the most connections from one host, which is an IPv4 address or an IPv6 /64. By default
     * that is three quarters of {@link #maxConnections} but at least 16, and loopback addresses are
     * exempt.
     */
    public Builder maxConnectionsPerHost(int count) {
      settings.maxConnectionsPerHost = Checks.positive("maxConnectionsPerHost", count);
      return this;
    }

    /** Serves at most this many connections in one flush; they take turns. Default: all. */
    public Builder maxConnectionsPerFlush(int count) {
      settings.maxConnectionsPerFlush = Checks.positive("maxConnectionsPerFlush", count);
      return this;
    }

    /** Sets each connection's byte budget, which counts the whole UDP payload. Default 100,000. */
    public Builder maxBytesPerSecond(int limit) {
      settings.maxBytesPerSecond = Checks.positive("maxBytesPerSecond", limit);
      return this;
    }

    /** Sets the cull distance of actors that set none. Default 15,000. */
    public Builder defaultCullDistance(double distance) {
      if (!(distance >= 0)) {
        throw new IllegalArgumentException(
            "defaultCullDistance must be zero or more, but is " + distance + ".");
      }
      settings.defaultCullDistance = distance;
      return this;
    }

    /** Says how long a client keeps an actor that is merely out of range. Default 1 s. */
    public Builder relevantTimeout(Duration timeout) {
      settings.relevantTimeoutNanos = Checks.nanos("relevantTimeout", timeout);
      return this;
    }

    /** Adds the game's own source of relevant actors, such as rooms or portals. */
    public Builder replicationGraph(ReplicationGraph graph) {
      settings.graph = Objects.requireNonNull(graph, "replicationGraph");
      return this;
    }

    /** Says how long a client may be silent. Default 15 s. */
    public Builder timeout(Duration timeout) {
      settings.timeoutNanos = Checks.positiveNanos("timeout", timeout);
      return this;
    }

    /**
     * Says how long a join may take, {@code preLogin} and the map included, and how long a player
     * may take to load a later map. Default 2 minutes.
     */
    public Builder joinTimeout(Duration timeout) {
      settings.joinTimeoutNanos = Checks.positiveNanos("joinTimeout", timeout);
      return this;
    }

    /** Sets the step in which locations travel, from 1e-12 to 1e12. Default 0.01. */
    public Builder locationPrecision(double step) {
      settings.locationStep = MovementPrecision.checked("locationPrecision", step);
      return this;
    }

    /**
     * Sets the step in which velocities travel, from 1e-12 to 1e12. Default: the step of locations.
     * Locations are predicted from velocities, so a step of more than about ten times theirs saves
     * little.
     */
    public Builder velocityPrecision(double step) {
      settings.velocityStep = MovementPrecision.checked("velocityPrecision", step);
      return this;
    }

    /**
     * Sets the step in which yaw, pitch and roll travel, in degrees from 1e-12 to 1e12. Default
     * 1/64.
     */
    public Builder rotationPrecision(double degrees) {
      settings.rotationStep = MovementPrecision.checked("rotationPrecision", degrees);
      return this;
    }

    /** Replaces the limits. */
    public Builder limits(NetLimits limits) {
      settings.limits = Objects.requireNonNull(limits, "limits");
      return this;
    }

    /**
     * Lets clients join that were built from other replicated classes, where they would be refused
     * with {@code TYPES_DIFFER}. Once {@link GameMode#preLogin} has accepted one, it gets this
     * server's schema and adapts to it, matching everything by name.
     *
     * @see Formerly
     * @see LoginRequest#typesDiffer
     */
    public Builder acceptOtherVersions() {
      settings.acceptsOtherVersions = true;
      return this;
    }

    /**
     * Reports each push field that was written without {@code markDirty()} to the error handler.
     * This compares everything in every flush, so it is for debugging. Default off.
     */
    public Builder checkPushFields(boolean on) {
      settings.checkPushFields = on;
      return this;
    }

    /** Takes a {@link NetException} for each failure in the game's code. Default: the log. */
    public Builder onError(Consumer<Throwable> handler) {
      settings.onError = Objects.requireNonNull(handler, "onError");
      return this;
    }

    /**
     * Starts a server, which from now on owns the transports. With none it is standalone.
     *
     * @throws java.io.UncheckedIOException if the identity file cannot be read or made
     */
    public NetServer listen(Transport... transports) {
      for (Transport transport : Objects.requireNonNull(transports, "transports")) {
        Objects.requireNonNull(transport, "transport");
      }
      return new NetServer(ServerCore.start(settings, List.of(transports)));
    }
  }
}
