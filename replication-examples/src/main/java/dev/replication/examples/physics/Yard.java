package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.Interpolation;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Prediction;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;

/** A server at 30 Hz and two players, at 60 and 72 frames a second, on a simulated network. */
final class Yard implements AutoCloseable {
  private static final NetTypes TYPES =
      NetTypes.of(
          Hero.class,
          PlainHero.class,
          Platform.class,
          Car.class,
          Crate.class,
          Grenade.class,
          RigidBody.class,
          Prediction.class);
  private static final LinkConditions LINK =
      LinkConditions.PERFECT
          .withLatency(Duration.ofMillis(40))
          .withJitter(Duration.ofMillis(20))
          .withLoss(0.02);
  private static final int BEATS_PER_SECOND = 360;
  private static final int BEATS_PER_TICK = 12;
  private static final Duration BEAT = Duration.ofSeconds(1).dividedBy(BEATS_PER_SECOND);

  /** Whether the game uses bases, neighbours, predicted spawns and rewinding. */
  final boolean featuresOn;

  final Random random;
  final NetServer server;
  final Player alice;
  final Player bob;

  /** The scene's own part of the server's frame, which takes the frame's seconds. */
  DoubleConsumer onTick = seconds -> {};

  private final List<Throwable> errors = new ArrayList<>();
  private final TestWorld world;
  private long beats;

  /** A bot: its client, its screen, and its hero on the server. */
  record Player(TestClient link, Interpolation screen, Hero hero, int beatsPerFrame) {
    <A extends Actor> A own(A original) {
      return link.replicaOf(original);
    }

    Vec3 sees(Actor original) {
      return screen.location(own(original));
    }

    /** Returns where an actor is drawn, from the drawn pose of another. */
    Vec3 seesOn(Actor base, Actor rider) {
      return turned(sees(rider).minus(sees(base)), -screen.rotation(own(base)).yaw());
    }

    Duration frame() {
      return BEAT.multipliedBy(beatsPerFrame);
    }

    void move(Move move) {
      own(hero).moves.submit(move, frame());
    }

    long corrections() {
      return own(hero).moves.corrections();
    }
  }

  Yard(long seed, boolean featuresOn) {
    this.featuresOn = featuresOn;
    random = new Random(seed);
    world =
        TestWorld.builder(TYPES)
            .seed(seed)
            .conditions(LINK)
            .server(builder -> builder.locationPrecision(0.001).onError(errors::add))
            .clients(builder -> builder.onError(errors::add))
            .build();
    server = world.server();
    alice = join(6, new Vec3(0, -1, 0));
    bob = join(5, new Vec3(-10, -6, 0));
  }

  static Vec3 turned(Vec3 offset, double degrees) {
    Vec3 x = new Rotator(degrees, 0, 0).direction();
    return x.times(offset.x()).plus(new Vec3(-x.y(), x.x(), 0).times(offset.y()));
  }

  /** Returns where an actor is, from the pose of another. */
  static Vec3 placeOn(Actor base, Actor rider) {
    return turned(rider.location().minus(base.location()), -base.rotation().yaw());
  }

  static double bearing(Vec3 from, Vec3 to) {
    return Math.toDegrees(Math.atan2(to.y() - from.y(), to.x() - from.x()));
  }

  double seconds() {
    return (double) beats / BEATS_PER_SECOND;
  }

  /** Lets time pass with no input, until the clients have what was spawned. */
  void rest() {
    play(1, () -> {}, () -> {});
  }

  /** Plays, and runs each bot between the dispatch and the flush of its frames. */
  void play(double seconds, Runnable aliceActs, Runnable bobActs) {
    for (long end = beats + Math.round(seconds * BEATS_PER_SECOND); beats < end; beats++) {
      world.network().advance(BEAT);
      if (beats % BEATS_PER_TICK == 0) {
        server.tickDispatch();
        onTick.accept((double) BEATS_PER_TICK / BEATS_PER_SECOND);
        server.tickFlush();
      }
      frame(alice, aliceActs);
      frame(bob, bobActs);
    }
  }

  @Override
  public void close() {
    world.close();
    if (!errors.isEmpty()) {
      throw new IllegalStateException("The game threw.", errors.get(0));
    }
  }

  private void frame(Player player, Runnable acts) {
    if (beats % player.beatsPerFrame == 0) {
      player.link.client().tickDispatch();
      acts.run();
      player.link.client().tickFlush();
    }
  }

  private Player join(int beatsPerFrame, Vec3 at) {
    TestClient link = world.join();
    Hero hero = featuresOn ? new Hero() : new PlainHero();
    hero.setLocation(at);
    link.controllerOnServer().possess(server.spawn(hero));
    return new Player(link, Interpolation.of(link.client()), hero, beatsPerFrame);
  }
}
