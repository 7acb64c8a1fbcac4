package dev.replication.netty;

import dev.replication.Actor;
import dev.replication.GameMode;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** A simulated game with an inspector. It ticks only while a test waits for something. */
final class InspectedGame implements AutoCloseable {
  static final long SEED = Long.getLong("seed", 1);
  private static final double HALF_WIDTH = 50_000;

  static class Hero extends Pawn {
    @Replicated String name = "";
    @Replicated int stamina;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int gold = 12;
  }

  static class Wolf extends Actor {
    @Replicated int hunger;
  }

  static class Tree extends Actor {}

  final TestWorld world;
  final NetInspector inspector;
  final List<Hero> heroes = new ArrayList<>();
  private final List<Wolf> wolves = new ArrayList<>();
  private final Random random = new Random(SEED);
  private final ExecutorService visitor = Executors.newSingleThreadExecutor();

  InspectedGame() {
    System.out.println("The inspected game uses seed " + SEED);
    GameMode mode =
        new GameMode() {
          @Override
          public void postLogin(PlayerController player) {
            Hero hero = player.netDriver().spawn(new Hero());
            heroes.add(hero);
            player.possess(hero);
          }
        };
    world =
        TestWorld.builder(NetTypes.of(Hero.class, Wolf.class, Tree.class))
            .seed(SEED)
            .conditions(LinkConditions.PERFECT.withLatency(Duration.ofMillis(20)))
            .server(server -> server.gameMode(mode))
            .build();
    inspector = NetInspector.start(world.server(), 0);
  }

  Hero join(String name, double x, double y) {
    world.join();
    Hero hero = heroes.get(heroes.size() - 1);
    hero.name = name;
    hero.setLocation(x, y, 0);
    return hero;
  }

  /** Fills a rectangle about the origin, corners included, but for a clearing in its middle. */
  void populate(int count) {
    for (int i = 0; i < count; i++) {
      Actor actor = i % 25 == 24 ? new Wolf() : new Tree();
      double x = i < 2 ? 2 * i - 1 : random.nextDouble(-1, 1);
      double y = i < 2 ? 2 * i - 1 : random.nextDouble(-1, 1);
      if (Math.hypot(x, y) < 0.1) {
        i--;
        continue;
      }
      actor.setLocation(x * HALF_WIDTH, y * HALF_WIDTH * 0.7, 0);
      world.server().spawn(actor);
      if (actor instanceof Wolf wolf) {
        wolves.add(wolf);
      }
    }
  }

  /** Plays on this thread until another has done its visit. */
  <T> T playDuring(Supplier<T> visit) throws InterruptedException {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(visit, visitor);
    while (!result.isDone()) {
      heroes.forEach(hero -> hero.stamina = random.nextInt(100));
      for (Wolf wolf : wolves) {
        wolf.hunger += random.nextInt(20) / 19;
        wolf.setLocation(wolf.location().x() + random.nextInt(-1, 2), wolf.location().y(), 0);
      }
      world.tick();
      Thread.sleep(10);
    }
    return result.join();
  }

  @Override
  public void close() {
    visitor.shutdownNow();
    inspector.close();
    world.close();
  }
}
