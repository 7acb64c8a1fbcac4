package dev.replication.examples.physics;

import dev.replication.Actor;
import dev.replication.LagCompensation;
import dev.replication.NetServer;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.dyn4j.geometry.Geometry;
import org.jspecify.annotations.Nullable;

/** A player's body. One step, the same on both ends, walks, rides, pushes, throws and shoots. */
class Hero extends Pawn {
  static final double RADIUS = 0.4;
  private static final double SPEED = 3;
  private static final double RELOAD_SECONDS = 0.1;

  final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
  private final RigidBody body = addComponent(new RigidBody());

  @Replicated(condition = RepCondition.OWNER_ONLY)
  private double reload;

  /** Whether each shot hit, on the server. */
  final List<Boolean> verdicts = new ArrayList<>();

  Hero() {
    body.shape = Geometry.createCircle(RADIUS);
    body.density = 4;
    moves.whenIdle(last -> new Move(false, 0, last.aim(), Move.Action.NONE));
  }

  @Override
  protected void beginPlay() {
    if (netDriver() instanceof NetServer server) {
      LagCompensation.of(server).track(this);
    }
  }

  private void step(Move move, double seconds) {
    if (!(netBase() instanceof Car)) {
      Vec3 heading = new Rotator(move.heading(), 0, 0).direction();
      setVelocity(heading.times(move.walks() ? SPEED : 0));
      walkAndPush(seconds);
      ridePlatforms();
    }
    setRotation(new Rotator(move.aim(), 0, 0));
    reload = Math.max(0, reload - seconds);
    if (move.action() != Move.Action.NONE && reload == 0) {
      reload = RELOAD_SECONDS;
      if (move.action() == Move.Action.THROW) {
        release(Grenade.thrownBy(this));
      } else if (hasAuthority()) {
        shoot(move.aim());
      }
    }
  }

  private void walkAndPush(double seconds) {
    List<Actor> free = new ArrayList<>(List.of(this));
    List<Actor> fixed = new ArrayList<>();
    for (Crate crate : netDriver().actors(Crate.class)) {
      (takes(crate) ? free : fixed).add(crate);
    }
    body.spin = 0;
    Engine.step(free, fixed, seconds);
  }

  /** Returns whether this step moves a crate, which then goes back and runs again with the hero. */
  boolean takes(Crate crate) {
    if (crate.offerTo(this)) {
      moves.alsoPredict(crate);
      return true;
    }
    moves.stopPredicting(crate);
    return false;
  }

  void ridePlatforms() {
    Platform under = null;
    for (Platform platform : netDriver().actors(Platform.class)) {
      moves.alsoRewind(platform);
      under = platform.isUnder(this) ? platform : under;
    }
    setNetBase(under);
  }

  void release(Grenade grenade) {
    moves.spawn(grenade, grenade::fly);
  }

  private void shoot(double aim) {
    List<Hero> others = netDriver().actors(Hero.class).stream().filter(it -> it != this).toList();
    verdicts.add(asSeen(() -> Engine.raycast(location(), aim, others)) != null);
  }

  @Nullable Actor asSeen(Supplier<@Nullable Actor> raycast) {
    return LagCompensation.of((NetServer) netDriver()).rewind(moves.renderTime(), raycast);
  }
}
