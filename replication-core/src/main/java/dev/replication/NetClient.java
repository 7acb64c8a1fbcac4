package dev.replication;

import dev.replication.internal.client.ClientCore;
import dev.replication.internal.client.ClientSettings;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.session.ServerTrust;
import dev.replication.internal.wire.Credentials;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The end that follows a server. Made by {@link NetDriver#client}. A client connects once: to
 * reconnect, make another.
 */
public final class NetClient extends NetDriver {
  private final ClientCore core;
  private @Nullable NetClient successor;

  private NetClient(ClientCore core) {
    super(core);
    this.core = core;
  }

  /** Returns true from the moment this client has its controller until the connection ends. */
  public boolean isConnected() {
    return controller() != null;
  }

  /** Returns the first player's controller, or null while not connected. */
  public @Nullable PlayerController controller() {
    return core.controller();
  }

  /** Returns a snapshot of the controllers of all local players, in the order of arrival. */
  public List<PlayerController> controllers() {
    return core.controllers();
  }

  /** Returns why the connection ended, once it has. */
  public Optional<Disconnect> disconnectReason() {
    return Optional.ofNullable(core.disconnectReason());
  }

  /**
   * Returns the client to tick from now on. That is this one, until it has ended as {@code
   * HANDED_OFF}. Then it is a new one with the same settings and listener, which joins the next
   * match, or ends as {@code HAND_OFF_FAILED}. So a game's loop is:
   *
   * <pre>{@code
   * client.tickFlush();
   * client = client.followHandOff();
   * }</pre>
   */
  public NetClient followHandOff() {
    ClientCore next = core.takeSuccessor();
    if (next != null) {
      successor = new NetClient(next);
    }
    return successor == null ? this : successor;
  }

  /**
   * Returns how this client's types differ from those of a server that {@linkplain
   * NetServer.Builder#acceptOtherVersions accepted it} all the same. It is empty for equal builds,
   * and complete before {@link Listener#loadMap} or {@link Listener#connected} runs.
   */
  public List<TypeDifference> typeDifferences() {
    ServerBuild build = core.world.serverBuild();
    return build == null ? List.of() : build.differences();
  }

  /**
   * Asks for one more player on this connection, for split screen. It logs in like the first, and
   * its controller then appears in {@link #controllers()}, or {@link Listener#localPlayerRefused}
   * runs.
   *
   * @throws IllegalStateException while not connected
   */
  public void addLocalPlayer(Map<String, String> options, byte[] token) {
    core.addLocalPlayer(options, token);
  }

  /** Logs one local player out. When the last one leaves, the connection ends. */
  public void removeLocalPlayer(PlayerController player) {
    core.removeLocalPlayer(player);
  }

  /** Hears what happens to a client. Every method has a default, and runs inside a tick. */
  public interface Listener {
    /** Says that the client has its controller. */
    default void connected(NetClient client) {}

    /**
     * Asks for a map to be loaded, at the join and after each change of map. The stage may finish
     * later, on any thread; keep ticking meanwhile. If it fails, the connection ends.
     */
    default CompletionStage<?> loadMap(NetClient client, String map) {
      return CompletableFuture.completedFuture(null);
    }

    /** Says that a new replica has begun play. */
    default void actorAppeared(NetClient client, Actor actor) {}

    /** Says that a replica which appeared has ended. */
    default void actorLeft(NetClient client, Actor actor, EndPlayReason reason) {}

    /** Says that the server refused a further local player. The connection stays. */
    default void localPlayerRefused(NetClient client, Disconnect why) {}

    /** Says that the connection, or the attempt to make it, has ended. Runs exactly once. */
    default void disconnected(NetClient client, Disconnect why) {}
  }

  /** Sets up a client. Every setting has a default. */
  public static final class Builder {
    private final ClientSettings settings;

    Builder(NetTypes types) {
      settings = new ClientSettings(Objects.requireNonNull(types, "types"), NetException::new);
    }

    /** Adds an option for the server's {@link GameMode}, such as the player's name. */
    public Builder option(String name, String value) {
      Map<String, String> options = new LinkedHashMap<>(settings.credentials.options());
      options.put(
          Objects.requireNonNull(name, "option name"),
          Objects.requireNonNull(value, "option value"));
      settings.credentials =
          new Credentials(options, settings.credentials.token()).checked(settings.limits);
      return this;
    }

    /** Sets a secret for the server's {@link GameMode}. It is sent only to a trusted server. */
    public Builder token(byte[] token) {
      settings.credentials =
          new Credentials(settings.credentials.options(), Objects.requireNonNull(token, "token"))
              .checked(settings.limits);
      return this;
    }

    /**
     * Trusts the server with this {@link NetServer#fingerprint()}, and no server that was not
     * named. Calls add up, so a client can be given a server's next key before the server changes
     * to it.
     */
    public Builder trustServer(String fingerprint) {
      settings.trust = settings.trust.pin(Objects.requireNonNull(fingerprint, "trustServer"));
      return this;
    }

    /** Trusts whoever answers. Traffic is still encrypted, but an impostor would not be noticed. */
    public Builder trustAnyServer() {
      settings.trust = ServerTrust.any();
      return this;
    }

    /** Says how long the server may be silent, while connecting too. Default 15 s. */
    public Builder timeout(Duration timeout) {
      settings.timeoutNanos = Checks.positiveNanos("timeout", timeout);
      return this;
    }

    /** Sets the byte budget towards the server. Default 100,000. */
    public Builder maxBytesPerSecond(int limit) {
      settings.maxBytesPerSecond = Checks.positive("maxBytesPerSecond", limit);
      return this;
    }

    /** Replaces the limits. To allow a larger login, call this before giving options or a token. */
    public Builder limits(NetLimits limits) {
      settings.credentials = settings.credentials.checked(Objects.requireNonNull(limits, "limits"));
      settings.limits = limits;
      return this;
    }

    /** Takes a {@link NetException} for each failure in the game's code. Default: the log. */
    public Builder onError(Consumer<Throwable> handler) {
      settings.onError = Objects.requireNonNull(handler, "onError");
      return this;
    }

    /** Names who hears what happens to the client. */
    public Builder listener(Listener listener) {
      settings.listener = Objects.requireNonNull(listener, "listener");
      return this;
    }

    /**
     * Makes a client, which from now on owns the transport. It returns at once; the join happens as
     * the client is ticked.
     *
     * @throws IllegalStateException if the server is not on this machine and no trust was given
     */
    public NetClient connect(Transport transport) {
      return new NetClient(
          ClientCore.start(settings, Objects.requireNonNull(transport, "transport")));
    }

    /**
     * Makes a client that joins with a ticket, and trusts only the server that it names.
     *
     * <pre>{@code
     * NetDriver.client(types).connect(Ticket.parse(text), UdpTransport::connect);
     * }</pre>
     *
     * @param dialer opens a transport to this ticket's server now, and inside a tick to that of
     *     each hand-off
     * @throws IllegalStateException if a {@link #token} was set, whose place the ticket takes
     */
    public NetClient connect(Ticket ticket, Function<Destination, ? extends Transport> dialer) {
      if (settings.credentials.token().length > 0) {
        throw new IllegalStateException(
            "A client with a ticket sends no token. Put its bytes in the ticket, or in an option.");
      }
      ClientSettings ticketed =
          settings.withTicket(
              Objects.requireNonNull(ticket, "ticket").parts,
              Objects.requireNonNull(dialer, "dialer"));
      return new NetClient(ClientCore.start(ticketed, dialer.apply(ticket.destination())));
    }

    /**
     * Makes a client that plays a recording, which it owns from now on. It gets replicas, callbacks
     * and multicasts as a spectator would, but has no controller and is never {@link
     * NetClient#isConnected()}. Its {@link NetDriver#serverTime()} is the recorded one, and follows
     * seeks. If the file turns out to be damaged, it is disconnected and told where.
     *
     * @throws IllegalStateException if the replay was given to a client before
     */
    public NetClient play(Replay replay) {
      Objects.requireNonNull(replay, "replay").playhead.claim();
      return new NetClient(ClientCore.play(settings, replay.file, replay.playhead));
    }
  }
}
