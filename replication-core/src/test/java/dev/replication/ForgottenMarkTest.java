package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Push fields of components that are written without {@code markDirty()}. */
class ForgottenMarkTest extends Scenario {
  private static final NetTypes TYPES = NetTypes.of(Truck.class, Tank.class, Crate.class);
  private static final Duration SWEEP = Duration.ofSeconds(2);

  static class Truck extends Actor {
    @Replicated int miles;
    final Tank tank = addComponent(new Tank());
  }

  static class Tank extends ActorComponent {
    @Replicated(push = true)
    int fuel;
  }

  static class Crate extends ActorComponent {
    @Replicated(push = true)
    final List<String> goods = new ArrayList<>();
  }

  @OnEachLink
  void everyWriteArrivesAndTheFieldIsReportedOnce(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Truck truck = spawnSettled(new Truck());

    for (int fuel = 1; fuel <= 3; fuel++) {
      truck.tank.fuel = fuel;
      world.run(SWEEP);
      converge();
      assertThat(alice.replicaOf(truck).tank.fuel).isEqualTo(fuel);
    }

    assertThat(errors).singleElement().asString().contains("Tank.fuel", "markDirty()");
  }

  @OnEachLink
  void editInsideAListOfANestedComponentIsFoundWhileItsActorKeepsChanging(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Truck truck = spawnSettled(new Truck());
    Crate crate = truck.tank.addComponent(new Crate());
    converge();

    crate.goods.add("salt");
    for (int tick = 0; tick < 120; tick++) {
      truck.setLocation(++truck.miles, 0, 0);
      truck.tank.fuel++;
      truck.tank.markDirty();
      world.tick();
    }

    assertThat(alice.replicaOf(crate).goods).containsExactly("salt");
    assertThat(errors).singleElement().asString().contains("Crate.goods", "markDirty()");
  }

  @OnEachLink
  void markedWritesOfASlowActorAreNeverReported(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Truck truck = spawnSettled(new Truck());
    truck.setNetUpdateFrequency(0.7);

    for (int tick = 0; tick < 150; tick++) {
      truck.tank.fuel++;
      truck.tank.markDirty();
      world.tick();
    }
    world.run(SWEEP);
    converge();

    assertThat(alice.replicaOf(truck).tank.fuel).isEqualTo(150);
    assertThat(errors).isEmpty();
  }
}
