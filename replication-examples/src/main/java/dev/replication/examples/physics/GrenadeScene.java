package dev.replication.examples.physics;

import dev.replication.Vec3;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Alice paces up and down, and throws a grenade in some direction twice a second. */
final class GrenadeScene implements Scene {
  private final Set<Grenade> shown = new HashSet<>();
  private int thrown;
  private int exploded;
  private double thrownAt;
  private int framesWaited;
  private int longestWait;
  private double worstMetres;

  @Override
  public String title() {
    return "Throwing grenades";
  }

  @Override
  public List<Figure> play(Yard yard) {
    if (!yard.featuresOn) {
      yard.onTick = seconds -> yard.server.actors(Grenade.class).forEach(one -> one.fly(seconds));
    }
    yard.rest();
    yard.play(SECONDS, () -> act(yard, yard.seconds() - thrownAt > 0.5), () -> {});
    yard.play(0.4, () -> act(yard, false), () -> {});
    return List.of(
        Figure.atMost("frames until shown, at worst", longestWait, 0),
        Figure.atMost("shown twice or never", Math.abs(shown.size() - thrown), 0),
        Figure.atMost("cm from the explosion, at worst", 100 * worstMetres, 10),
        Figure.atLeast("explosions", exploded, 30));
  }

  private void act(Yard yard, boolean throwing) {
    double aim = yard.random.nextDouble(-180, 180);
    double heading = yard.seconds() % 4 < 2 ? 0 : 180;
    yard.alice.move(new Move(true, heading, aim, throwing ? Move.Action.THROW : Move.Action.NONE));
    if (throwing) {
      thrown++;
      thrownAt = yard.seconds();
    }
    for (Grenade grenade : yard.alice.link().client().actors(Grenade.class)) {
      shown.add(grenade);
      Vec3 drawn = yard.alice.screen().location(grenade);
      grenade.onExplosion =
          place -> {
            exploded++;
            worstMetres = Math.max(worstMetres, drawn.distanceTo(place));
          };
    }
    framesWaited = shown.size() < thrown ? framesWaited + 1 : 0;
    longestWait = Math.max(longestWait, framesWaited);
  }
}
