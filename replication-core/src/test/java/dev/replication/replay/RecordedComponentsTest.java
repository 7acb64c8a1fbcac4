package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Replay;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A player tells default components that the server removed from those added in a later release.
 */
class RecordedComponentsTest {
  private static final NetTypes FIRST = NetTypes.of(Tank.class, Turret.class, Gun.class);
  private static final NetTypes LATER =
      NetTypes.builder()
          .add(Tank.class, () -> armed(new Tank()))
          .add(Turret.class, () -> armed(new Turret()))
          .add(Gun.class)
          .build();

  static class Gun extends ActorComponent {
    String role = "new";
  }

  static class Turret extends ActorComponent {
    final Gun gun = addComponent(gun("turret"));
  }

  static class Tank extends Actor {
    final Gun bow = addComponent(gun("bow"));
    final Gun stern = addComponent(gun("stern"));
    final Gun roof = addComponent("roof", gun("roof"));
  }

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void removedOnesStayAwayWhenEverTheyWereRemoved(int when) throws IOException {
    Path file = folder.resolve("game.replay");
    try (TestWorld world = Spectator.world(FIRST).build()) {
      NetServer server = world.server();
      Tank tank = new Tank();
      Turret turret = new Turret();
      List<Runnable> steps =
          List.of(() -> server.spawn(tank), () -> record(server, file, world), () -> {});
      for (int step = 0; step < steps.size(); step++) {
        if (step == when) {
          tank.removeComponent(tank.bow);
          tank.removeComponent(tank.roof);
          turret.removeComponent(turret.gun);
        }
        steps.get(step).run();
      }
      world.tick();
      tank.addComponent(turret);
      for (int frame = 0; frame < 250; frame++) {
        tank.setLocation(frame, 0, 0);
        world.tick();
      }
    }

    assertPlays(file, FIRST, List.of("stern"), List.of());
    assertPlays(file, LATER, List.of("stern", "new"), List.of("new"));
  }

  @Test
  void aNewOneOfAnOldClassPlaysAsConstructed() throws IOException {
    Path file = folder.resolve("game.replay");
    try (TestWorld world = Spectator.world(FIRST).build()) {
      world.server().spawn(new Tank()).addComponent(new Turret());
      record(world.server(), file, world);
    }

    assertPlays(file, LATER, List.of("bow", "stern", "roof", "new"), List.of("turret", "new"));
  }

  private static void assertPlays(
      Path file, NetTypes types, List<String> onTank, List<String> onTurret) throws IOException {
    try (Spectator viewer = new Spectator(types, Replay.open(file))) {
      for (Runnable way :
          List.<Runnable>of(() -> viewer.play(5), () -> viewer.seek(5), () -> viewer.seek(250))) {
        way.run();
        Tank tank = viewer.only(Tank.class);
        assertThat(rolesOn(tank)).isEqualTo(onTank);
        assertThat(rolesOn(tank.component(Turret.class).orElseThrow())).isEqualTo(onTurret);
      }
      assertThat(viewer.errors).isEmpty();
    }
  }

  private static void record(NetServer server, Path file, TestWorld world) {
    try {
      server.record(file);
    } catch (IOException error) {
      throw new AssertionError(error);
    }
    world.tick();
  }

  private static List<String> rolesOn(NetObject parent) {
    return parent.netComponents(Gun.class).stream().map(gun -> gun.role).toList();
  }

  private static Gun gun(String role) {
    Gun gun = new Gun();
    gun.role = role;
    return gun;
  }

  private static <T extends NetObject> T armed(T object) {
    object.addComponent(new Gun());
    return object;
  }
}
