package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Fields of every shape, on an actor and on a component, followed through a real connection. */
class ShapedStateTest extends Scenario {
  sealed interface Effect permits Burn, Charm {}

  record Burn(int damage) implements Effect {}

  record Charm(Hero by, List<String> words) implements Effect {}

  static class Stats {
    int strength;
    final int[] slots = new int[4];
    @NotReplicated int cached;
  }

  static class Bag extends ActorComponent {
    @Replicated final Map<String, List<Effect>> pockets = new LinkedHashMap<>();
  }

  record Rank(int level) {
    Rank {
      if (level == 13 && superstitious) {
        throw new IllegalArgumentException("unlucky");
      }
    }

    static boolean superstitious;
  }

  static class Hero extends Actor {
    @Replicated final Stats stats = new Stats();
    @Replicated final Set<UUID> quests = new HashSet<>();
    @Replicated Effect effect;
    @Replicated long[][] grid = new long[3][3];
    @Replicated Rank rank;
    @Replicated ActorComponent held;
    final Bag bag = addComponent(new Bag());
  }

  static final NetTypes TYPES = NetTypes.of(Hero.class, Bag.class);

  @OnEachLink
  void changesInPlaceAreFoundAtAnyDepth(LinkConditions link) {
    start(TYPES, link);
    Hero hero = server.spawn(new Hero());
    Charm charm = new Charm(hero, new ArrayList<>());
    hero.bag.pockets.put("left", new ArrayList<>(List.of(new Burn(1), charm)));
    converge();
    charm.words().add("sleep");
    hero.stats.slots[2] = 7;
    hero.stats.cached = 1;
    hero.grid[1][2] = -1;
    converge();

    Hero replica = alice.replicaOf(hero);
    assertThat(replica.bag.pockets.get("left"))
        .containsExactly(new Burn(1), new Charm(replica, List.of("sleep")));
    assertThat(replica.stats.slots).containsExactly(0, 0, 7, 0);
    assertThat(replica.stats.cached).isZero();
    assertThat(replica.grid).isDeepEqualTo(hero.grid);
  }

  @OnEachLink
  void randomEditsConvergeWhileWhatHoldsThemIsWithheldAndShownAgain(LinkConditions link) {
    start(TYPES, link);
    world.join();
    Random random = new Random(Worlds.SEED);
    List<Hero> heroes = IntStream.range(0, 3).mapToObj(i -> server.spawn(new Hero())).toList();
    for (int round = 0; round < 12; round++) {
      for (int edit = 0; edit < 200; edit++) {
        edit(heroes.get(random.nextInt(3)), heroes.get(random.nextInt(3)), random);
        if (random.nextInt(3) == 0) {
          world.tick();
        }
      }
      converge();
    }

    assertThat(alice.client().actors(Hero.class))
        .hasSize(
            (int)
                heroes.stream()
                    .filter(hero -> !hero.isNetHidden() || hero.owner() != null)
                    .count());
  }

  private void edit(Hero hero, Hero other, Random random) {
    List<Bag> bags = hero.netComponents(Bag.class);
    Bag bag = bags.get(random.nextInt(bags.size()));
    String pocket = "pocket " + random.nextInt(3);
    switch (random.nextInt(18)) {
      case 0 -> hero.effect = random.nextBoolean() ? new Burn(random.nextInt(3)) : null;
      case 1 -> hero.quests.add(new UUID(0, random.nextInt(20)));
      case 2 -> hero.quests.remove(new UUID(0, random.nextInt(20)));
      case 3 -> hero.grid[random.nextInt(3)] = random.longs(random.nextInt(200)).toArray();
      case 4 -> bag.pockets.remove(pocket);
      case 5 -> bag.setReplicates(random.nextInt(3) > 0);
      case 6 ->
          bag.setNetCondition(random.nextBoolean() ? RepCondition.OWNER_ONLY : RepCondition.NONE);
      case 7 -> hero.setOwner(random.nextBoolean() ? alice.controllerOnServer() : null);
      case 8 -> hero.setNetHidden(random.nextInt(4) == 0);
      case 9 -> other.held = hero.addComponent(new Bag());
      case 10, 11 -> {
        if (bag != hero.bag) {
          hero.removeComponent(bag);
        }
      }
      case 12 -> bag.addComponent(new Bag()).pockets.put(pocket, new ArrayList<>());
      default ->
          bag.pockets
              .computeIfAbsent(pocket, key -> new ArrayList<>())
              .add(new Charm(other, List.of(pocket)));
    }
  }

  @Test
  void recordThatRejectsAValueOnTheClientCostsOnlyThatField() {
    startCollectingErrors(TYPES, LinkConditions.PERFECT);
    Hero hero = spawnSettled(new Hero());
    hero.rank = new Rank(13);
    hero.stats.strength = 2;
    Rank.superstitious = true;
    try {
      world.settle();
    } finally {
      Rank.superstitious = false;
    }
    assertThat(errors).singleElement().asString().contains("Hero.rank", "unlucky");
    assertThat(alice.replicaOf(hero).stats.strength).isEqualTo(2);

    hero.rank = new Rank(14);
    converge();
  }
}
