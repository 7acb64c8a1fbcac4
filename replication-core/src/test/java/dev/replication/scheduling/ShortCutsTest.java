package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.MulticastRpc;
import dev.replication.NetTypes;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * One game of movers is played twice: with plain actors, and with ones whose hook rules out every
 * short cut. The clients must see the same states at the same ticks, for no more bytes.
 */
class ShortCutsTest {
  private static final int[] LATENCIES_MILLIS = {10, 60, 60, 150, 450};

  static class Plain extends Actor {
    @Replicated byte mood;
    @Replicated int health;
    Vec3 step = Vec3.ZERO;
    int stagger;
    double spin;
    Vec3 shoutedAt;

    @MulticastRpc(reliable = true)
    void shout() {
      shoutedAt = location();
    }
  }

  static class Hooked extends Plain {
    @Override
    protected void preReplication() {}
  }

  /** Is compared after the movers, and moves one of them again in the same flush. */
  static class Bully extends Actor {
    @Replicated int shoves;
    Plain next;

    @Override
    protected void preReplication() {
      if (next != null) {
        next.setLocation(next.location().plus(new Vec3(1, 0, 0)));
        next = null;
        shoves++;
      }
    }
  }

  @ParameterizedTest(name = "seed {0}, loss {1}")
  @CsvSource({"1, 0", "2, 0.03", "3, 0.25"})
  void clientsCannotTellThatAMoverWasNotCompared(long seed, double loss) {
    try (Game quick = new Game(seed, loss, Plain::new);
        Game thorough = new Game(seed, loss, Hooked::new)) {
      for (int tick = 0; tick < 1_000; tick++) {
        quick.play();
        thorough.play();

        for (int player = 0; player < LATENCIES_MILLIS.length; player++) {
          assertThat(quick.seenBy(player))
              .as("client %d, tick %d", player, tick)
              .isEqualTo(thorough.seenBy(player));
        }
      }
      assertThat(quick.bytesSent()).isLessThanOrEqualTo(thorough.bytesSent());
      quick.world.settle();
      quick.world.assertConverged();
    }
  }

  @Test
  void aStaggeringActorLeavesTheRangeOnTimeWhereItsStepsCannotBeCounted() {
    try (TestWorld world =
        TestWorld.builder(NetTypes.of(Plain.class))
            .server(server -> server.locationPrecision(1e-12).relevantTimeout(Duration.ZERO))
            .build()) {
      double farOut = 1e8; // More than 2^63 steps.
      TestClient client = world.join();

      Plain mover = world.server().spawn(new Plain());
      for (int tick = 0; tick < 10; tick++) {
        mover.setLocation(0, tick % 2, 0);
        world.tick();
      }

      client.controllerOnServer().setLocation(farOut, 0, 0);
      for (int tick = 0; tick < 60; tick++) {
        mover.setLocation(farOut + 450 * tick, tick % 2, 0);
        world.tick();

        assertThat(client.has(mover))
            .as("tick %d", tick)
            .isEqualTo(450 * tick < mover.cullDistance());
      }
    }
  }

  private static final class Game implements AutoCloseable {
    final TestWorld world;
    private final List<Plain> movers = new ArrayList<>();
    private final Bully bully = new Bully();
    private final Random random;

    Game(long seed, double loss, Supplier<Plain> newMover) {
      random = new Random(seed);
      world =
          TestWorld.builder(NetTypes.of(Plain.class, Hooked.class, Bully.class))
              .seed(seed)
              .server(server -> server.locationPrecision(1))
              .build();
      for (int millis : LATENCIES_MILLIS) {
        LinkConditions link = LinkConditions.PERFECT.withLatency(Duration.ofMillis(millis));
        world.join().link().setConditions(link.withLoss(loss));
      }
      world.run(Duration.ofSeconds(60)); // Or the sudden latency would pass for congestion.
      for (int i = 0; i < 16; i++) {
        Plain mover = newMover.get();
        mover.setAlwaysRelevant(true);
        movers.add(world.server().spawn(mover));
      }
      world.server().spawn(bully);
    }

    void play() {
      movers.forEach(this::play);
      world.tick();
    }

    List<Object> seenBy(int player) {
      TestClient client = world.clients().get(player);
      List<Object> seen = new ArrayList<>();
      for (Plain mover : movers) {
        if (client.has(mover)) {
          Plain replica = client.replicaOf(mover);
          seen.add(
              replica.location()
                  + " "
                  + replica.rotation()
                  + " "
                  + replica.velocity()
                  + " "
                  + replica.mood
                  + " "
                  + replica.health
                  + " "
                  + replica.shoutedAt);
        }
      }

      return seen;
    }

    long bytesSent() {
      return world.clients().stream().mapToLong(client -> client.link().bytesToClient()).sum();
    }

    @Override
    public void close() {
      world.close();
    }

    private void play(Plain mover) {
      mover.setLocation(mover.location().plus(mover.step).plus(upTo(mover.stagger)));
      mover.setRotation(new Rotator(mover.rotation().yaw() + mover.spin, 0, 0));
      // Seldom enough for a mover to go unvisited for longer than its history reaches.
      switch (random.nextInt(300)) {
        case 0, 1, 2 -> mover.step = upTo(9);
        case 3, 4 -> mover.stagger = random.nextInt(3);
        case 5, 6, 7 -> mover.mood = (byte) random.nextInt(3);
        case 8, 9 -> mover.health = random.nextInt(3);
        case 10 -> mover.rpc(mover::shout);
        case 11 ->
            mover.setMovementCondition(
                random.nextInt(4) == 0 ? RepCondition.OWNER_ONLY : RepCondition.NONE);
        case 12 -> mover.step = Vec3.ZERO;
        case 13 -> bully.next = mover;
        case 14, 15 -> mover.spin = random.nextInt(4) == 0 ? random.nextDouble(9) : 0;
        case 16 -> mover.setVelocity(mover.step);
        default -> {}
      }
    }

    private Vec3 upTo(int limit) {
      return new Vec3(
          random.nextInt(-limit, limit + 1),
          random.nextInt(-limit, limit + 1),
          random.nextInt(-limit / 2, limit / 2 + 1));
    }
  }
}
