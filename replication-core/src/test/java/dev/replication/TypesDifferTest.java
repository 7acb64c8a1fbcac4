package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TypesDifferTest extends Scenario {
  static class Door extends Actor {
    @RepNotify boolean open;

    void onRepOpen() {}
  }

  static class Lamp extends Actor {}

  static class ServerDoor extends Door {
    int secret;
  }

  static class DrawnDoor extends Door {
    boolean animated;

    @Override
    void onRepOpen() {
      animated = true;
    }
  }

  static class LockedDoor extends Door {
    @Replicated int code;
  }

  static final NetTypes TYPES = NetTypes.of(Door.class, Lamp.class);

  private NetClient connect(NetTypes types, LinkConditions conditions) {
    SimulatedLink link = world.network().newLink();
    link.setConditions(conditions);
    NetClient client = NetDriver.client(types).connect(link);
    for (int tick = 0; tick < 300; tick++) {
      world.tick();
      client.tickFlush();
    }
    return client;
  }

  @OnEachLink
  void clientWithOtherTypesIsToldWhichClassDiffers(LinkConditions link) {
    start(TYPES, link);
    try (NetClient client = connect(NetTypes.of(Door.class), link)) {
      Disconnect why = client.disconnectReason().orElseThrow();

      assertThat(why.cause()).isEqualTo(Disconnect.Cause.TYPES_DIFFER);
      assertThat(why.message()).contains("Lamp");
      assertThat(server.connections()).hasSize(1);
    }
  }

  @OnEachLink
  void eachEndMayUseItsOwnSubclassAndOrderOfRegistration(LinkConditions link) {
    start(TYPES, link);
    server.spawn(new ServerDoor()).open = true;
    NetTypes drawn = NetTypes.builder().add(Lamp.class).add(Door.class, DrawnDoor::new).build();

    try (NetClient client = connect(drawn, link)) {
      assertThat(client.actors(DrawnDoor.class)).singleElement().matches(door -> door.animated);
    }
    assertThat(alice.client().actors(Door.class)).singleElement().isExactlyInstanceOf(Door.class);
  }

  record Step(int x) {}

  record Leap(int x, int z) {}

  /** No field says what its input is, so the schema cannot. */
  static class Walker extends Pawn {
    Walker(Class<?> input) {
      addComponent(new Prediction<>(input, (move, seconds) -> {}));
    }

    static NetTypes types(Class<?> input) {
      return NetTypes.builder()
          .add(Walker.class, () -> new Walker(input))
          .add(Prediction.class)
          .build();
    }
  }

  @OnEachLink
  void undeclaredInputThatDiffersEndsTheConnectionOnceThePawnArrives(LinkConditions link) {
    start(Walker.types(Leap.class), link);
    List<PlayerController> earlier = server.actors(PlayerController.class);
    try (NetClient client = connect(Walker.types(Step.class), link)) {
      server.actors(PlayerController.class).stream()
          .filter(player -> !earlier.contains(player))
          .forEach(player -> player.possess(server.spawn(new Walker(Leap.class))));
      for (int tick = 0; tick < 300; tick++) {
        world.tick();
        client.tickFlush();
      }
      Disconnect why = client.disconnectReason().orElseThrow();

      assertThat(why.cause()).isEqualTo(Disconnect.Cause.TYPES_DIFFER);
      assertThat(why.message()).contains("Walker", "Step");
    }
  }

  @Test
  void unregisteredSubclassWithReplicatedFieldsIsRefusedAtTheSpawn() {
    start(TYPES, LinkConditions.PERFECT);

    assertThatThrownBy(() -> server.spawn(new LockedDoor()))
        .isInstanceOf(NetTypeException.class)
        .hasMessageContaining("LockedDoor.code");
    assertThat(server.actors(Door.class)).isEmpty();
  }

  @Test
  void factoryThatThrowsCostsOnlyThatActor() {
    Supplier<Door> broken =
        () -> {
          throw new IllegalStateException("no texture");
        };
    startCollectingErrors(
        NetTypes.builder().add(Lamp.class).add(Door.class, broken).build(), Worlds.LOSSY);
    Door door = server.spawn(new Door());
    world.settle();
    door.open = true;
    Lamp lamp = server.spawn(new Lamp());
    world.settle();

    assertThat(errors).singleElement().asString().contains("Door", "no texture");
    assertThat(alice.has(lamp)).isTrue();
  }
}
