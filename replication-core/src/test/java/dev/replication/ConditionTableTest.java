package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every condition, for each way in which a client can stand to an actor. */
class ConditionTableTest {
  static class Dial extends ActorComponent {
    @Replicated int value;
  }

  static class Panel extends Pawn {
    final Dial dial = addComponent(new Dial());
    @Replicated int number;
    @Replicated final List<String> notes = new ArrayList<>();

    void write(int value) {
      number = value;
      notes.add("note " + value);
      dial.value = value;
      setLocation(value, 0, 0);
    }

    void assertShows(int value, String why) {
      assertThat(number).as("field, " + why).isEqualTo(value);
      assertThat(notes).as("list, " + why).hasSize(value);
      assertThat(dial.value).as("component, " + why).isEqualTo(value);
    }
  }

  /** The columns of the table. */
  enum Standing {
    POSSESSOR,
    POSSESSOR_WITH_PHYSICS,
    OWNER,
    OWNER_WITH_PHYSICS,
    STRANGER,
    STRANGER_WITH_PHYSICS;

    void establish(Panel panel, PlayerController player) {
      panel.setOwner(null);
      panel.setSimulatesPhysics(name().endsWith("PHYSICS"));
      if (name().startsWith("POSSESSOR")) {
        player.possess(panel);
      } else if (name().startsWith("OWNER")) {
        panel.setOwner(player);
      }
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Panel.class, Dial.class);

  /** For each standing: {@code y} is sent, {@code i} only with the spawn, {@code -} never. */
  private static String rowOf(RepCondition condition) {
    return switch (condition) {
      case NONE, SKIP_REPLAY -> "yyyyyy";
      case NEVER, REPLAY_ONLY -> "------";
      case INITIAL_ONLY -> "iiiiii";
      case OWNER_ONLY, REPLAY_OR_OWNER -> "yyyy--";
      case SKIP_OWNER -> "----yy";
      case SIMULATED_ONLY, SIMULATED_ONLY_NO_REPLAY -> "--yyyy";
      case AUTONOMOUS_ONLY -> "yy----";
      case SIMULATED_OR_PHYSICS, SIMULATED_OR_PHYSICS_NO_REPLAY -> "-yyyyy";
      case INITIAL_OR_OWNER -> "yyyyii";
    };
  }

  private static Panel spawn(TestWorld world, RepCondition condition) {
    Panel panel = new Panel();
    panel.setNetCondition("number", condition);
    panel.setNetCondition("notes", condition);
    panel.dial.setNetCondition(condition);
    panel.setMovementCondition(condition);
    return world.server().spawn(panel);
  }

  @ParameterizedTest
  @EnumSource
  void valuesTravelExactlyWhereTheConditionHolds(RepCondition condition) {
    try (TestWorld world = Worlds.start(TYPES, Worlds.LOSSY)) {
      TestClient alice = world.join();
      for (Standing standing : Standing.values()) {
        char cell = rowOf(condition).charAt(standing.ordinal());
        Panel panel = spawn(world, condition);
        standing.establish(panel, alice.controllerOnServer());
        panel.write(1);
        world.settle();
        Panel replica = alice.replicaOf(panel);
        replica.assertShows(cell == '-' ? 0 : 1, standing + " at the spawn");

        panel.write(2);
        world.settle();

        replica.assertShows("-iy".indexOf(cell), standing + " later");
        assertThat(replica.location().x()).as("%s", standing).isEqualTo(cell == 'y' ? 2 : 1);
        panel.destroy();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void changeOfStandingBringsTheCurrentValueOrFreezesTheLast(RepCondition condition) {
    try (TestWorld world = Worlds.start(TYPES, Worlds.LOSSY)) {
      TestClient alice = world.join();
      Panel panel = spawn(world, condition);
      world.settle();
      Random random = new Random(Worlds.SEED);
      int expected = 0;
      for (int value = 1; value <= 16; value++) {
        Standing standing = Standing.values()[random.nextInt(Standing.values().length)];
        boolean holds = rowOf(condition).charAt(standing.ordinal()) == 'y';
        standing.establish(panel, alice.controllerOnServer());
        world.settle();
        expected = holds ? value - 1 : expected;
        alice.replicaOf(panel).assertShows(expected, "on becoming " + standing);

        panel.write(value);
        world.settle();
        expected = holds ? value : expected;
        alice.replicaOf(panel).assertShows(expected, "after a write as " + standing);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordingHoldsWhatAStrangerWithReplayConditionsGets(
      RepCondition condition, @TempDir Path directory) throws IOException {
    int expected =
        switch (condition) {
          case NONE, SKIP_OWNER, SIMULATED_ONLY, SIMULATED_OR_PHYSICS -> 2;
          case REPLAY_ONLY, REPLAY_OR_OWNER -> 2;
          case INITIAL_ONLY, INITIAL_OR_OWNER -> 1;
          case NEVER, OWNER_ONLY, AUTONOMOUS_ONLY, SKIP_REPLAY -> 0;
          case SIMULATED_ONLY_NO_REPLAY, SIMULATED_OR_PHYSICS_NO_REPLAY -> 0;
        };
    Path file = directory.resolve("game.replay");
    try (TestWorld world = Worlds.start(TYPES, Worlds.LOSSY)) {
      Recording recording = world.server().record(file);
      Panel panel = spawn(world, condition);
      panel.write(1);
      world.run(Duration.ofMillis(300));
      panel.write(2);
      world.run(Duration.ofSeconds(2));
      recording.close();
    }

    try (Replay replay = Replay.open(file);
        NetClient viewer = NetDriver.client(TYPES).play(replay)) {
      for (int tick = 0; tick < 10; tick++) {
        replay.advance(Duration.ofMillis(100));
        viewer.tickFlush();
      }
      viewer.actors(Panel.class).get(0).assertShows(expected, "in a replay");
    }
  }
}
