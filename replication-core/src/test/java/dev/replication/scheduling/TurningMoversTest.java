package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Movers whose turns and changes are repeated until they are acknowledged, to owners and onlookers
 * whose baselines differ. The server derives each such update from the last.
 */
class TurningMoversTest {
  private static final int[] LATENCIES_MILLIS = {20, 60, 60, 60, 60, 150, 400};

  static class Runner extends Pawn {
    /** Rises with every change but a step, so that no two states are alike by chance. */
    @Replicated byte serial;

    @Replicated int health;
    @Replicated boolean crouches;
    @Replicated List<Integer> marks = new ArrayList<>();
    Vec3 step = new Vec3(3, 1, 0);
    boolean staggers;

    void changeOwnFields(Random random) {}

    List<Object> state(boolean forOwner) {
      return List.of(location(), rotation(), serial, health, crouches, List.copyOf(marks));
    }
  }

  static class Spy extends Runner {
    @Replicated(condition = RepCondition.OWNER_ONLY)
    byte secret;

    @Replicated(condition = RepCondition.SKIP_OWNER)
    int cover;

    @Override
    void changeOwnFields(Random random) {
      secret = (byte) random.nextInt(1, 100);
      cover += random.nextInt(2);
    }

    @Override
    List<Object> state(boolean forOwner) {
      boolean original = hasAuthority();
      return List.of(
          super.state(forOwner),
          original && !forOwner ? 0 : (int) secret,
          original && forOwner ? 0 : cover);
    }
  }

  static class Wallet extends ActorComponent {
    @Replicated(condition = RepCondition.OWNER_ONLY)
    int coins;
  }

  static class Trader extends Runner {
    final Wallet wallet = addComponent(new Wallet());

    @Override
    void changeOwnFields(Random random) {
      wallet.coins++;
    }

    @Override
    List<Object> state(boolean forOwner) {
      return List.of(super.state(forOwner), hasAuthority() && !forOwner ? 0 : wallet.coins);
    }
  }

  /** Is compared after the runners, and changes one of them again in the same flush. */
  static class Referee extends Actor {
    @Replicated int rulings;
    Runner next;

    @Override
    protected void preReplication() {
      if (next != null) {
        next.serial++;
        next.forceNetUpdate();
        next = null;
        rulings++;
      }
    }
  }

  private final List<TestClient> clients = new ArrayList<>();
  private final List<Runner> runners = new ArrayList<>();

  /** By client and runner: the states that it may yet show, oldest first. */
  private final Map<List<Integer>, List<List<Object>>> toCome = new HashMap<>();

  @ParameterizedTest(name = "seed {0}, loss {1}")
  @CsvSource({"1, 0", "2, 0.02", "3, 0.2"})
  void everyClientShowsStatesThatWereMeantForItInTheirOrder(long seed, double loss) {
    Random random = new Random(seed);
    try (TestWorld world =
        TestWorld.builder(
                NetTypes.of(Runner.class, Spy.class, Trader.class, Wallet.class, Referee.class))
            .server(server -> server.locationPrecision(1))
            .build()) {
      seat(world, loss);
      Referee referee = world.server().spawn(new Referee());
      for (int tick = 0; tick < 500; tick++) {
        runners.forEach(runner -> play(runner, random));
        referee.next = runners.get(random.nextInt(runners.size()));
        world.tick();
        checkReplicas(tick);
      }
      assertThat(referee.rulings).isEqualTo(500);
      world.settle();
      world.assertConverged();
    }
  }

  /** The faster ones go so far between two baselines that twice the distance overflows. */
  @ParameterizedTest(name = "{0} units a tick")
  @CsvSource({"1e3, 60, true", "2e15, 60, true", "4e15, 100, false"})
  void aMoverThatSlowsDownEndsWhereTheServerHasIt(double speed, int millis, boolean losesAcks) {
    LinkConditions link = LinkConditions.PERFECT.withLatency(Duration.ofMillis(millis));
    try (TestWorld world =
        TestWorld.builder(NetTypes.of(Runner.class))
            .frame(Duration.ofMillis(33))
            .conditions(link)
            .server(server -> server.maxConnectionsPerFlush(1)) // Baselines are two ticks apart.
            .build()) {
      world.join();
      world.join();
      Runner runner = new Runner();
      runner.setAlwaysRelevant(true);
      world.server().spawn(runner);
      world.settle();

      for (int tick = -20; tick <= 100; tick++) {
        runner.setLocation(tick <= 0 ? tick * speed : tick, 0, 0);
        if (losesAcks && tick == -4) {
          world.clients().forEach(client -> client.link().setConditions(link.withLoss(1), link));
        } else if (tick == 11) {
          world.setConditions(link);
        }
        world.tick();
      }
      world.settle();

      for (TestClient client : world.clients()) {
        assertThat(client.replicaOf(runner).location()).isEqualTo(runner.location());
      }
    }
  }

  private void seat(TestWorld world, double loss) {
    for (int i = 0; i < LATENCIES_MILLIS.length; i++) {
      clients.add(world.join());
    }
    for (int i = 0; i < 3 * clients.size(); i++) {
      Runner runner = i % 3 == 0 ? new Runner() : i % 3 == 1 ? new Spy() : new Trader();
      runner.setOwner(clients.get(i / 3).controllerOnServer());
      world.server().spawn(runner);
      runners.add(runner);
    }
    world.settle();
    checkReplicas(0);
    for (int i = 0; i < clients.size(); i++) {
      Duration latency = Duration.ofMillis(LATENCIES_MILLIS[i]);
      clients
          .get(i)
          .link()
          .setConditions(LinkConditions.PERFECT.withLatency(latency).withLoss(loss));
    }
  }

  private static void play(Runner runner, Random random) {
    if (random.nextInt(12) == 0) {
      Vec3 step = new Vec3(random.nextInt(-4, 5), random.nextInt(-4, 5), random.nextInt(2));
      runner.step = random.nextInt(6) == 0 ? Vec3.ZERO : step;
    }
    runner.staggers ^= random.nextInt(50) == 0;
    Vec3 stagger =
        runner.staggers ? new Vec3(random.nextInt(-1, 2), random.nextInt(2), 0) : Vec3.ZERO;
    runner.setLocation(runner.location().plus(runner.step).plus(stagger));
    if (random.nextInt(10) > 0) {
      return;
    }
    runner.serial++;
    switch (random.nextInt(8)) {
      case 0 -> runner.health = random.nextInt(3);
      case 1 -> runner.crouches = !runner.crouches;
      case 2 -> runner.marks.add(random.nextInt(4));
      case 3 -> runner.setRotation(new Rotator(random.nextInt(4), 0, 0));
      default -> runner.changeOwnFields(random);
    }
  }

  private void checkReplicas(int tick) {
    for (int player = 0; player < clients.size(); player++) {
      for (int i = 0; i < runners.size(); i++) {
        boolean owns = i / 3 == player;
        List<List<Object>> states =
            toCome.computeIfAbsent(List.of(player, i), pair -> new ArrayList<>());
        states.add(runners.get(i).state(owns));
        List<Object> shown = clients.get(player).replicaOf(runners.get(i)).state(owns);
        int place = states.indexOf(shown);
        if (place < 0) {
          assertThat(shown).as("runner %d at client %d, tick %d", i, player, tick).isIn(states);
        }
        states.subList(0, place).clear();
      }
    }
  }
}
