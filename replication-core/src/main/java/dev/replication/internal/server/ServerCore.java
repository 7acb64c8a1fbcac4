package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.NetConnection;
import dev.replication.NetExplanation;
import dev.replication.NetMode;
import dev.replication.NetObject;
import dev.replication.NetStats;
import dev.replication.NetStats.Stage;
import dev.replication.PlayerController;
import dev.replication.Transport;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.driver.DriverStats;
import dev.replication.internal.driver.Parting;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.replay.RecordingWriter;
import dev.replication.internal.rpc.ServerCalls;
import dev.replication.internal.send.UpdateSender;
import dev.replication.internal.session.ServerIdentity;
import dev.replication.internal.smooth.SmoothPlay;
import dev.replication.internal.snapshot.Schedule;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.ticket.Keyring;
import dev.replication.internal.ticket.TicketCheck;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Bases;
import dev.replication.internal.world.Holders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's frame. */
public final class ServerCore extends DriverCore {

  private static final String CLOSED_MESSAGE = "The server was closed.";

  private final ServerTransports transports;
  final ClientConnections connections;
  final Logins logins;
  final @Nullable TicketHolders tickets;
  final ServerLevels levels;
  private final Snapshots snapshots;
  private final Schedule schedule;
  final Interest interest;

  final ServerCalls calls;
  private final Departures departures;
  final UpdateSender sender;
  private final Recordings recordings;
  private final FrameTimer timer;
  private final List<ActorState> newPlayers = new ArrayList<>();
  private final int maxConnectionsPerFlush;

  private final long startNanos;
  private long nowNanos;
  private int nextToServe;

  /** How many of the queued calls were made before the map changed; all if it has not. */
  private int callsBeforeMap = Integer.MAX_VALUE;

  private final boolean isHosted;

  /** Set once it shuts down. */
  private @Nullable Disconnect closed;

  private ServerCore(ServerSettings settings, List<Transport> given) {
    super(settings, true);
    world.setPrecision(settings.precision());
    world.setDefaultCullDistance(settings.defaultCullDistance);
    maxConnectionsPerFlush = settings.maxConnectionsPerFlush;

    connections = new ClientConnections(this, settings);
    ServerSettings.Hosted hosted = settings.hosted;
    ServerIdentity identity =
        hosted != null ? hosted.identity() : ServerIdentity.of(settings.identity, given);
    isHosted = hosted != null;
    Keyring keys = settings.ticketKeys;
    if (hosted != null) {
      tickets = new TicketHolders(this, hosted.tickets());
    } else {
      tickets =
          keys == null
              ? null
              : new TicketHolders(this, new TicketCheck(keys, identity.fingerprint()));
    }
    transports = new ServerTransports(given, identity, world, connections);
    logins = new Logins(this, settings);
    levels = new ServerLevels(world, connections.all);
    snapshots = new Snapshots(world);
    schedule = new Schedule(world, snapshots, settings.checkPushFields);
    interest = new Interest(world, schedule, settings.relevantTimeoutNanos, settings.graph);
    calls = new ServerCalls(world, interest);
    departures = new Departures(schedule, interest, levels);
    sender = new UpdateSender(world, snapshots);
    recordings = new Recordings(world, snapshots, interest, levels);
    world.setListener(new ServerListener(snapshots, schedule, interest, calls, departures));
    startNanos = transports.nowNanos();
    nowNanos = startNanos;
    timer = new FrameTimer(startNanos);
  }

  /** Starts a server. If that fails, the transports are closed, as no one else will. */
  public static ServerCore start(ServerSettings settings, List<Transport> transports) {
    try {
      return new ServerCore(settings, transports);
    } catch (RuntimeException error) {
      transports.forEach(Transport::close);
      throw error;
    }
  }

  @Override
  protected SmoothPlay startSmoothPlay() {
    return new SmoothPlay(world, this::serverTimeNanos, null);
  }

  @Override
  protected void dispatch() {
    timer.enter(Stage.DISPATCH);
    nowNanos = transports.nowNanos();
    runTasks();
    transports.receive(nowNanos);
    logins.takeAnswers();
    calls.answers().takeCompleted();
    connections.expire(nowNanos);
    connections.removeEnded(false);
    if (tickets != null) {
      tickets.admitWaiting();
    }
    if (smoothPlay != null) {
      smoothPlay.afterDispatch();
    }
    timer.leave();
  }

  @Override
  protected void flush() {
    nowNanos = transports.nowNanos();
    long timeNanos = nowNanos - startNanos;

    timer.enter(Stage.COMPARE);
    calls.answers().takeCompleted();
    snapshots.beginFrame(timeNanos);
    Bases.beginFlush(world, timeNanos);
    departures.beginFlush();
    schedule.sampleDue(timeNanos);

    timer.enter(Stage.RELEVANCY);
    recordings.beginFlush(logins.map());
    interest.update(nowNanos);
    calls.fixRecipients(connections.playing, nowNanos);
    snapshots.seal(); // Nothing is sampled after this, and nothing is encoded before it.

    timer.enter(Stage.CALLS);
    sender.beginFlush(transports.nowNanos());
    writeOrderedLanes();

    timer.enter(Stage.SEND);
    send();
    recordings.finishFlush(timeNanos);
    if (smoothPlay != null) {
      smoothPlay.afterFlush(snapshots, timeNanos);
    }
    removeEnded();
    connections.flushParting(nowNanos);
    noteDeparture();
    transports.flush();
    timer.endFrame(nowNanos);
  }

  @Override
  protected void shutDown(@Nullable String message) {
    try {
      calls.answers().takeCompleted();
      if (calls.queuedCount() > 0
          || !connections.all.stream().allMatch(ClientConnection::hasAllCalls)) {
        flush();
      }
      closed = new Disconnect(Disconnect.Cause.CLOSED, message == null ? CLOSED_MESSAGE : message);
      endConnections();
      if (!isHosted) {
        awaitLastCalls();
      }
      logins.takeAnswers();
      world.close();
      calls.answers().close();
      recordings.close();
    } finally {
      if (!isHosted) {
        release();
      }
    }
  }

  /**
   * Plays a frame of a closed match, which has a host to go on ticking it: delivers last calls and
   * hand-offs, and tells latecomers of the end. Returns whether anyone is still being seen off.
   */
  public boolean seeOff() {
    nowNanos = transports.nowNanos();
    transports.receive(nowNanos);
    endConnections();
    connections.flushParting(nowNanos);
    transports.flush();
    return connections.anyParting();
  }

  /** Ends a closed match for good, after a short wait for whoever is still being seen off. */
  public void stopSeeingOff() {
    try {
      awaitLastCalls();
    } finally {
      release();
    }
  }

  private void release() {
    connections.endParting(link -> true);
    transports.close();
  }

  private void endConnections() {
    connections.all.forEach(link -> link.end(Objects.requireNonNull(closed)));
    connections.removeEnded(true);
  }

  private void awaitLastCalls() {
    long sinceNanos = transports.nowNanos();
    if (!connections.anyParting()) {
      return;
    }

    Parting.block(
        transports::nowNanos,
        world.errors(),
        () -> {
          nowNanos = transports.nowNanos();
          transports.receive(nowNanos);
          connections.flushParting(nowNanos);
          connections.endParting(link -> !Parting.isAnswering(link.link(), sinceNanos, nowNanos));
          transports.flush();
          return !connections.anyParting();
        });
  }

  /**
   * Writes what clients must run in order: a call before its object's end, a map before its actors.
   */
  private void writeOrderedLanes() {
    streamNewPlayers();
    calls.deliverFirst(callsBeforeMap);
    callsBeforeMap = Integer.MAX_VALUE;
    departures.finishFlush();
    for (int i = 0; i < connections.all.size(); i++) {
      logins.announceMap(connections.all.get(i));
    }
    calls.deliverRest();
    for (ActorState actor : snapshots.withLeavingComponents()) {
      Holders holders = actor.holders();
      for (int i = 0; i < holders.count(); i++) {
        holders.connection(i).componentsLeft(holders.slot(i));
      }
    }
  }

  /** A player's controller and pawn go reliably and first, ahead of any call that expects them. */
  private void streamNewPlayers() {
    for (int i = 0; i < newPlayers.size(); i++) {
      ActorState controller = newPlayers.get(i);
      ClientConnection connection = ClientConnection.owning(controller);
      if (connection != null) {
        connection.streamState(controller);
        connection.streamState(controller.viewTarget());
      }
    }
    newPlayers.clear();
  }

  private void send() {
    int count = connections.all.size();
    int served = Math.min(count, maxConnectionsPerFlush);
    transports.holdSends();
    try {
      for (int turn = 0; turn < count; turn++) {
        // At a bottleneck that two share, whoever always went first would take all of it.
        int place = world.tick() % 2 == 0 ? turn : count - 1 - turn;
        ClientConnection connection = connections.all.get((nextToServe + place) % count);
        if (place < served) {
          connection.longestWaitNanos = sender.send(connection);
        } else {
          sender.skip(connection);
        }
        connection.meter.advance(nowNanos);
      }
    } finally {
      transports.releaseSends();
    }
    nextToServe = count == 0 ? 0 : (nextToServe + served) % count;
  }

  /** The time that a large server takes to write its packets is no delay of their paths. */
  private void noteDeparture() {
    long departedNanos = transports.nowNanos();
    for (int i = 0; i < connections.all.size(); i++) {
      connections.all.get(i).link().departed(departedNanos);
    }
  }

  /** Takes apart the connections that have ended, and those that the limits on memory end. */
  private void removeEnded() {
    do {
      connections.removeEnded(true);
    } while (connections.shedLoad(
        sender.heldBytes() + calls.heldBytes() + snapshots.versions().bytes()));
    departures.finishLogouts(logins);
  }

  /** Acts on a control message from a client. */
  void control(ClientConnection link, ToServer message) {
    if (link.greeted == message instanceof ToServer.Hello) {
      throw new MalformedDataException("the hello must come first, and once");
    }
    link.greeted = true;
    if (message instanceof ToServer.Hello hello) {
      logins.hello(link, hello);
    } else if (message instanceof ToServer.MapLoaded loaded) {
      logins.mapLoaded(link, loaded.serial());
    } else if (message instanceof ToServer.LevelLoaded claim) {
      levels.claim(link, claim);
    } else if (message instanceof ToServer.LevelUnloaded unloaded) {
      levels.release(link, unloaded.name());
    } else if (message instanceof ToServer.AddPlayer add) {
      logins.addPlayer(link, add.credentials());
    } else if (message instanceof ToServer.RemovePlayer remove
        && world.objects().find(remove.controllerGuid()) instanceof ActorState controller
        && link.players().contains(controller)) {
      logins.removePlayer(
          link,
          controller,
          new Disconnect(Disconnect.Cause.CLOSED_BY_PEER, "The local player left."));
    }
  }

  /** Notes that a connection is about to get a controller. */
  void seated(ClientConnection link, ActorState controller) {
    if (!link.hasLoggedIn()) {
      connections.playing.add(link);

      interest.addConnection(link);
    }
    link.loggedIn((PlayerController) controller.object());
    newPlayers.add(controller);
  }

  /** Returns when the current dispatch or flush began. */
  long nowNanos() {
    return nowNanos;
  }

  boolean isShuttingDown() {
    return closed != null;
  }

  /** Returns what those are told who come once it shuts down. */
  String closeMessage() {
    return closed == null ? CLOSED_MESSAGE : closed.message();
  }

  /** Returns the rows of the actors. */
  public Snapshots snapshots() {
    return snapshots;
  }

  @Override
  public NetMode netMode() {
    if (transports.isStandalone()) {
      return NetMode.STANDALONE;
    }
    return connections.hasOpenLocal() ? NetMode.LISTEN_SERVER : NetMode.DEDICATED_SERVER;
  }

  @Override
  public long serverTimeNanos() {
    return transports.nowNanos() - startNanos;
  }

  @Override
  public void loadLevel(String name, Map<String, ? extends NetObject> objects) {
    levels.load(name, objects);
  }

  @Override
  public void unloadLevel(String name) {
    levels.unload(name);
  }

  @Override
  protected DriverStats takeStats() {
    List<NetStats.Connection> figures = openPlaying().map(ClientConnection::stats).toList();
    return DriverStats.of(world, figures, timer.recent());
  }

  /** Returns the open connections that have a player. */
  public List<NetConnection> connections() {
    return openPlaying().map(NetConnection.class::cast).toList();
  }

  private Stream<ClientConnection> openPlaying() {
    return connections.playing.stream().filter(ClientConnection::isOpen);
  }

  /** Returns how many connections have a player. */
  public int playerCount() {
    return connections.playing.size();
  }

  /** Returns whether nobody plays, joins or is being seen off. */
  public boolean isEmpty() {
    return connections.all.isEmpty() && !connections.anyParting();
  }

  /** Returns a transport for one more client in this process. */
  public Transport localTransport() {
    return transports.newLocalClientSide();
  }

  /** Returns the key's fingerprint. */
  public String fingerprint() {
    return transports.fingerprint();
  }

  /** Starts recording to a new file. */
  public RecordingWriter record(Path file, Set<String> groups) throws IOException {
    return recordings.start(file, groups);
  }

  /** Starts recording to a stream. */
  public RecordingWriter record(OutputStream out, Set<String> groups) {
    return recordings.start(out, "a stream", groups);
  }

  /** Returns the current map. */
  public String map() {
    return logins.map();
  }

  /** Asks every client to load another map. */
  public void changeMap(String map) {
    logins.changeMap(map);
    callsBeforeMap = Math.min(callsBeforeMap, calls.queuedCount());
  }

  /** Explains how an actor stands at a connection. */
  public NetExplanation explain(ActorState actor, NetConnection connection) {
    if (!(connection instanceof ClientConnection link) || !connections.playing.contains(link)) {
      throw new IllegalArgumentException(
          "That connection has ended or is another server's. Pass one from connections().");
    }
    if (actor.world() != null && actor.world() != world) {
      throw new IllegalArgumentException(
          "That " + actor.className() + " lives in another driver. Pass the server's own copy.");
    }
    return interest.explain(actor, link);
  }
}
