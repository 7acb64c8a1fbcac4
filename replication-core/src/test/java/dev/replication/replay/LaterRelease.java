package dev.replication.replay;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.MulticastRpc;
import dev.replication.NetTypes;
import dev.replication.Quantize;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link FirstRelease} after some years of work: things were added, removed and changed. */
final class LaterRelease {
  static final NetTypes TYPES = NetTypes.of(Knight.class, Shield.class, Horse.class);

  enum Rank {
    KING,
    LORD,
    PAGE
  }

  record Item(List<String> runes, String price, String name, Rank needs, int charges) {}

  sealed interface Order {}

  record Charge() implements Order {}

  record Guard(int range, Knight whom) implements Order {}

  static class Stats {
    int armour = 5;
    double speed;
    @Nullable Stats best;
  }

  static class Shield extends ActorComponent {
    @Replicated int dents;
  }

  static class Horse extends ActorComponent {}

  static class Knight extends Actor {
    @Replicated int armies = 3;
    @Replicated String name = "";
    @Replicated long gold;
    @Replicated int mood;
    @Replicated String luck = "unknown";

    @Replicated
    @Quantize(min = -10, max = 10, step = 0.05)
    double stamina;

    @Replicated Rank rank = Rank.PAGE;
    @Replicated List<Long> scores = new ArrayList<>();
    @Replicated Stats stats = new Stats();
    @Replicated final ReplicatedList<Item> bag = new ReplicatedList<>();
    @Replicated final List<Order> orders = new ArrayList<>();
    @Replicated final Map<Rank, Integer> duels = new LinkedHashMap<>();
    final Horse horse = addComponent(new Horse());
    final Shield shield = addComponent(new Shield());
    final List<String> heard = new ArrayList<>();

    @MulticastRpc
    void admire() {
      heard.add("admire");
    }

    @MulticastRpc
    void bow(Rank to) {
      heard.add("bow " + to);
    }

    @MulticastRpc
    void wave(String flag) {
      heard.add("wave " + flag);
    }
  }

  private LaterRelease() {}
}
