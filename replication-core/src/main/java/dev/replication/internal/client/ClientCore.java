package dev.replication.internal.client;

import dev.replication.Destination;
import dev.replication.Disconnect;
import dev.replication.EndPlayReason;
import dev.replication.NetClient;
import dev.replication.NetCounter;
import dev.replication.NetMode;
import dev.replication.NetObject;
import dev.replication.NetStats;
import dev.replication.PlayerController;
import dev.replication.Transport;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.driver.DriverStats;
import dev.replication.internal.driver.Parting;
import dev.replication.internal.driver.Transports;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.receive.Inbox;
import dev.replication.internal.receive.Mirrors;
import dev.replication.internal.receive.PayloadReader;
import dev.replication.internal.receive.ReceivedState;
import dev.replication.internal.receive.ReplicaFeed;
import dev.replication.internal.receive.ReplicaTable;
import dev.replication.internal.replay.Playback;
import dev.replication.internal.replay.Playhead;
import dev.replication.internal.replay.ReplayFile;
import dev.replication.internal.rpc.ClientCalls;
import dev.replication.internal.session.ClientEndpoint;
import dev.replication.internal.session.Session;
import dev.replication.internal.smooth.SmoothPlay;
import dev.replication.internal.ticket.TicketParts;
import dev.replication.internal.wire.Credentials;
import dev.replication.internal.wire.ToClient;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import java.net.SocketAddress;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The client's frame. */
public final class ClientCore extends DriverCore {
  private final ClientSettings settings;
  private final Transport transport;
  private final SocketAddress serverAddress;
  private final ClientEndpoint endpoint;
  private final PacketLink.Settings linkSettings;
  private final Credentials credentials;
  private final NetClient.Listener listener;
  private final LocalPlayers players;
  final Mirrors mirrors;
  private final ClientLevels levels;
  final ClientCalls calls;
  private final ReplicaTable replicas;
  final PayloadReader payloads;
  final Inbox inbox;
  final ServerClock clock = new ServerClock();
  private @Nullable ServerConnection server;
  private @Nullable Playback playback;

  /** Where the player was handed off from, until that has been told the outcome. */
  private @Nullable FormerConnection former;

  /** The client that goes on after a hand-off, until the game takes it. */
  private @Nullable ClientCore successor;

  private @Nullable Long firstTickNanos;
  private long nowNanos;

  /** Why the connection is over; what arrived before that still runs, unless it was given up. */
  private @Nullable Disconnect ending;

  private boolean givenUp;
  private @Nullable Disconnect disconnectReason;

  private ClientCore(ClientSettings settings, Transport transport) {
    super(settings, false);
    this.settings = settings;
    this.transport = transport;
    serverAddress =
        transport
            .serverAddress()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "connect was given a server's transport. Pass a client's, such as UdpTransport.connect(host, port)."));
    settings.trust.check(serverAddress);
    // The server limits state by an estimate, so the wire may be somewhat larger.
    linkSettings = settings.link(3L * settings.limits.maxStateBytes() + (1 << 20));
    credentials = settings.credentials;
    listener = settings.listener;
    players = new LocalPlayers(this, listener);
    mirrors = new Mirrors(world, players::begun, players::settled);
    levels = new ClientLevels(world, mirrors, this::send);
    calls = new ClientCalls(world, mirrors.resolver());
    replicas = new ReplicaTable(world, mirrors, levels, this::lacksController);
    payloads = new PayloadReader(world, replicas, calls);
    ClientControls controls = new ClientControls(this, listener, levels, clock);
    inbox =
        new Inbox(
            mirrors,
            replicas,
            calls,
            in -> controls.run(ToClient.read(in), lastHeardNanos()),
            calls.requests()::read);
    endpoint =
        new ClientEndpoint(
            transport, settings.trust, world.counters(), world.errors(), new Handshake());
    endpoint.show(settings.pass);
    world.setListener(players);
  }

  /** Starts a client. If that fails, the transport is closed, as no one else will. */
  public static ClientCore start(ClientSettings settings, Transport transport) {
    try {
      return new ClientCore(settings, transport);
    } catch (RuntimeException error) {
      transport.close();
      throw error;
    }
  }

  /** Starts a client that follows a file in the place of a server. */
  public static ClientCore play(ClientSettings settings, ReplayFile file, Playhead playhead) {
    ClientCore client = start(settings, new ReplayTransport(file));
    ReplicaFeed feed = new ReplicaFeed(client.world, client.mirrors);
    MapLoader maps = new MapLoader(client, client.listener);
    client.playback =
        new Playback(client.world, feed, file, playhead, maps::load, client.players::retireEnded);
    return client;
  }

  @Override
  protected SmoothPlay startSmoothPlay() {
    ReceivedState received = new ReceivedState(mirrors, payloads);
    if (playback != null) {
      SmoothPlay play = new SmoothPlay(world, playback::drawnTimeNanos, received);
      play.setEndNanos(playback.endNanos());
      playback.feed().setObserver(play::played);
      return play;
    }
    SmoothPlay play = new SmoothPlay(world, transport::nowNanos, received);
    play.setDisconnect(this::giveUp);
    replicas.setObserver(play);
    mirrors.setAfterApply(play::afterApply);
    calls.setPrediction(play::beforeReliableCall, play::isResimulating);
    clock.setListener(play);
    return play;
  }

  @Override
  protected void dispatch() {
    runTasks();
    if (disconnectReason == null) {
      if (playback != null) {
        playback.run(transport.nowNanos()).ifPresent(this::end);
      }
      if (smoothPlay != null) {
        smoothPlay.beforeDispatch();
      }
      if (playback == null) {
        nowNanos = transport.nowNanos();
        endpoint.receive(nowNanos);
        runWhatArrived();
      }
      if (smoothPlay != null) {
        smoothPlay.afterDispatch();
      }
      if (playback == null) {
        judgeSilence();
      }
      finishIfEnded();
    }
    players.retireEnded();
  }

  @Override
  protected void flush() {
    if (disconnectReason != null || playback != null) {
      return;
    }
    nowNanos = transport.nowNanos();
    endpoint.tick(nowNanos);
    if (smoothPlay != null) {
      smoothPlay.beforeFlush();
    }
    sendPending();
    if (server != null) {
      server.meter.advance(nowNanos);
    }
    Transports.flush(transport, world.errors());
    if (former != null) {
      former.keepAlive();
    }
    finishIfEnded();
  }

  @Override
  protected void shutDown(@Nullable String message) {
    try {
      boolean wasOpen = ending == null;
      end(new Disconnect(Disconnect.Cause.CLOSED, "The client was closed."));
      if (wasOpen && server != null) {
        nowNanos = transport.nowNanos();
        sendPending();
        awaitLastCalls(server);
      }
      finishIfEnded();
      if (successor != null) {
        successor.discard();
        successor = null;
      }
    } finally {
      world.close();
    }
  }

  private void awaitLastCalls(ServerConnection parting) {
    if (parting.outbox.isDelivered()) {
      return;
    }
    parting.deaf = true;
    long sinceNanos = nowNanos;
    Parting.block(
        transport::nowNanos,
        world.errors(),
        () -> {
          nowNanos = transport.nowNanos();
          endpoint.receive(nowNanos);
          sendPending();
          Transports.flush(transport, world.errors());
          return parting.outbox.isDelivered()
              || parting.linkEnded
              || !Parting.isAnswering(parting.link, sinceNanos, nowNanos);
        });
  }

  private void runWhatArrived() {
    try {
      mirrors.settle();
      payloads.runCalls();
      inbox.run(() -> givenUp);
    } catch (MalformedDataException error) {
      world.counters().increment(NetCounter.PROTOCOL_ERRORS);
      giveUp(
          new Disconnect(
              Disconnect.Cause.PROTOCOL_ERROR,
              "A message made no sense: " + error.getMessage() + "."));
    }
  }

  private long lastHeardNanos() {
    return server == null ? nowNanos : server.link.lastHeardNanos();
  }

  private void judgeSilence() {
    if (firstTickNanos == null) {
      firstTickNanos = nowNanos;
    }
    long lastHeardNanos = server == null ? firstTickNanos : server.link.lastHeardNanos();
    if (nowNanos - lastHeardNanos > linkSettings.timeoutNanos()) {
      String advice =
          server == null ? " Check the address, and that the server runs and is ticked." : "";
      end(
          new Disconnect(
              Disconnect.Cause.TIMED_OUT,
              "The client heard nothing from "
                  + serverAddress
                  + " for "
                  + linkSettings.timeoutNanos() / 1_000_000
                  + " ms."
                  + advice));
    }
  }

  private void sendPending() {
    if (server != null) {
      server.outbox.flush();
      calls.flush(server.link, server.link.startFlush(nowNanos));
      server.link.endFlush();
    }
  }

  private void finishIfEnded() {
    reportArrival();
    Disconnect why = ending;
    if (why == null || disconnectReason != null) {
      return;
    }
    disconnectReason = why;
    calls.setOutbox(null);
    if (successor == null) {
      if (server != null) {
        server.link.close(asThePeerSeesIt(why));
      }
      Transports.flushAndClose(transport, world.errors());
    }
    for (ActorState actor : world.objects().snapshot()) {
      if (actor.isProxy()) {
        Lifecycle.end(actor, EndPlayReason.DISCONNECTED);
      }
    }
    calls.requests().failAll();
    guard("NetClient.Listener.disconnected", () -> listener.disconnected(handle(), why));
  }

  /** Tells the server that handed this player off how it went, as soon as that is known. */
  private void reportArrival() {
    if (former == null) {
      return;
    }
    if (players.hasConnected() || successor != null) {
      former.close(new Disconnect(Disconnect.Cause.HANDED_OFF, ""));
      former = null;
    } else if (ending != null) {
      Disconnect failure = handOffFailed(ending.cause() + ": " + ending.message());
      former.close(failure);
      former = null;
      ending = ending.cause() == Disconnect.Cause.CLOSED ? ending : failure;
    }
  }

  /** Ends this client, and leaves its connection to a new one that joins with the ticket. */
  void handOff(String ticketText) {
    Function<Destination, ? extends Transport> dialer = settings.dialer;
    if (dialer == null || server == null) {
      throw new MalformedDataException("a client without a ticket was handed off");
    }
    givenUp = true;
    // The ticket is good even if the server's goodbye came with it, so this replaces that ending.
    try {
      TicketParts ticket = TicketParts.parse(ticketText);
      successor = start(settings.withTicket(ticket, dialer), dialer.apply(ticket.destination()));
      successor.former = new FormerConnection(transport, endpoint, server, world.errors());
      server.deaf = true;
      ending =
          new Disconnect(
              Disconnect.Cause.HANDED_OFF,
              "The player is off to another match. Go on with followHandOff().");
    } catch (RuntimeException error) {
      ending = handOffFailed(error.toString());
    }
  }

  /** Frees a successor that the game never took, and whose listener so has nothing to hear. */
  private void discard() {
    end(new Disconnect(Disconnect.Cause.CLOSED, "The client was closed before followHandOff()."));
    reportArrival();
    Transports.flushAndClose(transport, world.errors());
  }

  private static Disconnect handOffFailed(String message) {
    return new Disconnect(Disconnect.Cause.HAND_OFF_FAILED, message);
  }

  /** Returns the client that goes on after a hand-off, once, which the caller then owns. */
  public @Nullable ClientCore takeSuccessor() {
    ClientCore next = disconnectReason == null ? null : successor;
    if (next != null) {
      successor = null;
    }
    return next;
  }

  void send(ToServer message) {
    if (server != null && ending == null) {
      message.sendBy(server.outbox);
    }
  }

  void end(Disconnect why) {
    if (ending == null) {
      ending = why;
    }
  }

  /** Ends the connection, and runs nothing more that came over it. */
  void giveUp(Disconnect why) {
    givenUp = true;
    end(why);
  }

  private void lacksController(String name) {
    giveUp(
        new Disconnect(
            Disconnect.Cause.TYPES_DIFFER,
            "The player's controller is a "
                + name
                + ", which this client lacks. Update the client, or have login return a class that it has."));
  }

  NetClient handle() {
    return (NetClient) world.driver();
  }

  /** Returns the first player's controller, or null. */
  public @Nullable PlayerController controller() {
    return players.controllers().isEmpty() ? null : players.controllers().get(0);
  }

  /** Returns all local players' controllers. */
  public List<PlayerController> controllers() {
    return List.copyOf(players.controllers());
  }

  /** Returns why the connection ended, or null. */
  public @Nullable Disconnect disconnectReason() {
    return disconnectReason;
  }

  /** Returns whether the server is known to have every reliable message sent so far. */
  public boolean isSettled() {
    return server != null && server.outbox.isDelivered();
  }

  /** Asks for one more player. */
  public void addLocalPlayer(Map<String, String> options, byte[] token) {
    if (controller() == null) {
      throw new IllegalStateException(
          "A further player can only join a connected client. Wait until isConnected().");
    }
    send(new ToServer.AddPlayer(new Credentials(options, token).checked(world.limits())));
  }

  /** Logs one player out. */
  public void removeLocalPlayer(PlayerController player) {
    if (!players.controllers().contains(player)) {
      throw new IllegalArgumentException(
          "That is not one of this client's players. Pass one from controllers().");
    }
    send(new ToServer.RemovePlayer(player.netGuid()));
  }

  @Override
  public NetMode netMode() {
    return NetMode.CLIENT;
  }

  @Override
  public long serverTimeNanos() {
    if (playback != null) {
      return playback.serverTimeNanos();
    }
    return clock.read(transport.nowNanos());
  }

  @Override
  public void loadLevel(String name, Map<String, ? extends NetObject> objects) {
    if (playback != null) {
      playback.loadLevel(name, objects);
    } else {
      levels.load(name, objects);
    }
  }

  @Override
  public void unloadLevel(String name) {
    if (playback != null) {
      playback.unloadLevel(name);
    } else {
      levels.unload(name);
    }
  }

  @Override
  protected DriverStats takeStats() {
    PlayerController first = controller();
    List<NetStats.Connection> connections =
        server == null
            ? List.of()
            : List.of(
                server.meter.stats(
                    transport.serverAddress().orElse(serverAddress),
                    first == null ? 0 : first.netGuid(),
                    nowNanos,
                    server.link.heldBytes(),
                    0,
                    0,
                    0));
    return DriverStats.of(world, connections, DriverStats.Frames.NONE);
  }

  private final class Handshake implements ClientEndpoint.Listener {
    @Override
    public void established(Session session) {
      server = new ServerConnection(ClientCore.this, session, linkSettings, nowNanos);
      calls.setOutbox(server.outbox);
      send(new ToServer.Hello(world.layouts().hash(), credentials));
      levels.announceAll();
    }

    @Override
    public void failed(Disconnect why) {
      end(why);
    }
  }
}
