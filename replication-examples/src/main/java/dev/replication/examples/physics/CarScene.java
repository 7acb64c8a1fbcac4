package dev.replication.examples.physics;

import dev.replication.Vec3;
import java.util.List;

/** Bob drives in wavering circles. Alice sits beside him and looks around. */
final class CarScene implements Scene {
  private static final Vec3 DRIVER_SEAT = new Vec3(0.3, 0.45, 0);
  private static final Vec3 PASSENGER_SEAT = new Vec3(0.3, -0.45, 0);

  private final Car car = new Car();
  private double worstMetres;

  @Override
  public String title() {
    return "Sitting in another player's car";
  }

  @Override
  public List<Figure> play(Yard yard) {
    car.setLocation(0, -4, 0);
    yard.server.spawn(car).setNetPilot(yard.bob.link().controllerOnServer());
    seat(yard);
    if (yard.featuresOn) {
      yard.alice.hero().setNetBase(car);
      yard.bob.hero().setNetBase(car);
    } else {
      yard.onTick = seconds -> seat(yard);
    }
    yard.rest();
    long before = yard.alice.corrections();
    yard.play(SECONDS, () -> lookAround(yard), () -> drive(yard));
    return List.of(
        Figure.atMost("corrections aboard", (double) (yard.alice.corrections() - before), 0),
        Figure.atMost("cm from her seat, at worst", 100 * worstMetres, 2));
  }

  private void seat(Yard yard) {
    double yaw = car.rotation().yaw();
    yard.alice.hero().setLocation(car.location().plus(Yard.turned(PASSENGER_SEAT, yaw)));
    yard.bob.hero().setLocation(car.location().plus(Yard.turned(DRIVER_SEAT, yaw)));
  }

  private void lookAround(Yard yard) {
    yard.alice.move(new Move(false, 0, 170 * Math.sin(yard.seconds()), Move.Action.NONE));
    measure(yard, yard.alice);
  }

  private void drive(Yard yard) {
    double now = yard.seconds();
    Car.Drive drive = new Car.Drive(0.7 + 0.3 * Math.sin(2 * now), 0.8 + 0.2 * Math.sin(3 * now));
    yard.bob.own(car).drives.submit(drive, yard.bob.frame());
    measure(yard, yard.bob);
  }

  private void measure(Yard yard, Yard.Player viewer) {
    double metres = viewer.seesOn(car, yard.alice.hero()).distanceTo(PASSENGER_SEAT);
    worstMetres = Math.max(worstMetres, metres);
  }
}
