package dev.replication.internal.driver;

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
import dev.replication.internal.channel.ActorChannel;
import dev.replication.internal.channel.BunchCache;
import dev.replication.internal.channel.ChannelTable;
import dev.replication.internal.channel.UpdateSender;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.replay.RecordingWriter;
import dev.replication.internal.rpc.ServerCalls;
import dev.replication.internal.smooth.SmoothPlay;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.ShadowStates;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The server's frame. */
public final class ServerCore extends DriverCore {

  private final ServerTransports transports;
  private final ClientLinks links;
  private final Logins logins;
  private final ServerLevels levels;
  private final ShadowStates shadows;
  private final Interest interest;
  private final BunchCache bunches;
  private final ServerCalls calls;
  private final Departures departures;
  private final UpdateSender sender;
  private final Recordings recordings;
  private final FrameTimer timer;
  private final List<ActorState> newPlayers = new ArrayList<>();
  private final int maxConnectionsPerFlush;
  private final boolean checkPushFields;
  private final long startNanos;
  private long nowNanos;
  private int nextToServe;
  private boolean shuttingDown;

  private ServerCore(ServerSettings settings, List<Transport> given) {
    super(settings);
    world.setPrecision(settings.precision);
    world.setDefaultCullDistance(settings.defaultCullDistance);
    maxConnectionsPerFlush = settings.maxConnectionsPerFlush;
    checkPushFields = settings.checkPushFields;
    links = new ClientLinks(this, settings);
    transports = new ServerTransports(given, settings.identity, world, links::acceptor);
    logins = new Logins(this, settings.gameMode, settings.map);
    levels = new ServerLevels(world, links.all);
    shadows = new ShadowStates(world);
    bunches = new BunchCache(world);
    interest =
        new Interest(
            world, shadows, bunches::actorChanged, settings.relevantTimeoutNanos, settings.graph);
    calls = new ServerCalls(world, interest);
    departures = new Departures(interest, levels);
    sender = new UpdateSender(world, interest, bunches);
    recordings = new Recordings(world, interest, levels);
    world.setListener(new ServerListener(interest, bunches, calls, departures));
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
  SmoothPlay startSmoothPlay() {
    return new SmoothPlay(world, this::serverTimeNanos, null);
  }

  @Override
  void dispatch() {
    timer.enter(Stage.DISPATCH);
    nowNanos = transports.nowNanos();
    runTasks();
    transports.receive(nowNanos);
    logins.takeAnswers();
    links.expire(nowNanos, logins);
    links.removeEnded(false, logins, interest);
    if (smoothPlay != null) {
      smoothPlay.afterDispatch();
    }
    timer.leave();
  }

  @Override
  void flush() {
    timer.enter(Stage.COMPARE);
    nowNanos = transports.nowNanos();
    world.advanceTick();
    bunches.clear();
    departures.beginFlush();
    if (checkPushFields) {
      shadows.checkPushFields();
    }
    interest.compare(nowNanos);
    timer.enter(Stage.RELEVANCY);
    recordings.beginFlush(logins.map());
    interest.updateRelevancy(nowNanos);
    timer.enter(Stage.CALLS);
    streamNewPlayers();
    calls.flush(links.audiences, nowNanos);
    departures.finishFlush();
    timer.enter(Stage.SEND);
    transports.holdSends();
    try {
      send();
    } finally {
      transports.releaseSends();
    }
    recordings.finishFlush(nowNanos - startNanos);
    if (smoothPlay != null) {
      smoothPlay.afterCompare(nowNanos - startNanos);
    }
    links.shedLoad();
    links.removeEnded(true, logins, interest);
    departures.finishLogouts(logins);
    transports.flush();
    shadows.releaseIdleHistory();
    world.courses().awaitNextCheck();
    timer.endFrame(nowNanos);
  }

  @Override
  void shutDown() {
    try {
      if (calls.hasQueued()) {
        flush();
      }
      shuttingDown = true;
      Disconnect why = new Disconnect(Disconnect.Cause.CLOSED, "The server was closed.");
      links.all.forEach(link -> link.end(why));
      links.removeEnded(true, logins, interest);
      logins.takeAnswers();
      world.close();
      recordings.close();
    } finally {
      transports.close();
    }
  }

  /** A player's controller and pawn go reliably and first, ahead of any call that expects them. */
  private void streamNewPlayers() {
    for (int i = 0; i < newPlayers.size(); i++) {
      ActorState controller = newPlayers.get(i);
      Audience audience = controller.owningAudience();
      if (audience != null) {
        stream(ChannelTable.of(audience), controller);
        stream(ChannelTable.of(audience), controller.viewTarget());
      }
    }
    newPlayers.clear();
  }

  private static void stream(ChannelTable table, ActorState actor) {
    ActorChannel channel = table.channelOf(actor);
    if (channel != null) {
      table.reliable().streamState(channel);
    }
  }

  private void send() {
    sender.beginFlush(nowNanos, nowNanos - startNanos);
    int count = links.all.size();
    int served = Math.min(count, maxConnectionsPerFlush);
    for (int turn = 0; turn < count; turn++) {
      ClientLink link = links.all.get((nextToServe + turn) % count);
      logins.announceMap(link);
      if (turn < served) {
        link.longestWaitNanos = sender.send(link.channels);
      } else {
        sender.skip(link.channels);
      }
      link.meter.advance(nowNanos);
    }
    nextToServe = count == 0 ? 0 : (nextToServe + served) % count;
  }

  /** Acts on a control message from a client. */
  void control(ClientLink link, ToServer message) {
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
        && link.audience.players().contains(controller)) {
      logins.removePlayer(
          link,
          controller,
          new Disconnect(Disconnect.Cause.CLOSED_BY_PEER, "The local player left."));
    }
  }

  /** Notes that a connection is about to get a controller. */
  void seated(ClientLink link, ActorState controller) {
    if (!link.hasLoggedIn()) {
      links.playing.add(link);
      links.audiences.add(link.audience);
      interest.addAudience(link.audience);
    }
    link.loggedIn((PlayerController) controller.object());
    newPlayers.add(controller);
  }

  /** Returns when the current dispatch or flush began. */
  long nowNanos() {
    return nowNanos;
  }

  boolean isShuttingDown() {
    return shuttingDown;
  }

  BunchCache bunches() {
    return bunches;
  }

  ServerLevels levels() {
    return levels;
  }

  @Override
  public NetMode netMode() {
    if (transports.isStandalone()) {
      return NetMode.STANDALONE;
    }
    return links.hasOpenLocal() ? NetMode.LISTEN_SERVER : NetMode.DEDICATED_SERVER;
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
  DriverStats takeStats() {
    List<NetStats.Connection> connections =
        links.playing.stream().filter(ClientLink::isOpen).map(ClientLink::stats).toList();
    return DriverStats.of(world, connections, timer.recent());
  }

  /** Returns the open connections that have a player. */
  public List<NetConnection> connections() {
    return links.playing.stream()
        .filter(ClientLink::isOpen)
        .map(NetConnection.class::cast)
        .toList();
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
  }

  /** Explains how an actor stands at a connection. */
  public NetExplanation explain(ActorState actor, NetConnection connection) {
    if (!(connection instanceof ClientLink link) || !links.playing.contains(link)) {
      throw new IllegalArgumentException(
          "That connection has ended or is another server's. Pass one from connections().");
    }
    if (actor.world() != null && actor.world() != world) {
      throw new IllegalArgumentException(
          "That " + actor.className() + " lives in another driver. Pass the server's own copy.");
    }
    return interest.explain(actor, link.audience);
  }
}
