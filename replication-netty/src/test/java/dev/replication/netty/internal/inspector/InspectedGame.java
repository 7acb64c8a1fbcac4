package dev.replication.netty.internal.inspector;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.ClientRpc;
import dev.replication.GameMode;
import dev.replication.MulticastRpc;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ServerRpc;
import dev.replication.netty.NetInspector;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

    @ServerRpc
    void jump() {}

    @ClientRpc
    void whisper() {}

    @MulticastRpc
    void wave() {}
  }

  static class Wolf extends Actor {
    @Replicated int hunger;
  }

  static class Tree extends Actor {}

  enum Team {
    BLUE,
    RED
  }

  record Item(String name, float weight, Actor maker) {}

  static class Lock extends ActorComponent {
    @Replicated boolean open;
  }

  static class Chest extends Actor {
    @Replicated Team team = Team.RED;
    @Replicated Team nobody;
    @Replicated boolean heavy = true;
    @Replicated long account = 76561198012345679L;
    @Replicated char mark = 'Ω';
    @Replicated byte luck = -3;
    @Replicated float tilt = 0.1f;

    @Replicated
    @Quantize(min = 0, max = 1, step = 0.25)
    double wear = 0.8;

    @Replicated Hero keeper;
    @Replicated final ReplicatedList<Item> items = new ReplicatedList<>();
    @Replicated Map<Team, List<Boolean>> votes = Map.of(Team.BLUE, List.of(true, false));
    @Replicated int[] coins = new int[5_000];
    final Lock lock = addComponent(new Lock());
  }

  final TestWorld world;
  final NetInspector inspector;
  final List<Hero> heroes = new ArrayList<>();
  Runnable eachFrame = () -> {};
  private final List<Wolf> wolves = new ArrayList<>();
  private final Random random = new Random(SEED);
  private final ExecutorService visitor = Executors.newSingleThreadExecutor();

  InspectedGame() {
    this(0);
  }

  InspectedGame(int port) {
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
        TestWorld.builder(NetTypes.of(Hero.class, Wolf.class, Tree.class, Chest.class, Lock.class))
            .seed(SEED)
            .conditions(LinkConditions.PERFECT.withLatency(Duration.ofMillis(20)))
            .server(server -> server.gameMode(mode))
            .build();
    inspector = NetInspector.start(world.server(), port);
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

  /** Plays until a browser has done its steps. */
  void playWhile(Runnable steps) throws InterruptedException {
    playDuring(
        () -> {
          steps.run();
          return null;
        });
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
      eachFrame.run();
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
