package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetDormancy;
import dev.replication.NetExplanation;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RandomWorldTest {
  private static final int SEEDS = Integer.getInteger("relevancy.seeds", 1);
  private static final List<RandomWorld.Shape> SHAPES =
      List.of(
          new RandomWorld.Shape("flat", 0, 15_000, 0),
          new RandomWorld.Shape("tall and negative", -500_000, 12_000, 10_000),
          new RandomWorld.Shape("sparse", 0, 100_000, 0),
          new RandomWorld.Shape("far from the origin", 3.5e13, 15_000, 100),
          new RandomWorld.Shape("tiny", 0, 15, 5),
          new RandomWorld.Shape("all in one spot", 8_192, 0, 0));

  @TestFactory
  Stream<DynamicTest> everyFlushHoldsExactlyWhatTheRulesSay() {
    return inEachWorld(
        Duration.ZERO,
        world -> {
          for (int tick = 0; tick < 400; tick++) {
            world.change();
            world.scene.tick(1);
            for (Scene.Player player : world.players) {
              assertHeldAsTheRulesSay(world, player, tick);
            }
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> clientsConvergeDespiteDormancyFrequenciesLossAndATightBudget() {
    return inEachWorld(
        Duration.ofSeconds(1),
        world -> {
          for (Scene.Player player : world.players) {
            player.connection().setMaxBytesPerSecond(4_000);
            player
                .link()
                .setConditions(
                    LinkConditions.PERFECT
                        .withLatency(Duration.ofMillis(40))
                        .withJitter(Duration.ofMillis(40))
                        .withLoss(0.1));
          }
          for (int tick = 0; tick < 300; tick++) {
            world.change();
            world.changeState();
            world.scene.tick(1);
          }
          world.props.stream()
              .filter(prop -> prop.dormancy() != NetDormancy.AWAKE)
              .forEach(Prop::flushDormancy);
          world.scene.run(8);
          world.players.forEach(player -> assertConverged(world, player));
          world.scene.assertConverged();
        });
  }

  private static void assertHeldAsTheRulesSay(RandomWorld world, Scene.Player player, int tick) {
    for (Prop prop : world.props) {
      boolean expected = world.isRelevant(prop, player);
      // Explaining is slow, so it is done for a sample, and where the client may just be behind.
      if (player.has(prop) == expected && (prop.netGuid() + tick) % 40 != 0) {
        continue;
      }
      NetExplanation actual = world.scene.server.explain(prop, player.connection());
      if (actual.isHeld() != expected || actual.reason().isRelevant() != expected) {
        throw new AssertionError(
            "At tick " + tick + " the rules say " + expected + ", but: " + actual);
      }
    }
  }

  private static void assertConverged(RandomWorld world, Scene.Player player) {
    List<Prop> relevant =
        world.props.stream().filter(prop -> world.isRelevant(prop, player)).toList();
    assertThat(player.client().actors(Prop.class).stream().map(Prop::netGuid))
        .containsExactlyInAnyOrderElementsOf(relevant.stream().map(Prop::netGuid).toList());
    for (Prop prop : relevant) {
      assertThat(player.replicaOf(prop).value)
          .as(() -> world.scene.server.explain(prop, player.connection()).toString())
          .isEqualTo(prop.value);
    }
  }

  private static Stream<DynamicTest> inEachWorld(Duration timeout, Consumer<RandomWorld> check) {
    return IntStream.range(0, SEEDS * SHAPES.size())
        .mapToObj(
            seed -> {
              RandomWorld.Shape shape = SHAPES.get(seed % SHAPES.size());
              String name = shape.name() + ", seed " + seed;
              return DynamicTest.dynamicTest(
                  name,
                  () -> {
                    try (RandomWorld world = new RandomWorld(seed, shape, timeout)) {
                      check.accept(world);
                    } catch (AssertionError | RuntimeException failure) {
                      throw new AssertionError(name + ": " + failure.getMessage(), failure);
                    }
                  });
            });
  }
}
