package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetTypes;
import dev.replication.Quantize;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.ReplicatedMap;
import dev.replication.Vec3;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedValuesTest {
  sealed interface Stance {}

  static final class Idle implements Stance {
    static final Idle INSTANCE = new Idle();

    private Idle() {}
  }

  static class Guard extends Actor {
    @Replicated Optional<Stance> stance = Optional.empty();
    @Replicated final ReplicatedMap<Integer, Integer> ledger = new ReplicatedMap<>();

    @Replicated
    @Quantize(min = -9, max = 9, step = 0.5)
    Vec3 aim = Vec3.ZERO;
  }

  @Test
  void optionalSingletonQuantizedStructAndLongMapPlayAsRecorded(@TempDir Path folder)
      throws IOException {
    NetTypes types = NetTypes.of(Guard.class);
    Path file = folder.resolve("guard.replay");
    Guard guard = new Guard();
    IntStream.range(0, 1_000).forEach(key -> guard.ledger.put(key, key));
    try (TestWorld world = Spectator.world(types).build()) {
      world.server().record(file);
      world.server().spawn(guard);
      world.tick();
      guard.stance = Optional.of(Idle.INSTANCE);
      guard.aim = new Vec3(1.1, -2.4, 0);
      guard.ledger.remove(500);
      world.tick();
    }

    try (Spectator viewer = new Spectator(types, Replay.open(file))) {
      viewer.play(0);
      assertThat(viewer.only(Guard.class).stance).isEmpty();
      viewer.play(1);

      Guard seen = viewer.only(Guard.class);
      assertThat(seen.stance).containsSame(Idle.INSTANCE);
      assertThat(seen.aim).isEqualTo(new Vec3(1, -2.5, 0));
      assertThat(seen.ledger).containsExactlyEntriesOf(guard.ledger);
      assertThat(viewer.errors).isEmpty();
    }
  }
}
