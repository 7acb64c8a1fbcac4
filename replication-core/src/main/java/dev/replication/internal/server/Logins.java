package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.EndPlayReason;
import dev.replication.GameMode;
import dev.replication.LoginRefusedException;
import dev.replication.NetCounter;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.wire.Credentials;
import dev.replication.internal.wire.ToClient;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Ownership;
import dev.replication.internal.world.World;
import java.net.SocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Takes players through the {@link GameMode}: joining, changes of map, and leaving. */
final class Logins {
  private static final Disconnect TYPES_DIFFER =
      new Disconnect(Disconnect.Cause.TYPES_DIFFER, "The client's types differ from the server's.");

  static final Disconnect REPLACED =
      new Disconnect(Disconnect.Cause.REPLACED, "The player logged in again elsewhere.");

  private final ServerCore server;
  private final World world;
  private final GameMode gameMode;
  private final boolean acceptsOtherVersions;

  /** Answers from {@code preLogin}, which may come from any thread. */
  private final Queue<Runnable> answers = new ConcurrentLinkedQueue<>();

  private String map;
  private long mapSerial;

  Logins(ServerCore server, ServerSettings settings) {
    this.server = server;
    gameMode = settings.gameMode;
    acceptsOtherVersions = settings.acceptsOtherVersions;
    map = settings.map;
    world = server.world;
  }

  String map() {
    return map;
  }

  long mapSerial() {
    return mapSerial;
  }

  void changeMap(String next) {
    map = next;
    mapSerial++;
  }

  /**
   * Asks for the current map. It follows the end of the old map's levels, and precedes the new
   * map's actors.
   */
  void announceMap(ClientConnection link) {
    if (link.welcomed && link.announcedMapSerial != mapSerial) {
      if (link.loadedMapSerial >= link.announcedMapSerial) {
        link.loadingSinceNanos = server.nowNanos();
      }
      link.announcedMapSerial = mapSerial;
      new ToClient.LoadMap(mapSerial, map).sendBy(link.outbox());
      if (link.hasLoggedIn()) {
        link.holdSpawns();
      }
    }
  }

  void hello(ClientConnection link, ToServer.Hello hello) {
    link.needsSchema = hello.typesHash() != world.layouts().hash();
    link.typesDiffer = link.needsSchema && hello.typesHash() != ToServer.Hello.NO_TYPES;
    if (!link.typesDiffer || acceptsOtherVersions) {
      if (server.tickets != null && link.hasPass()) {
        server.tickets.present(link, hello.credentials());
      } else {
        begin(link, hello.credentials());
      }
      return;
    }
    Disconnect why = refused(link.address(), NetCounter.JOINS_REFUSED_FOR_TYPES, TYPES_DIFFER);
    if (why.equals(TYPES_DIFFER)) {
      // The client compares, and says goodbye with the difference, so both ends learn it.
      new ToClient.TypesDiffer(world.layouts().describe()).sendBy(link.outbox());
    } else {
      link.end(why);
    }
  }

  void addPlayer(ClientConnection link, Credentials credentials) {
    if (!link.hasLoggedIn()) {
      throw new MalformedDataException("a further player came before the first");
    }
    int most = link.hasPass() ? 1 : world.limits().maxLocalPlayers();
    if (link.players().size() + link.joins.size() < most) {
      begin(link, credentials);
    } else {
      Disconnect why =
          new Disconnect(
              Disconnect.Cause.SERVER_FULL,
              link.hasPass()
                  ? "A ticket seats one player."
                  : "A connection may have " + most + " players (NetLimits.maxLocalPlayers).");
      new ToClient.PlayerRefused(
              true, refused(link.address(), NetCounter.JOINS_REFUSED, why).message())
          .sendBy(link.outbox());
    }
  }

  void mapLoaded(ClientConnection link, long serial) {
    if (!link.welcomed || serial <= link.loadedMapSerial || serial > mapSerial) {
      return;
    }
    link.loadedMapSerial = serial;
    link.loadingSinceNanos = server.nowNanos();
    if (!link.hasLoadedMap()) {
      return;
    }
    for (PlayerController player : link.controllers()) {
      server.guard("GameMode.playerLoadedMap", () -> gameMode.playerLoadedMap(player));
    }
    for (Join join : List.copyOf(link.joins)) {
      if (join.accepted && link.isOpen()) {
        finish(join);
      }
    }
  }

  /** Acts on the answers that {@code preLogin} has given. */
  void takeAnswers() {
    for (Runnable answer = answers.poll(); answer != null; answer = answers.poll()) {
      answer.run();
    }
  }

  /** Gives up a join that is not going to finish. */
  void abandon(Join join, Disconnect why) {
    join.link.joins.remove(join);
    join.abandoned = why;
    if (join.accepted) {
      server.guard("GameMode.loginAbandoned", () -> gameMode.loginAbandoned(join, why));
    }
  }

  /** Counts a refusal and tells the game, and returns it in the game's words. */
  Disconnect refused(SocketAddress address, NetCounter counter, Disconnect why) {
    world.counters().increment(counter);
    try {
      return new Disconnect(why.cause(), gameMode.joinRefused(address, why));
    } catch (Throwable error) {
      world.errors().report(null, "GameMode.joinRefused", error);
      return why;
    }
  }

  /** Turns a player away. Only the first one takes its connection with it. */
  void refuse(Join join, Disconnect why) {
    if (join.link.hasLoggedIn()) {
      new ToClient.PlayerRefused(false, why.message()).sendBy(join.link.outbox());
    } else {
      join.link.end(why);
    }
    abandon(join, why);
  }

  private void refuse(Join join, NetCounter counter, Disconnect why) {
    refuse(join, refused(join.address(), counter, why));
  }

  /** Logs one player out, and ends the connection if that was its last. */
  void removePlayer(ClientConnection link, ActorState controller, Disconnect why) {
    if (link.players().size() == 1) {
      link.end(why);
    } else {
      logout(link, controller, why);
    }
  }

  void logout(ClientConnection link, ActorState controller, Disconnect why) {
    server.guard(
        "GameMode.logout", () -> gameMode.logout((PlayerController) controller.object(), why));
    link.removePlayer(controller);
    if (server.isShuttingDown()) {
      return;
    }
    Ownership.releasePiloted(controller);
    List<ActorState> doomed =
        Ownership.ownedTree(controller, actor -> actor.has(ActorFlag.KEPT_ON_LOGOUT));
    // From the leaves up, so that each endPlay still sees its owner.
    for (int i = doomed.size() - 1; i >= 0; i--) {
      if (doomed.get(i).isLive()) {
        Lifecycle.end(doomed.get(i), EndPlayReason.DESTROYED);
      }
    }
  }

  void begin(ClientConnection link, Credentials credentials) {
    int most = world.limits().maxLoginBytes();
    if (credentials.bytes() > most) {
      Disconnect why =
          new Disconnect(
              Disconnect.Cause.LIMIT_EXCEEDED,
              "The login is larger than " + most + " bytes (NetLimits.maxLoginBytes).");
      link.end(refused(link.address(), NetCounter.JOINS_REFUSED_AT_LOGIN, why));
      return;
    }
    Join join = new Join((NetServer) world.driver(), link, credentials, server.nowNanos());
    link.joins.add(join);
    try {
      CompletionStage<?> stage = gameMode.preLogin(join);
      CompletionStage<?> decided = stage != null ? stage : CompletableFuture.completedFuture(null);
      CompletionStage<?> unused =
          decided.whenComplete((value, error) -> answers.add(() -> answered(join, value, error)));
    } catch (Throwable error) {
      answered(join, null, error);
    }
  }

  private void answered(Join join, @Nullable Object value, @Nullable Throwable error) {
    if (error != null) {
      Disconnect refusal = refusalFor(error, "GameMode.preLogin");
      if (join.abandoned == null) {
        refuse(join, NetCounter.JOINS_REFUSED_AT_LOGIN, refusal);
      }
      return;
    }
    join.accept(value);
    ClientConnection link = join.link;
    if (join.abandoned != null) {
      abandon(join, join.abandoned);
    } else if (link.isOpen() && link.hasLoggedIn()) {
      finish(join);
    } else if (link.isOpen()) {
      link.welcomed = true;
      if (link.needsSchema) {
        new ToClient.Adapt(world.layouts().describe(), world.layouts().constructedStructs())
            .sendBy(link.outbox());
      }
      new ToClient.Welcome(world.precision(), server.serverTimeNanos() / 1_000_000)
          .sendBy(link.outbox());
      server.levels.bindClaims(link);
    }
  }

  private void finish(Join join) {
    PlayerController player;
    try {
      player = gameMode.login(join);
      ActorState controller = check(join.link, player);
      Places.Refusal noPlace =
          server.connections.places.take(join.link, ClientConnection.owning(controller));
      if (noPlace != null) {
        refuse(join, noPlace.counter(), noPlace.why());
        return;
      }
      seat(join.link, controller);
    } catch (Throwable error) {
      refuse(join, NetCounter.JOINS_REFUSED_AT_LOGIN, refusalFor(error, "GameMode.login"));
      return;
    }
    join.link.joins.remove(join);
    server.guard("GameMode.postLogin", () -> gameMode.postLogin(player));
  }

  private ActorState check(ClientConnection link, @Nullable PlayerController player) {
    ActorState controller = ActorState.ofNullable(player);
    if (controller == null
        || controller.isEnded()
        || !controller.replicates()
        || (controller.world() != null && controller.world() != world)
        || controller.owningConnection() == link) {
      throw new IllegalStateException(
          "it must return a new controller, or a live one of this server that replicates and is not"
              + " already on the same connection.");
    }
    Lifecycle.findLayouts(world, controller, true);
    return controller;
  }

  private void seat(ClientConnection link, ActorState controller) {
    ClientConnection replaced = ClientConnection.owning(controller);
    if (replaced != null) {
      replaced.end(REPLACED);
      replaced.removePlayer(controller);
    }
    server.seated(link, controller);
    link.addPlayer(controller);
    if (controller.world() == null) {
      Lifecycle.spawn(world, controller);
    }
  }

  private Disconnect refusalFor(Throwable error, String member) {
    Throwable cause = error;
    while ((cause instanceof CompletionException || cause instanceof ExecutionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof LoginRefusedException refused) {
      return new Disconnect(Disconnect.Cause.LOGIN_REFUSED, String.valueOf(refused.getMessage()));
    }
    world.errors().report(null, member, cause);
    return new Disconnect(
        Disconnect.Cause.LOGIN_REFUSED, "The server failed to handle the login. Try again later.");
  }
}
