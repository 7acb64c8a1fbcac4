package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Prediction;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One server and its clients on a bad network. Any broken guarantee is an AssertionError. */
final class Game implements AutoCloseable {
  private static final NetTypes TYPES =
      NetTypes.of(
          Thing.class,
          Runner.class,
          Prediction.class,
          Part.class,
          Vault.class,
          Player.class,
          Keep.Ground.class);
  private static final LinkConditions CUT = LinkConditions.PERFECT.withLoss(1);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Slow, so that waiting takes few frames. */
  private static final Pace HEALING = new Pace(10, false);

  /** Longer than any trouble, delay, update interval or stay out of range. */
  private static final Duration AFTERMATH = Duration.ofMillis(3_500);

  final Chronicle chronicle = new Chronicle();
  final CallBook calls = new CallBook();
  final Lobby lobby = new Lobby(this);
  final NetServer server;
  final TestWorld world;
  private final Terminal.Factory clients;
  private final RandomGenerator random;
  private final Witness witness;
  private final Director director = new Director(this);
  private final Trouble serverTrouble = new Trouble();
  private final Map<Integer, Seat> seats = new LinkedHashMap<>();
  private final List<Thing> tornOff = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private Weather weather = Weather.PERFECT;
  private Pace pace = Pace.STEADY;
  private int lastSeat;

  Game(long seed) {
    this(seed, JavaTerminal::new);
  }

  Game(long seed, Terminal.Factory clients) {
    this.clients = clients;
    random = new SplittableRandom(~seed);
    world =
        TestWorld.builder(TYPES)
            .seed(seed)
            .frame(HEALING.nextFrame(random))
            .server(builder -> builder.gameMode(lobby).onError(errors::add))
            .clients(builder -> builder.onError(errors::add))
            .build();
    server = world.server();
    witness = Witness.watch(server, this::calledOnServer);
  }

  void setWeather(Weather weather, Pace pace) {
    this.weather = weather;
    this.pace = pace;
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

  /** Returns a seat, unless its client has left. */
  Optional<Seat> seat(int id) {
    return Optional.ofNullable(seats.get(id));
  }

  <T extends Thing> T spawn(T thing) {
    server.spawn(thing);
    chronicle.follow(thing);
    return thing;
  }

  void tearOff(Thing thing) {
    thing.tornOff = true;
    thing.tearOff();
    tornOff.add(thing);
  }

  /** Adds a client. If it {@code resumes}, it takes over an absent player, if there is one. */
  Seat join(boolean resumes) {
    Seat seat = new Seat(++lastSeat, resumes, this, clients);
    seats.put(seat.id, seat);
    return seat;
  }

  /** Closes a client; if it {@code vanishes}, the server hears no goodbye and must time it out. */
  void leave(Seat seat, boolean vanishes) {
    if (vanishes) {
      seat.client.link().setConditions(CUT);
    }
    seats.remove(seat.id);
    seat.client.leave();
  }

  void disturb(Seat seat, int length, int choice) {
    long nowMillis = elapsed().toMillis();
    switch (choice % 13) {
      case 0, 1, 2, 3 -> seat.trouble.start(false, nowMillis, length);
      case 4, 5, 6, 7 -> seat.trouble.start(true, nowMillis, length);
      case 8, 9, 10, 11 -> seat.client.link().changeAddress();
      default -> serverTrouble.start(true, nowMillis, length);
    }
  }

  void changePath(Seat seat, int shape, int choice) {
    seat.route = Route.of(shape, choice / 2);
    // A handshake needs two round trips from one address, so it could never outrun these.
    if (choice % 2 == 0 && seat.client.isConnected()) {
      seat.client.link().changeAddress();
    }
  }

  void tick() {
    Duration frame = pace.nextFrame(random);
    world.network().advance(frame);
    long nowMillis = elapsed().toMillis();
    for (Seat seat : seats.values()) {
      seat.client
          .link()
          .setConditions(
              seat.trouble.isCutOff(nowMillis)
                  ? CUT
                  : seat.route.under(weather.conditionsAt(seat.id, seat.route.detourMillis())));
    }
    if (!serverTrouble.isStalled(nowMillis)) {
      tickServer(frame);
    }
    for (Seat seat : seats.values()) {
      if (!seat.trouble.isStalled(nowMillis)) {
        seat.tick(frame);
      }
    }
    rethrowErrors();
  }

  private void tickServer(Duration frame) {
    server.tickDispatch();
    List<Seat> present = seats();
    List<Thing> things = chronicle.things();
    things.forEach(thing -> thing.gait.advance(thing, frame.toNanos() / 1e9, random));
    things.forEach(thing -> flushUnlessWatched(thing, present));
    chronicle.beforeFlush(present);
    calls.beforeFlush(present);
    server.tickFlush();
    chronicle.recordFlush(present);
    calls.recordFlush(chronicle);
    lobby.checkFates();
    tornOff.forEach(Thing::destroy);
    tornOff.clear();
  }

  /** A write to a partly dormant thing needs no flush if a seat that has it keeps it awake. */
  private static void flushUnlessWatched(Thing thing, List<Seat> present) {
    if (thing.quietWriteDue) {
      thing.quietWriteDue = false;
      thing.lastWriteWasQuiet =
          thing.netUpdateFrequency() == Double.POSITIVE_INFINITY
              && present.stream()
                  .anyMatch(
                      seat -> !thing.sleepsFor(seat.id) && Relevancy.mustHold(seat, thing, false));
      if (!thing.lastWriteWasQuiet) {
        thing.flushDormancy();
      }
    }
  }

  /**
   * Stops all motion, makes the network perfect, and requires every client to end up with just what
   * it is owed.
   */
  void heal() {
    setWeather(Weather.PERFECT, HEALING);
    chronicle.things().forEach(thing -> thing.gait = Gait.REST);
    seats.values().forEach(seat -> seat.steering = 0);
    seats.values().forEach(seat -> seat.route = Route.OPEN);
    Duration deadline = elapsed().plus(PATIENCE);
    while (true) {
      Duration end = elapsed().plus(AFTERMATH);
      List<Pose> before = runnerPoses();
      while (elapsed().compareTo(end) < 0) {
        tick();
      }
      // The model does not see the ticks of settle(), so no runner may still be rolling out.
      if ((shortfall().isEmpty() && before.equals(runnerPoses())) || end.compareTo(deadline) > 0) {
        break;
      }
      // A client stays ahead by the inputs that were lost, until a later one is answered.
      seats.values().forEach(Seat::steerIfAhead);
    }
    world.settle();
    rethrowErrors();
    Optional<String> shortfall = shortfall();
    Violation.unless(shortfall.isEmpty(), "no convergence: %s", shortfall.orElse(""));
    world.assertConverged();
    chronicle.forgetPast();
    calls.forgetPast();
    seats.values().forEach(Seat::forgetPast);
  }

  private List<Pose> runnerPoses() {
    return server.actors(Runner.class).stream().map(Pose::of).toList();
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
    seats.values().forEach(seat -> seat.client.close());
    witness.dismiss();
  }

  private Optional<String> shortfall() {
    for (Seat seat : seats.values()) {
      Optional<String> found = seat.shortfall(server.map());
      if (found.isPresent()) {
        return Optional.of("seat " + seat.id + ": " + found.get());
      }
    }
    return lobby.players().stream()
        .filter(player -> !seats.containsKey(player.seat))
        .map(player -> "seat " + player.seat + " left, and its player did not")
        .findFirst();
  }

  private void calledOnServer(Actor target, int serial, @Nullable Thing about) {
    Call call = calls.get(serial);
    if (!call.toServer) {
      return; // A multicast runs here too, as does a client RPC of an unowned thing.
    }
    Player owner = (Player) target.owningConnection().orElseThrow().controller();
    Seat seat = seats.get(owner.seat);
    if (seat != null) {
      seat.toServer.ran(call, Snapshot.guidOf(about));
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
}
