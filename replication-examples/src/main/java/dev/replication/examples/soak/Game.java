package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One server and its clients on a bad network. Any broken guarantee is an AssertionError. */
final class Game implements AutoCloseable {
  private static final NetTypes TYPES =
      NetTypes.of(Thing.class, Part.class, Vault.class, Player.class, Keep.Ground.class);
  private static final LinkConditions CUT = LinkConditions.PERFECT.withLoss(1);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Longer than any trouble, delay, update interval or stay out of range. */
  private static final Duration AFTERMATH = Duration.ofMillis(3_500);

  final Chronicle chronicle = new Chronicle();
  final CallBook calls = new CallBook();
  final NetServer server;
  private final TestWorld world;
  private final Duration frame;
  private final Witness witness;
  private final Director director = new Director(this);
  private final Trouble serverTrouble = new Trouble();
  private final Map<Integer, Seat> seats = new LinkedHashMap<>();
  private final List<Player> players = new ArrayList<>();
  private final List<Thing> tornOff = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private LinkConditions conditions = LinkConditions.PERFECT;
  private int lastSeat;

  Game(long seed, Duration frame) {
    this.frame = frame;
    world =
        TestWorld.builder(TYPES)
            .seed(seed)
            .frame(frame)
            .server(builder -> builder.gameMode(new Rules()).onError(errors::add))
            .clients(builder -> builder.onError(errors::add))
            .build();
    server = world.server();
    witness = Witness.watch(server, this::calledOnServer);
  }

  void setWeather(Weather weather) {
    conditions = weather.conditions();
  }

  void perform(Action action) {
    director.perform(action);
  }

  Duration elapsed() {
    return server.serverTime();
  }

  long checksum() {
    return world.network().checksum();
  }

  List<Seat> seats() {
    return List.copyOf(seats.values());
  }

  /** Returns the server's controllers. Some may be of clients that have just left. */
  List<Player> players() {
    return players;
  }

  Thing spawn() {
    Thing thing = server.spawn(new Thing());
    chronicle.follow(thing);
    return thing;
  }

  void tearOff(Thing thing) {
    thing.tornOff = true;
    thing.tearOff();
    tornOff.add(thing);
  }

  void join() {
    int id = ++lastSeat;
    TestClient end = world.startJoining(builder -> builder.option("seat", Integer.toString(id)));
    seats.put(id, new Seat(id, end, chronicle, calls));
  }

  /** Closes a client; if it {@code vanishes}, the server hears no goodbye and must time it out. */
  void leave(Seat seat, boolean vanishes) {
    if (vanishes) {
      seat.end.link().setConditions(CUT);
    }
    seats.remove(seat.id);
    world.leave(seat.end);
    seat.witness.dismiss();
    seat.witness.checkAllEnded();
  }

  void disturb(Seat seat, int length, int choice) {
    long nowMillis = elapsed().toMillis();
    switch (choice % 13) {
      case 0, 1, 2, 3 -> seat.trouble.start(false, nowMillis, length);
      case 4, 5, 6, 7 -> seat.trouble.start(true, nowMillis, length);
      case 8, 9, 10, 11 -> seat.end.link().changeAddress();
      default -> serverTrouble.start(true, nowMillis, length);
    }
  }

  void tick() {
    world.network().advance(frame);
    long nowMillis = elapsed().toMillis();
    for (Seat seat : seats.values()) {
      seat.end.link().setConditions(seat.trouble.isCutOff(nowMillis) ? CUT : conditions);
    }
    if (!serverTrouble.isStalled(nowMillis)) {
      server.tickDispatch();
      chronicle.beforeFlush(players);
      server.tickFlush();
      chronicle.recordFlush(players);
      calls.recordFlush(chronicle, players, seats);
      tornOff.forEach(Thing::destroy);
      tornOff.clear();
    }
    for (Seat seat : seats.values()) {
      if (!seat.trouble.isStalled(nowMillis)) {
        seat.tick();
      }
    }
    rethrowErrors();
  }

  /** Makes the network perfect, and requires every client to end up with just what it is owed. */
  void heal() {
    conditions = LinkConditions.PERFECT;
    Duration deadline = elapsed().plus(PATIENCE);
    do {
      for (long left = AFTERMATH.dividedBy(frame); left > 0; left--) {
        tick();
      }
    } while (shortfall().isPresent() && elapsed().compareTo(deadline) < 0);
    world.settle();
    rethrowErrors();
    Optional<String> shortfall = shortfall();
    Violation.unless(shortfall.isEmpty(), "no convergence: %s", shortfall.orElse(""));
    world.assertConverged();
    chronicle.forgetPast();
    calls.forgetPast();
    seats.values().forEach(Seat::forgetPast);
  }

  /** Heals the network, then closes every end and checks that all that began has ended. */
  void finish() {
    heal();
    seats().forEach(seat -> leave(seat, false));
    server.close();
    rethrowErrors();
    witness.checkAllEnded();
  }

  @Override
  public void close() {
    world.close();
    seats.values().forEach(seat -> seat.witness.dismiss());
    witness.dismiss();
  }

  private Optional<String> shortfall() {
    for (Player player : players) {
      Seat seat = seats.get(player.seat);
      Optional<String> found = seat == null ? Optional.of("it left") : seat.shortfall(player);
      if (found.isPresent()) {
        return Optional.of("seat " + player.seat + ": " + found.get());
      }
    }
    return players.size() < seats.size() ? Optional.of("a join is unfinished") : Optional.empty();
  }

  private void calledOnServer(Actor target, int serial, @Nullable Thing about) {
    Call call = calls.get(serial);
    if (!call.toServer) {
      return; // A multicast runs here too, as does a client RPC of an unowned thing.
    }
    Player owner = (Player) target.owningConnection().orElseThrow().controller();
    Seat seat = seats.get(owner.seat);
    if (seat != null) {
      seat.toServer.ran(call, about);
    }
  }

  private void rethrowErrors() {
    if (!errors.isEmpty()) {
      Throwable first = errors.get(0);
      throw first.getCause() instanceof Violation violation
          ? violation
          : new AssertionError(first.getMessage(), first);
    }
  }

  private final class Rules implements GameMode {
    @Override
    public PlayerController login(LoginRequest request) {
      Player player = new Player();
      player.seat = Integer.parseInt(Objects.requireNonNull(request.options().get("seat")));
      return player;
    }

    @Override
    public void postLogin(PlayerController player) {
      players.add((Player) player);
      player.possess(spawn());
    }

    @Override
    public void logout(PlayerController controller, Disconnect why) {
      Player player = (Player) controller;
      players.remove(player);
      Violation.unless(
          why.cause() == Disconnect.Cause.CLOSED || !seats.containsKey(player.seat),
          "the server dropped seat %s: %s",
          player.seat,
          why);
    }
  }
}
