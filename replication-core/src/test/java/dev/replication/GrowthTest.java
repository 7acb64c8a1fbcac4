package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's work grows with the job, as counted by how often it asks the game. */
class GrowthTest extends Scenario {
  private static final NetTypes TYPES = NetTypes.of(Boulder.class, Wagon.class);

  static class Boulder extends Actor {
    @Replicated(push = true)
    byte[] shape = new byte[40];

    long ranked;

    @Override
    protected double netPriorityFor(NetViewer viewer, double secondsWaited) {
      ranked++;
      return super.netPriorityFor(viewer, secondsWaited);
    }
  }

  static class Wagon extends Actor {
    long asked;

    @Override
    protected boolean isNetRelevantFor(NetViewer viewer) {
      asked++;
      return true;
    }
  }

  @OnEachLink
  void newcomersWorldIsRankedInProportionToItsSize(LinkConditions link) {
    assertLinear(
        3_000,
        count -> {
          world = Worlds.start(TYPES, link);
          Random random = new Random(Worlds.SEED);
          List<Boulder> boulders = Stream.generate(Boulder::new).limit(count).toList();
          for (Boulder boulder : boulders) {
            random.nextBytes(boulder.shape);
            boulder.setLocation(random.nextInt(-5_000, 5_000), random.nextInt(-5_000, 5_000), 0);
            world.server().spawn(boulder);
          }
          TestClient newcomer = world.join();
          world.runUntil(() -> newcomer.client().stats().actorCount() > count);
          return boulders.stream().mapToLong(boulder -> boulder.ranked).sum();
        });
  }

  @ParameterizedTest(name = "attached {0}, spawned from the tail {1}")
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void chainIsJudgedInProportionToItsLength(boolean attached, boolean fromTheTail) {
    assertLinear(
        100,
        count -> {
          start(TYPES, Worlds.LOSSY);
          List<Wagon> train = Stream.generate(Wagon::new).limit(count).toList();
          for (int i = 1; i < count; i++) {
            if (attached) {
              train.get(i).setAttachParent(train.get(i - 1));
            } else {
              train.get(i).setOwner(train.get(i - 1));
              train.get(i).setUsesOwnerRelevancy(true);
            }
            train.get(i).setLocation(FAR_AWAY);
          }
          for (int i = 0; i < count; i++) {
            server.spawn(train.get(fromTheTail ? count - 1 - i : i));
          }
          for (int tick = 0; tick < 10; tick++) {
            train.get(0).setLocation(tick, 0, 0);
            world.tick();
          }
          long asked = train.stream().mapToLong(wagon -> wagon.asked).sum();
          converge();
          assertThat(train).allMatch(alice::has);
          return asked;
        });
  }

  /** Four times the size gives four times the calls if linear, and sixteen times if quadratic. */
  private void assertLinear(int size, IntToLongFunction callsAtSize) {
    long small = callsAtSize.applyAsLong(size);
    world.close();
    long large = callsAtSize.applyAsLong(4 * size);

    assertThat(small).isGreaterThanOrEqualTo(size);
    assertThat(large).isLessThan(6 * small);
  }
}
