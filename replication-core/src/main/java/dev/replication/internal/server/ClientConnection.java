package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.HandOffFailedException;
import dev.replication.NetConnection;
import dev.replication.NetCounter;
import dev.replication.NetStats;
import dev.replication.PlayerController;
import dev.replication.Ticket;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.driver.LinkMeter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.rpc.IncomingCalls;
import dev.replication.internal.send.SendConnection;
import dev.replication.internal.session.Hosts;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.Session;
import dev.replication.internal.wire.Op;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorState;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One client as the server deals with it, from its first packet to its end. */
final class ClientConnection extends SendConnection implements NetConnection {

  final LinkMeter meter;

  final long acceptedAtNanos;

  /** The host that it joined from, and goes on counting against if it moves. */
  final Object host;

  /** The levels that the client says it has, by name; the server may not have them yet. */
  final Map<String, ToServer.LevelLoaded> levelClaims = new LinkedHashMap<>();

  /** The server's levels that the client was told it has another version of. */
  final Set<String> differingLevels = new HashSet<>();

  /** What its hello showed of a ticket. */
  final Pass pass;

  /** Set once its whole ticket has been accepted. */
  TicketHolders.@Nullable Holder holder;

  @Nullable HandOff handOff;

  final List<Join> joins = new ArrayList<>(1);
  boolean greeted;
  boolean welcomed;
  boolean typesDiffer;
  boolean needsSchema;
  long announcedMapSerial = -1;
  long loadedMapSerial = -1;

  /** When the client was asked for a map while it was loading none, or last finished one. */
  long loadingSinceNanos;

  /** False while it joins beyond the bounds, in case its player turns out to have a place. */
  boolean hasPlace;

  /** When the wait for its last calls began. */
  long partingSinceNanos;

  long longestWaitNanos;

  private final ServerCore server;
  private final Session session;
  private final IncomingCalls calls;
  private @Nullable PlayerController lastController;
  private @Nullable Disconnect ending;
  private boolean linkEnded;
  private int maxBytesPerSecond;

  ClientConnection(ServerCore server, Session session, Pass pass, PacketLink.Settings settings) {
    super(
        server.world,
        server.sender,
        listener ->
            new PacketLink(
                session,
                listener,
                server.world.counters(),
                settings,
                server.workbench,
                server.nowNanos()));
    this.server = server;
    this.session = session;
    this.pass = pass;
    host = Hosts.of(session.address());
    acceptedAtNanos = server.nowNanos();
    maxBytesPerSecond = settings.maxBytesPerSecond();
    meter = new LinkMeter(link(), acceptedAtNanos);
    calls =
        new IncomingCalls(
            world(), this, server.calls, this::end, settings.timeoutNanos(), acceptedAtNanos);
  }

  /** Returns the connection that owns an actor, or null. */
  static @Nullable ClientConnection owning(ActorState actor) {
    return (ClientConnection) actor.owningConnection();
  }

  /** Returns why this connection is over, or null while it is open. */
  @Nullable Disconnect ending() {
    return ending;
  }

  /** Marks the connection as over; the server takes it apart at the next safe point. */
  void end(Disconnect why) {
    if (ending == null) {
      if (why.cause() == Disconnect.Cause.LIMIT_EXCEEDED) {
        server.world.counters().increment(NetCounter.LIMIT_DISCONNECTS);
      }
      ending = why;
    }
  }

  /** Returns whether the game ended this connection, and calls made before that are under way. */
  boolean awaitsCalls() {
    return ending != null
        && !linkEnded
        && (ending.cause() == Disconnect.Cause.KICKED || ending.cause() == Disconnect.Cause.CLOSED)
        && !hasAllCalls();
  }

  void sayGoodbye() {
    if (handOff != null) {
      handOff.finish(server);
    } else {
      closeLink(DriverCore.asThePeerSeesIt(Objects.requireNonNull(ending)));
    }
  }

  boolean hasPass() {
    return !pass.equals(Pass.NONE);
  }

  boolean hasLoggedIn() {
    return lastController != null;
  }

  void loggedIn(PlayerController controller) {
    lastController = controller;
  }

  NetStats.Connection stats() {
    return meter.stats(
        address(),
        controller().netGuid(),
        server.nowNanos(),
        heldBytes(),
        openCount(),
        pending().size(),
        longestWaitNanos);
  }

  @Override
  public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
    calls.readPayload(payload, server.nowNanos());
    return true;
  }

  @Override
  public void message(Lane lane, byte[] message) {
    if (lane != Lane.ORDERED) {
      throw new MalformedDataException("a client may not use the bulk lane");
    }
    BitReader in = new BitReader(message);
    for (Op op = Op.read(in); op != Op.END && isOpen(); op = Op.read(in)) {
      if (op == Op.CALL) {
        calls.readOrdered(in, server.nowNanos());
      } else if (op != Op.CONTROL) {
        throw new MalformedDataException("a client may not send " + op);
      } else if (calls.admitReliable(server.nowNanos())) {
        server.control(this, ToServer.read(in));
      } else {
        return;
      }
    }
  }

  @Override
  public NetConnection handle() {
    return this;
  }

  @Override
  public void ended(Disconnect why) {
    linkEnded = true;
    if (handOff != null) {
      handOff.answer = why;
    } else if (ending == null) {
      // A game may save nothing for a player whom it handed off, so no client may claim that.
      boolean claimed = why.cause() == Disconnect.Cause.HANDED_OFF;
      ending = claimed ? new Disconnect(Disconnect.Cause.CLOSED_BY_PEER, why.message()) : why;
    }
  }

  @Override
  public PlayerController controller() {
    List<ActorState> players = players();
    return players.isEmpty()
        ? Objects.requireNonNull(lastController)
        : (PlayerController) players.get(0).object();
  }

  @Override
  public List<PlayerController> controllers() {
    return players().stream().map(player -> (PlayerController) player.object()).toList();
  }

  @Override
  public SocketAddress address() {
    return session.address();
  }

  @Override
  public boolean isOpen() {
    return ending == null;
  }

  @Override
  public boolean hasLoadedMap() {
    return loadedMapSerial == server.logins.mapSerial();
  }

  @Override
  public void joinGroup(String group) {
    if (isOpen() && setInGroup(Objects.requireNonNull(group, "group"), true)) {
      groupJoined(group);
    }
  }

  @Override
  public void leaveGroup(String group) {
    if (isOpen()) {
      setInGroup(Objects.requireNonNull(group, "group"), false);
    }
  }

  @Override
  public int maxBytesPerSecond() {
    return maxBytesPerSecond;
  }

  @Override
  public void setMaxBytesPerSecond(int limit) {
    if (isOpen()) {
      link().setMaxBytesPerSecond(limit);
      maxBytesPerSecond = limit;
    }
  }

  @Override
  public Duration roundTripTime() {
    return Duration.ofNanos(link().roundTripNanos());
  }

  @Override
  public boolean isSaturated() {
    return isOpen() && (longestWaitNanos > 0 || link().isSaturated());
  }

  @Override
  public void kick(String message) {
    end(new Disconnect(Disconnect.Cause.KICKED, message));
  }

  @Override
  public CompletionStage<?> handOff(Ticket ticket) {
    Objects.requireNonNull(ticket, "ticket");
    if (!hasPass()) {
      throw new IllegalStateException(
          "Only a client that joined with a ticket can be handed off. Send this one the ticket's"
              + " text in an RPC, and let it connect anew.");
    }
    if (!isOpen()) {
      server.world.counters().increment(NetCounter.HAND_OFFS_FAILED);
      return CompletableFuture.failedStage(
          new HandOffFailedException("The connection had ended before the hand-off."));
    }
    end(HandOff.BEGUN);
    handOff = new HandOff(this, ticket);
    return handOff.outcome;
  }

  @Override
  public String toString() {
    return "NetConnection[" + address() + (isOpen() ? "]" : ", ended]");
  }
}
