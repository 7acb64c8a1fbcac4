package dev.replication.netty;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.LagCompensation;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.MulticastRpc;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ServerRpc;
import dev.replication.Vec3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The server that src/test/js/scenarios.js plays on, with one Java client on UDP. */
final class BrowserGame implements GameMode, AutoCloseable {
  static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  static final NetTypes TYPES = NetTypes.of(Hero.class, Ferry.class, Buoy.class, Prediction.class);

  enum Suit {
    CLUBS,
    HEARTS
  }

  sealed interface Shape {}

  record Dot(double x) implements Shape {}

  record Pair(Shape left, Shape right) implements Shape {}

  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Everything(
      boolean flag,
      byte tiny,
      char letter,
      Integer boxed,
      long big,
      float ratio,
      @Quantize(min = 0, max = 10, step = 0.5) double level,
      String text,
      UUID id,
      Suit suit,
      Shape shape,
      Optional<String> maybe,
      int[] numbers,
      byte[] bytes,
      List<String> names,
      Set<Suit> suits,
      Map<String, Long> totals,
      ReplicatedList<Integer> queue,
      Actor actor) {}

  record Move(@Quantize(min = -1, max = 1) int pace) {}

  static final class Hero extends Pawn {
    final List<String> heard = new CopyOnWriteArrayList<>();
    final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
    @Replicated String name = "";
    @Replicated byte[] mural = new byte[0];

    @Replicated
    @Quantize(min = 0, max = 100, step = 1)
    double stamina = 100;

    void step(Move move, double seconds) {
      setLocation(location().plus(new Vec3(move.pace() * 100 * seconds, 0, 0)));
      stamina -= Math.abs(move.pace()) * seconds;
    }

    @ServerRpc
    Everything mirror(Everything value) {
      return value;
    }

    @ServerRpc
    void say(String text) {
      rpc(this::shout, text);
    }

    @MulticastRpc
    void shout(String text) {
      heard.add(text);
    }

    @ServerRpc
    void paint(byte[] picture) {
      mural = picture;
    }

    @ServerRpc
    void shove() {
      setLocation(location().plus(new Vec3(0, 50, 0)));
    }

    @ServerRpc
    void board(Ferry ferry) {
      setLocation(ferry.location());
      setNetBase(ferry);
    }

    @ServerRpc
    double whereWas(Ferry ferry, long renderMillis) {
      return LagCompensation.of((NetServer) netDriver())
          .location(ferry, Duration.ofMillis(renderMillis))
          .x();
    }

    @ServerRpc
    void askToBeKicked() {
      rpc(this::shout, "last words");
      owningConnection().orElseThrow().kick("As you wish.");
    }
  }

  /** Sails at 100 units a second, so its x tells the time. */
  static final class Ferry extends Actor {
    @Replicated double tide;

    Ferry() {
      setAlwaysRelevant(true);
      setNetUpdateFrequency(20);
    }
  }

  static final class Buoy extends Actor {}

  final BrowserTransport browsers;
  final NetServer server;
  final NetClient udp;
  final List<Disconnect> logouts = new CopyOnWriteArrayList<>();
  final List<Throwable> errors = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
  private final Ferry ferry = new Ferry();

  BrowserGame(BrowserTransport.Builder builder) {
    browsers = builder.bind(LOOPBACK);
    UdpTransport socket = UdpTransport.bind(LOOPBACK);
    server =
        NetDriver.server(TYPES)
            .gameMode(this)
            .map("harbour")
            .onError(errors::add)
            .listen(socket, browsers);
    LagCompensation.of(server).track(server.spawn(ferry));
    server.loadLevel("harbour", Map.of("buoy", new Buoy()));
    udp =
        NetDriver.client(TYPES)
            .option("name", "Java")
            .connect(UdpTransport.connect("127.0.0.1", socket.localAddress().getPort()));
    var unused = loop.scheduleAtFixedRate(this::tick, 0, 16, TimeUnit.MILLISECONDS);
    await(udp::isConnected);
  }

  String url() {
    return "http://127.0.0.1:" + browsers.localAddress().getPort();
  }

  <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, loop).join();
  }

  void await(BooleanSupplier condition) {
    for (int tries = 0; !ask(condition::getAsBoolean); tries++) {
      if (tries == 6_000) {
        throw new AssertionError("The game did not get there in a minute.");
      }
      LockSupport.parkNanos(10_000_000);
    }
  }

  @Override
  public CompletionStage<?> preLogin(LoginRequest request) {
    if (new String(request.token(), StandardCharsets.UTF_8).equals("stolen")) {
      throw new LoginRefusedException("That token is not yours.");
    }
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public PlayerController login(LoginRequest request) {
    Hero hero = new Hero();
    hero.name = request.options().getOrDefault("name", "");
    PlayerController player = new PlayerController();
    player.possess(request.server().spawn(hero));
    return player;
  }

  @Override
  public void logout(PlayerController player, Disconnect why) {
    logouts.add(why);
  }

  @Override
  public void close() {
    ask(
        () -> {
          loop.shutdown();
          udp.close();
          server.close();
          return null;
        });
    if (!errors.isEmpty()) {
      throw new AssertionError("The server's game failed.", errors.get(0));
    }
  }

  private void tick() {
    server.tickDispatch();
    ferry.tide = server.serverTime().toNanos() / 1e9;
    ferry.setLocation(100 * ferry.tide, 0, 0);
    server.tickFlush();
    udp.tickFlush();
  }
}
