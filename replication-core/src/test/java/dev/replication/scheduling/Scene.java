package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.EndPlayReason;
import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.MulticastRpc;
import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.NetViewer;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A server whose players each get a pawn, ticking at 50 Hz on the simulated network. */
final class Scene implements AutoCloseable {
  static final int TICKS_PER_SECOND = 50;
  private static final NetTypes TYPES =
      NetTypes.of(
          Avatar.class,
          Prop.class,
          Guarded.class,
          PushProp.class,
          Ranked.class,
          Pouch.class,
          Camera.class);

  /** A player's pawn. */
  static class Avatar extends Pawn {
    @Replicated long value;
  }

  /** A controller that may look from somewhere other than its view target. */
  static class Camera extends PlayerController {
    @Nullable Vec3 eye;

    @Override
    protected Vec3 viewLocation() {
      return eye != null ? eye : super.viewLocation();
    }
  }

  /** A polled actor that counts how often it is compared. */
  static class Prop extends Actor {
    @Replicated long value;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int secret;

    int compares;
    Runnable beforeCompare = () -> {};
    Predicate<NetViewer> dormantFor = viewer -> false;
    @Nullable EndPlayReason ended;
    int alarms;

    @Override
    protected void preReplication() {
      compares++;
      beforeCompare.run();
    }

    @Override
    protected boolean isDormantFor(NetViewer viewer) {
      return dormantFor.test(viewer);
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      ended = reason;
    }

    @MulticastRpc(ignoreDistance = true)
    void alarm() {
      alarms++;
    }
  }

  /** A prop with a veto. */
  static class Guarded extends Prop {
    Predicate<NetViewer> visibleTo = viewer -> true;

    @Override
    protected boolean isNetRelevantFor(NetViewer viewer) {
      return visibleTo.test(viewer);
    }
  }

  /** A prop that ranks itself last, and notes the rank that it would have had. */
  static class Ranked extends Prop {
    double defaultRankPerSecond;

    @Override
    protected double netPriorityFor(NetViewer viewer, double secondsWaited) {
      defaultRankPerSecond = super.netPriorityFor(viewer, 1);
      return 0;
    }
  }

  /** An actor with only a push field. */
  static class PushProp extends Actor {
    @Replicated(push = true)
    int charge;

    int compares;

    @Override
    protected void preReplication() {
      compares++;
    }
  }

  /** A component with a field for the owner. */
  static class Pouch extends ActorComponent {
    @Replicated(condition = RepCondition.OWNER_ONLY)
    int gold;
  }

  /** One client, with its controller and pawn as the server has them. */
  record Player(TestClient end, Camera controller, Avatar pawn) {
    NetClient client() {
      return end.client();
    }

    SimulatedLink link() {
      return end.link();
    }

    NetConnection connection() {
      return end.connection();
    }

    boolean has(Actor actor) {
      return end.has(actor);
    }

    <A extends Actor> A replicaOf(A actor) {
      return end.replicaOf(actor);
    }
  }

  private static final class PawnForEach implements GameMode {
    @Override
    public PlayerController login(LoginRequest request) {
      return new Camera();
    }

    @Override
    public void postLogin(PlayerController player) {
      player.possess(player.netDriver().spawn(new Avatar()));
    }
  }

  final NetServer server;
  private final TestWorld world;
  private final List<Throwable> errors = new ArrayList<>();

  Scene() {
    this(builder -> {});
  }

  Scene(Consumer<NetServer.Builder> settings) {
    world =
        TestWorld.builder(TYPES)
            .frame(Duration.ofSeconds(1).dividedBy(TICKS_PER_SECOND))
            .server(builder -> builder.gameMode(new PawnForEach()).onError(errors::add))
            .server(settings)
            .build();
    server = world.server();
  }

  /** Joins a player whose pawn stands at the origin and looks along +x. */
  Player join() {
    return join(LinkConditions.PERFECT);
  }

  /** Joins a player after giving every link these conditions. */
  Player join(LinkConditions conditions) {
    world.setConditions(conditions);
    TestClient client = world.join();
    Camera controller = (Camera) client.controllerOnServer();
    return new Player(client, controller, (Avatar) Objects.requireNonNull(controller.pawn()));
  }

  <A extends Actor> A spawnAt(A actor, double x, double y) {
    actor.setLocation(x, y, 0);
    return server.spawn(actor);
  }

  void tick(int count) {
    for (int i = 0; i < count; i++) {
      world.tick();
    }
  }

  void run(double seconds) {
    tick((int) Math.round(seconds * TICKS_PER_SECOND));
  }

  void assertConverged() {
    world.assertConverged();
  }

  /** Returns the errors reported so far. Any that a test does not take make it fail. */
  List<Throwable> takeErrors() {
    List<Throwable> taken = List.copyOf(errors);
    errors.clear();
    return taken;
  }

  @Override
  public void close() {
    world.close();
    assertThat(errors).isEmpty();
  }
}
