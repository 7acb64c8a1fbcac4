package dev.replication.replay;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.MulticastRpc;
import dev.replication.NetInput;
import dev.replication.NetOutput;
import dev.replication.NetSerializer;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Quantize;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The game in {@code version-1.replay}. It uses every kind of type and of entry. */
final class FirstRelease {
  static final UUID ID = new UUID(0x0123456789abcdefL, -2);

  static final NetTypes TYPES =
      NetTypes.builder()
          .add(Knight.class)
          .add(Shield.class)
          .add(Ghost.class)
          .serializer(Duration.class, new DurationSerializer())
          .build();

  enum Rank {
    PAGE,
    SQUIRE,
    LORD
  }

  record Item(String name, int weight, int price, Rank needs) {}

  sealed interface Order {}

  record Guard(Knight whom) implements Order {}

  record Rest(int hours) implements Order {}

  static class Stats {
    float speed;
    @Nullable Stats best;
  }

  static class Shield extends ActorComponent {
    @Replicated int dents;
  }

  static class Ghost extends Actor {}

  static class Knight extends Actor {
    @Replicated String name = "";
    @Replicated int gold;
    @Replicated int luck;
    @Replicated boolean brave;
    @Replicated byte mood;
    @Replicated short age;
    @Replicated char initial;
    @Replicated long seed;

    @Replicated
    @Quantize(min = 0, max = 1, step = 0.25)
    double stamina;

    @Replicated Rank rank = Rank.PAGE;
    @Replicated @Nullable UUID id;
    @Replicated @Nullable Duration served;
    @Replicated @Nullable Knight liege;
    @Replicated int[] scores = {};
    @Replicated Stats stats = new Stats();
    @Replicated final ReplicatedList<Item> bag = new ReplicatedList<>();
    @Replicated final List<Order> orders = new ArrayList<>();
    @Replicated final Map<Rank, Integer> duels = new LinkedHashMap<>();
    final Shield shield = addComponent(new Shield());
    final List<String> heard = new ArrayList<>();

    @MulticastRpc
    void bow(Rank to) {
      heard.add("bow " + to);
    }

    @MulticastRpc
    void sing(String song) {
      heard.add("sing " + song);
    }

    @MulticastRpc
    void wave(int times) {
      heard.add("wave " + times);
    }
  }

  static final class DurationSerializer implements NetSerializer<Duration> {
    @Override
    public void write(NetOutput out, Duration value) {
      out.writeLong(value.toMillis());
    }

    @Override
    public Duration read(NetInput in) {
      return Duration.ofMillis(in.readLong());
    }
  }

  private FirstRelease() {}

  static Map<String, Ghost> level() {
    return Map.of("lady", new Ghost(), "monk", new Ghost());
  }

  static void record(Path file) throws IOException {
    try (TestWorld world = Spectator.world(TYPES).build()) {
      NetServer server = world.server();
      Map<String, Ghost> crypt = level();
      server.changeMap("castle");
      server.loadLevel("crypt", crypt);
      server.record(file);
      Knight knight = server.spawn(knight());
      Ghost fading = server.spawn(new Ghost());
      Ghost hiding = server.spawn(new Ghost());
      knight.setOwner(hiding);
      knight.liege = knight;
      knight.orders.addAll(List.of(new Rest(8), new Guard(knight)));
      world.tick();
      knight.rpc(knight::bow, Rank.LORD);
      knight.rpc(knight::sing, "ballad");
      knight.rpc(knight::wave, 2);
      fading.tearOff();
      hiding.setReplicates(false);
      Objects.requireNonNull(crypt.get("monk")).destroy();
      for (int frame = 1; frame <= 240; frame++) {
        knight.gold = frame;
        if (frame == 230) {
          server.unloadLevel("crypt");
        }
        world.tick();
      }
    }
  }

  private static Knight knight() {
    Knight knight = new Knight();
    knight.name = "Gäwain";
    knight.luck = 13;
    knight.brave = true;
    knight.mood = -3;
    knight.age = 300;
    knight.initial = 'Ω';
    knight.seed = Long.MIN_VALUE;
    knight.stamina = 0.75;
    knight.rank = Rank.LORD;
    knight.id = ID;
    knight.served = Duration.ofHours(3);
    knight.scores = new int[] {1, -2, 300};
    knight.stats.best = new Stats();
    knight.stats.best.speed = -1.5f;
    knight.bag.add(new Item("lance", 9, 40, Rank.SQUIRE));
    knight.duels.put(Rank.SQUIRE, 4);
    knight.duels.put(Rank.LORD, 1);
    knight.shield.dents = 6;
    knight.setLocation(1.25, -2, 3);
    knight.setRotation(new Rotator(90, -45, 0));
    knight.setVelocity(new Vec3(0, 0.5, 0));
    return knight;
  }
}
