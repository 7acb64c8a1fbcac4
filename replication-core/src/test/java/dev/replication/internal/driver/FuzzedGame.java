package dev.replication.internal.driver;

import dev.replication.ActorComponent;
import dev.replication.ClientRpc;
import dev.replication.GameMode;
import dev.replication.MulticastRpc;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.Rotator;
import dev.replication.ServerRpc;
import dev.replication.Vec3;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** A small game that puts every kind of value and message on the wire. */
final class FuzzedGame {
  enum Suit {
    CLUBS,
    HEARTS,
    SPADES
  }

  sealed interface Shape {}

  record Dot(float size) implements Shape {}

  record Pair(Shape left, Shape right) implements Shape {}

  static final class Cargo {
    String label;
    UUID id;
    Suit suit;
    Long boxed;
    Vec3 place;
    Shape shape;
    int[] numbers;
    String[] words;
    Set<Hero> friends = new LinkedHashSet<>();
    Map<String, List<Double>> table = new LinkedHashMap<>();

    Cargo fill(int n, Hero friend) {
      label = "é" + n;
      id = new UUID(n, n);
      suit = Suit.values()[n % 3];
      boxed = (long) n;
      place = new Vec3(n, 0, 1);
      shape = new Pair(new Dot(n), null);
      numbers = new int[] {1, n, 3};
      words = new String[] {"a", null, label};
      friends.add(friend);
      table.computeIfAbsent("k" + n % 2, key -> new ArrayList<>()).add(0.5 * n);
      return this;
    }
  }

  static final class Gear extends ActorComponent {
    @Replicated int wear;

    @ServerRpc
    void use(Gear other) {
      wear++;
    }

    @MulticastRpc
    void creak(Gear other) {}
  }

  static final class Hero extends Pawn {
    @Replicated(condition = RepCondition.INITIAL_ONLY)
    String name = "";

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int ammo;

    @Replicated
    @Quantize(min = -1, max = 1, step = 0.1)
    float lean;

    @Replicated Suit suit;
    @Replicated Hero rival;
    @Replicated byte[] scroll;
    @Replicated final Cargo cargo = new Cargo();
    @Replicated final ReplicatedList<Shape> shapes = new ReplicatedList<>();
    @Replicated final ReplicatedMap<Hero, String> grudges = new ReplicatedMap<>();
    final Gear gear = addComponent(new Gear());
    int callsRun;

    @ServerRpc
    void ship(Cargo sent, Hero to) {
      callsRun++;
    }

    @ServerRpc(reliable = false, validate = "canAim")
    void aim(@Quantize(min = 0, max = 360, step = 1) float yaw, List<Shape> at) {
      callsRun++;
    }

    boolean canAim(float yaw, List<Shape> at) {
      return yaw < 350;
    }

    @ClientRpc
    void deliver(Cargo sent) {
      callsRun++;
    }

    @MulticastRpc(reliable = false)
    void wave(Hero at) {
      callsRun++;
    }
  }

  private static final NetTypes TYPES = NetTypes.of(Hero.class, Gear.class);

  private FuzzedGame() {}

  /** Starts a world in which every player gets a hero. */
  static TestWorld start(Consumer<TestWorld.Builder> setup) {
    GameMode mode =
        new GameMode() {
          @Override
          public void postLogin(PlayerController player) {
            player.possess(player.netDriver().spawn(new Hero()));
          }
        };
    TestWorld.Builder builder =
        TestWorld.builder(TYPES).server(server -> server.gameMode(mode).map("field"));
    setup.accept(builder);
    TestWorld world = builder.build();
    loadLevel(world.server());
    return world;
  }

  static void loadLevel(NetDriver driver) {
    driver.loadLevel("hall", Map.of("statue", new Hero(), "ghost", new Hero()));
  }

  /** One step of what an honest server does. */
  static void serverStep(NetServer server, Hero hero, int step, boolean large) {
    List<Hero> all = server.actors(Hero.class);
    Hero other = all.get(step % all.size());
    hero.setLocation(step * 3, step * step, 0);
    switch (step) {
      case 0, 4 -> {
        hero.cargo.fill(step, other);
        hero.shapes.add(0, new Dot(step));
        hero.grudges.put(other, "since " + step);
        hero.rpc(hero::wave, other);
      }
      case 1 -> {
        Hero squire = server.spawn(new Hero());
        squire.name = "squire";
        squire.setOwner(hero);
        squire.addComponent("spare", new Gear()).addComponent(new Gear()).wear = 2;
        hero.rival = squire;
        hero.rpc(hero::deliver, new Cargo().fill(step, squire));
      }
      case 2 -> {
        hero.ammo = 5;
        hero.lean = 0.3f;
        hero.suit = Suit.SPADES;
        hero.setRotation(new Rotator(90, 0, 0));
        hero.gear.rpc(hero.gear::creak, other.gear);
      }
      case 5 -> hero.scroll = new byte[large ? 1_300 : 3];
      case 6 -> hero.rival.removeComponent(hero.rival.gear);
      case 7 -> hero.rival.tearOff();
      case 8 -> all.stream().filter(one -> one != hero).findFirst().orElseThrow().destroy();
      case 9 -> server.changeMap("cave");
      case 10 -> server.unloadLevel("hall");
      default -> hero.gear.wear++;
    }
  }

  /** One step of what an honest client does. */
  static void clientStep(NetClient client, Hero hero, int step) {
    switch (step) {
      case 0 -> hero.rpc(hero::ship, new Cargo().fill(step, hero), hero);
      case 1 -> hero.rpc(hero::aim, 10f, List.<Shape>of(new Pair(new Dot(1), new Dot(2))));
      case 2 -> hero.gear.rpc(hero.gear::use, hero.gear);
      case 3 -> loadLevel(client);
      case 4 -> client.addLocalPlayer(Map.of("name", "guest"), new byte[] {1, 2});
      case 9 -> client.removeLocalPlayer(client.controllers().get(1));
      case 10 -> client.unloadLevel("hall");
      default -> {}
    }
  }
}
