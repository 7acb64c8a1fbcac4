package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.ActorComponent;
import dev.replication.NetDormancy;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Replicated;
import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors with no hooks that go straight, stagger or stand still: the server's short cuts. */
class PlainActorsTest {
  private static final double[] CULL_DISTANCES = {40, 300, 1_000, 1_024, 5_000};

  static class Walker extends Pawn {
    @Replicated int mood;
    @Replicated String name = "";
    Vec3 step = Vec3.ZERO;
    boolean staggers;

    List<Object> state() {
      return List.of(location(), mood, name);
    }
  }

  static class Pack extends ActorComponent {
    @Replicated int load;
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3})
  void eachTickAClientHasExactlyWhatIsInRangeAsItIs(long seed) {
    try (Field field = new Field(seed, 400, 1_500, LinkConditions.PERFECT)) {
      for (int tick = 0; tick < 600; tick++) {
        field.play();
        field.assertExact();
      }
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {4, 5})
  void updatesThatFillSeveralPacketsGiveOnlyStatesThatTheServerHad(long seed) {
    LinkConditions link =
        LinkConditions.PERFECT
            .withLatency(Duration.ofMillis(60))
            .withJitter(Duration.ofMillis(40))
            .withLoss(0.05);
    try (Field field = new Field(seed, 3_000, 100, link)) {
      Map<Walker, Set<List<Object>>> states = new HashMap<>();
      for (int tick = 0; tick < 100; tick++) {
        field.play();
        for (Walker walker : field.walkers) {
          Set<List<Object>> had = states.computeIfAbsent(walker, key -> new HashSet<>());
          had.add(walker.state());
          for (TestClient client : field.clients) {
            if (client.has(walker) && !had.contains(client.replicaOf(walker).state())) {
              assertThat(client.replicaOf(walker).state()).as("tick %d", tick).isIn(had);
            }
          }
        }
      }
      field.world.run(Duration.ofSeconds(2));
      field.assertExact();
    }
  }

  /** Walkers in a square, of which the first few are players. Half of the others never move. */
  private static final class Field implements AutoCloseable {
    final TestWorld world;
    final List<Walker> walkers = new ArrayList<>();
    final List<TestClient> clients = new ArrayList<>();
    private final Map<Walker, Pack> packs = new HashMap<>();
    private final Random random;
    private final int actors;
    private final int radius;

    Field(long seed, int actors, int radius, LinkConditions link) {
      this.actors = actors;
      this.radius = radius;
      random = new Random(seed);
      world =
          TestWorld.builder(NetTypes.of(Walker.class, Pack.class))
              .server(
                  server ->
                      server
                          .locationPrecision(1)
                          .defaultCullDistance(1_000)
                          .relevantTimeout(Duration.ZERO))
              .build();
      world.setConditions(link);
      for (int i = 0; i < 3; i++) {
        clients.add(world.join());
        clients.get(i).connection().setMaxBytesPerSecond(10_000_000);
      }
    }

    void play() {
      for (int i = 0; i < walkers.size(); i++) {
        Walker walker = walkers.get(i);
        if (moves(i) && random.nextInt(i % 4 == 0 ? 3 : 80) == 0) {
          walker.step = random.nextInt(5) == 0 ? Vec3.ZERO : upTo(1 + random.nextInt(12));
        }
        walker.staggers ^= moves(i) && random.nextInt(60) == 0;
        walker.setLocation(
            walker.location().plus(walker.step).plus(walker.staggers ? upTo(4) : Vec3.ZERO));
      }
      for (int i = 0; i < 8 && !walkers.isEmpty(); i++) {
        disturb(random.nextInt(walkers.size()));
      }
      while (walkers.size() < actors) {
        spawn();
      }
      world.tick();
    }

    void assertExact() {
      for (int player = 0; player < clients.size(); player++) {
        TestClient client = clients.get(player);
        Vec3 eye = walkers.get(player).location();
        for (Walker walker : walkers) {
          boolean inRange = walker.location().distanceTo(eye) <= walker.cullDistance();
          if (client.has(walker) != inRange) {
            throw new AssertionError(world.server().explain(walker, client.connection()));
          }
          if (inRange) {
            assertThat(client.replicaOf(walker).state()).isEqualTo(walker.state());
          }
          if (inRange && packs.get(walker) != null) {
            Pack pack = packs.get(walker);
            assertThat(client.replicaOf(pack).load).isEqualTo(pack.load);
          }
        }
      }
    }

    @Override
    public void close() {
      world.close();
    }

    private boolean moves(int place) {
      return place < clients.size() || place % 2 == 0;
    }

    private void spawn() {
      Walker walker = new Walker();
      walker.setLocation(upTo(radius));
      walker.step = moves(walkers.size()) ? upTo(8) : Vec3.ZERO;
      world.server().spawn(walker);
      if (walkers.size() < clients.size()) {
        clients.get(walkers.size()).controllerOnServer().possess(walker);
      }
      walkers.add(walker);
    }

    /** Values come from few, so that a field often goes back to one that it had. */
    private void disturb(int place) {
      Walker walker = walkers.get(place);
      switch (random.nextInt(10)) {
        case 0 -> walker.setLocation(upTo(radius));
        case 1 -> walker.setCullDistance(CULL_DISTANCES[random.nextInt(CULL_DISTANCES.length)]);
        case 2 -> walker.name = "name " + random.nextInt(2);
        case 3 -> {
          walker.mood = random.nextInt(2);
          walker.forceNetUpdate();
        }
        case 4 -> {
          walker.setDormancy(NetDormancy.DORMANT_ALL);
          walker.setDormancy(NetDormancy.AWAKE);
        }
        case 5 -> packs.computeIfAbsent(walker, key -> key.addComponent(new Pack())).load++;
        case 6 -> {
          if (place >= clients.size()) {
            walker.destroy();
            walkers.set(place, walkers.get(walkers.size() - 1));
            walkers.remove(walkers.size() - 1);
          }
        }
        default -> walker.mood = random.nextInt(2);
      }
    }

    private Vec3 upTo(int limit) {
      return new Vec3(
          random.nextInt(-limit, limit + 1),
          random.nextInt(-limit, limit + 1),
          random.nextInt(-limit / 4, limit / 4 + 1));
    }
  }
}
