package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.Worlds;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A random game is played back, and compared with what the server had at each flush. */
class ReplayStateTest {
  private static final int FRAMES = 700;
  private static final NetTypes TYPES = NetTypes.of(Unit.class, Part.class);

  static class Part extends ActorComponent {
    @Replicated int wear;
  }

  static class Unit extends Actor {
    @Replicated int health = 100;
    @Replicated @Nullable Unit target;
    @Replicated final List<String> log = new ArrayList<>();
    final Part hull = addComponent("hull", new Part());
  }

  @TempDir Path folder;
  private final Random random = new Random(Worlds.SEED);
  private final List<String> recorded = new ArrayList<>();
  private Path file;

  @BeforeEach
  void recordARandomGame() throws IOException {
    file = folder.resolve("game.replay");
    try (TestWorld world = Spectator.world(TYPES).build()) {
      NetServer server = world.server();
      server.loadLevel("keep", level());
      world.join();
      server.record(file);
      for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == 400) {
          server.unloadLevel("keep");
        } else if (frame == 450) {
          server.loadLevel("keep", level());
        }
        change(server);
        change(server);
        world.tick();
        recorded.add(describe(server));
      }
    }
  }

  @Test
  void everyFramePlaysAsRecorded() throws IOException {
    try (Spectator viewer = open()) {
      assertThat(viewer.replay.duration()).isEqualTo(Spectator.FRAME.multipliedBy(FRAMES - 1));
      viewer.play(0);
      for (int frame = 0; frame < FRAMES; frame++) {
        assertThat(describe(viewer.client)).as("frame %d", frame).isEqualTo(recorded.get(frame));
        viewer.play(1);
      }
      assertThat(viewer.replay.position()).isEqualTo(viewer.replay.duration());
      assertThat(viewer.errors).isEmpty();
    }
  }

  @Test
  void afterAnySeekTheStateIsWhatWasRecordedThen() throws IOException {
    try (Spectator viewer = open()) {
      for (int i = 0; i < 300; i++) {
        int frame = random.nextInt(FRAMES - 10);
        viewer.seek(frame);
        assertThat(describe(viewer.client)).as("at %d", frame).isEqualTo(recorded.get(frame));
        viewer.play(10);
        assertThat(describe(viewer.client))
            .as("ten after %d", frame)
            .isEqualTo(recorded.get(frame + 10));
      }
      assertThat(viewer.errors).isEmpty();
    }
  }

  @Test
  void aFileCutAnywherePlaysUpToTheCut() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Duration before = Duration.ZERO;
    for (int length = 1_500; length < whole.length; length += whole.length / 61) {
      Files.write(file, Arrays.copyOf(whole, length));
      try (Spectator viewer = open()) {
        Duration duration = viewer.replay.duration();
        viewer.play(FRAMES);
        assertThat(duration).isGreaterThanOrEqualTo(before);
        assertThat(viewer.client.disconnectReason()).isEmpty();
        if (!duration.isZero()) {
          assertThat(describe(viewer.client))
              .isEqualTo(recorded.get((int) duration.dividedBy(Spectator.FRAME)));
        }
        before = duration;
      }
    }
    assertThat(before).isGreaterThan(Spectator.FRAME.multipliedBy(FRAMES - 60));
  }

  private Spectator open() throws IOException {
    Spectator viewer = new Spectator(TYPES, Replay.open(file));
    viewer.client.loadLevel("keep", level());
    return viewer;
  }

  private static Map<String, Unit> level() {
    return IntStream.range(0, 8).boxed().collect(Collectors.toMap(i -> "u" + i, i -> new Unit()));
  }

  private void change(NetServer server) {
    List<Unit> units = server.actors(Unit.class);
    if (units.isEmpty() || (units.size() < 14 && random.nextInt(12) == 0)) {
      server.spawn(new Unit());
      return;
    }
    Unit unit = units.get(random.nextInt(units.size()));
    Unit other = units.get(random.nextInt(units.size()));
    switch (random.nextInt(16)) {
      case 0 -> unit.destroy();
      case 1, 2 -> unit.target = other;
      case 3, 4 ->
          unit.log.add(
              random.nextInt(unit.log.size() + 1),
              "a long and heavy blow, which took away " + random.nextInt(100));
      case 5 -> unit.log.clear();
      case 6, 7 -> partsOf(unit).forEach(part -> part.wear++);
      case 8 -> unit.addComponent(new Part());
      case 9 -> partsOf(unit).stream().limit(1).forEach(unit::removeComponent);
      case 10 -> unit.setInstigator(other);
      case 11, 12 -> unit.health = random.nextInt(100);
      default -> unit.setLocation(random.nextInt(100_000), -random.nextInt(100), 0);
    }
  }

  private static List<Part> partsOf(Unit unit) {
    return unit.component(Part.class).stream().toList();
  }

  private static String describe(NetDriver driver) {
    StringBuilder text = new StringBuilder();
    for (long guid = 1; guid < 400; guid++) {
      NetObject object = driver.find(guid).orElse(null);
      if (object instanceof Part part) {
        text.append(guid + " of " + part.actor().netGuid() + " worn " + part.wear + "\n");
      } else if (object instanceof Unit unit) {
        text.append(guid + " " + unit.health + " " + unit.log + " " + unit.location());
        text.append(" " + guidOf(unit.target) + " " + guidOf(unit.instigator()) + "\n");
      }
    }
    return text + "units: " + driver.actors(Unit.class).size();
  }

  private static long guidOf(@Nullable Actor actor) {
    return actor == null || actor.isDestroyed() ? 0 : actor.netGuid();
  }
}
