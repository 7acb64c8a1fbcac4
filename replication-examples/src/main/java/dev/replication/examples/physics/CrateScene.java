package dev.replication.examples.physics;

import dev.replication.Vec3;
import java.util.List;

/** Alice walks up to a crate and pushes it, and goes round it whenever it nears a wall. */
final class CrateScene implements Scene {
  private final Crate crate = new Crate();
  private double pushedMetres;
  private Vec3 goal = new Vec3(8, 3, 0);

  @Override
  public String title() {
    return "Pushing a crate";
  }

  @Override
  public List<Figure> play(Yard yard) {
    crate.setLocation(4, 0, 0);
    yard.server.spawn(crate);
    yard.onTick =
        seconds -> {
          crate.update(seconds);
          pushedMetres += crate.velocity().length() * seconds;
        };
    yard.rest();
    long before = yard.alice.corrections();
    yard.play(SECONDS, () -> push(yard), () -> {});
    return List.of(
        Figure.under("corrections a second", (yard.alice.corrections() - before) / SECONDS, 1),
        Figure.atLeast("metres pushed", pushedMetres, 10));
  }

  private void push(Yard yard) {
    Vec3 here = yard.alice.sees(yard.alice.hero());
    Vec3 box = yard.alice.sees(crate);
    if (box.distanceTo(goal) < 2) {
      goal = goal.times(-1);
    }
    double wanted = Yard.bearing(box, goal);
    double toBox = Yard.bearing(here, box);
    double astray = Math.IEEEremainder(toBox - wanted, 360);
    double heading = Math.IEEEremainder(toBox + Math.max(-85, Math.min(85, 2 * astray)), 360);
    yard.alice.move(new Move(true, heading, heading, Move.Action.NONE));
  }
}
