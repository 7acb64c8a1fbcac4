package dev.replication.examples.physics;

import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Alice boards a platform, where she walks and stands by turns. Bob strafes and shoots at her. */
final class PlatformScene implements Scene {
  private final Platform platform = new Platform();
  private final List<Boolean> hitsOnScreen = new ArrayList<>();
  private Vec3 goal = Vec3.ZERO;
  private double walkedAt;
  private double shotAt;
  private double worstMetres;

  @Override
  public String title() {
    return "Riding a platform";
  }

  @Override
  public List<Figure> play(Yard yard) {
    yard.server.spawn(platform);
    yard.rest();
    double start = yard.seconds();
    yard.onTick = seconds -> movePlatform(yard, yard.seconds() - start);
    yard.play(3, () -> wander(yard), () -> {});
    long before = yard.alice.corrections();
    yard.play(
        SECONDS,
        () -> {
          wander(yard);
          measure(yard, yard.alice);
        },
        () -> {
          shoot(yard);
          measure(yard, yard.bob);
        });
    long corrections = yard.alice.corrections() - before;
    yard.play(
        0.5, () -> wander(yard), () -> yard.bob.move(new Move(false, 0, 0, Move.Action.NONE)));
    return List.of(
        Figure.atMost("corrections aboard", (double) corrections, 0),
        Figure.atMost("cm from her place, at worst", 100 * worstMetres, 2),
        Figure.atLeast("% of hits on screen that count", share(yard.bob.hero().verdicts), 98));
  }

  private void movePlatform(Yard yard, double seconds) {
    Hero rider = yard.alice.hero();
    boolean byHand = !yard.featuresOn && platform.isUnder(rider);
    Vec3 place = Yard.placeOn(platform, rider);
    platform.moveTo(seconds);
    if (byHand) {
      rider.setLocation(platform.location().plus(Yard.turned(place, platform.rotation().yaw())));
    }
  }

  /** Walks to another spot of the platform every two seconds. */
  private void wander(Yard yard) {
    Yard.Player alice = yard.alice;
    Vec3 here = alice.seesOn(platform, alice.hero());
    double phase = yard.seconds() % 2;
    if (phase < 0.1) {
      goal = new Rotator(yard.random.nextDouble(360), 0, 0).direction().times(1.5);
    }
    boolean walks =
        here.length() > 2.5 || (phase > 0.1 && phase < 1 && here.distanceTo(goal) > 0.2);
    walkedAt = walks ? yard.seconds() : walkedAt;
    double yaw = alice.screen().rotation(alice.own(platform)).yaw() + Yard.bearing(here, goal);
    yaw = Math.IEEEremainder(yaw, 360);
    alice.move(new Move(walks, yaw, yaw, Move.Action.NONE));
  }

  /** Only a rider who has stood for a while has one place, for the server and both screens. */
  private void measure(Yard yard, Yard.Player viewer) {
    if (yard.seconds() - walkedAt > 0.5) {
      Vec3 place = Yard.placeOn(platform, yard.alice.hero());
      double metres = viewer.seesOn(platform, yard.alice.hero()).distanceTo(place);
      worstMetres = Math.max(worstMetres, metres);
    }
  }

  /** Spreads the shots over and beyond the target's width, so that some only graze it. */
  private void shoot(Yard yard) {
    Yard.Player bob = yard.bob;
    Vec3 target = bob.sees(yard.alice.hero());
    Vec3 stray = new Rotator(yard.random.nextDouble(360), 0, 0).direction();
    Vec3 aimed = target.plus(stray.times(yard.random.nextDouble(1.5 * Hero.RADIUS)));
    double aim = Yard.bearing(bob.sees(bob.hero()), aimed);
    boolean shoots = yard.seconds() - shotAt > 0.12;
    double heading = yard.seconds() % 2 < 1 ? 90 : -90;
    bob.move(new Move(true, heading, aim, shoots ? Move.Action.SHOOT : Move.Action.NONE));
    if (shoots) {
      shotAt = yard.seconds();
      Vec3 offset = Yard.turned(target.minus(bob.sees(bob.hero())), -aim);
      hitsOnScreen.add(Math.abs(offset.y()) < Hero.RADIUS);
    }
  }

  private double share(List<Boolean> verdicts) {
    return IntStream.range(0, hitsOnScreen.size())
        .filter(hitsOnScreen::get)
        .map(shot -> shot < verdicts.size() && verdicts.get(shot) ? 100 : 0)
        .average()
        .orElse(0);
  }
}
