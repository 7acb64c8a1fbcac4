package dev.replication.versions;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.ClientRpc;
import dev.replication.Formerly;
import dev.replication.MulticastRpc;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.ServerRpc;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.List;

/** The patch of {@link Old}. */
final class New {
  static final NetTypes TYPES =
      NetTypes.builder()
          .add(Soldier.class)
          .add(Gate.class)
          .add(Pivot.class)
          .add(Prediction.class)
          .add(Glider.class)
          .add(Dragon.class)
          .add(Shield.class)
          .add(Admin.class)
          .serializer(Score.class, new Old.Counting<>(0, Score::new, Score::total))
          .serializer(Stamp.class, new Old.Counting<>(2, Stamp::new, Stamp::minute))
          .build();

  private New() {}

  enum Weapon {
    WAND,
    @Formerly("BOW")
    LONGBOW,
    SWORD
  }

  record Move(
      boolean sprints,
      Weapon weapon,
      @Formerly("x") @Quantize(min = -2, max = 2, step = 0.25) float east) {}

  record Item(int wear, String name) {}

  @Formerly("Tally")
  record Score(int total) {}

  record Stamp(int minute) {}

  static class Order {
    String item;
    int quality = 5;
  }

  static class Soldier extends Pawn {
    final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
    final Shield shield = addComponent(new Shield());
    final List<Object> heard = new ArrayList<>();

    @Replicated int armour = 9;

    @Replicated
    @Formerly("hp")
    int health = 150;

    @Replicated long gold;
    @Replicated String rank = "private";
    @Replicated Weapon weapon = Weapon.SWORD;
    @Replicated Actor pet;
    @Replicated List<Actor> followers = new ArrayList<>();
    @Replicated final ReplicatedList<Item> bag = new ReplicatedList<>();
    @Replicated final ReplicatedMap<Item, Integer> prices = new ReplicatedMap<>();
    @Replicated Score tally;
    @Replicated Stamp stamp;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    String orders = "secret";

    @Replicated(condition = RepCondition.OWNER_ONLY)
    @Quantize(min = 0, max = 100, step = 1)
    double stamina = 100;

    void step(Move move, double seconds) {
      stamina -= Math.abs(move.east()) * seconds;
      setLocation(location().plus(new Vec3(move.east() * stamina * seconds, 0, 0)));
    }

    @ServerRpc
    @Formerly("buy")
    long purchase(Order order, Weapon kind, long count) {
      heard.add(order.item + order.quality + kind + count);
      return count * count;
    }

    @ServerRpc
    boolean wave() {
      return heard.add("wave");
    }

    @ServerRpc
    int fly() {
      return 1;
    }

    @MulticastRpc
    @Formerly("shout")
    void yell(String words) {
      heard.add(words);
    }

    @MulticastRpc
    void sparkle(Item item) {}

    @ClientRpc
    void pay(long amount) {
      heard.add(amount);
    }
  }

  static class Glider extends Pawn {
    final Prediction<String> moves =
        addComponent(new Prediction<>(String.class, (input, seconds) -> {}));
  }

  static class Shield extends ActorComponent {
    @Replicated int charge = 4;
  }

  static class Dragon extends Actor {
    @Replicated List<Item> hoard = List.of(new Item(1, "cup"));

    @MulticastRpc
    void roar(Item at) {}
  }

  static class Admin extends PlayerController {}

  @Formerly("Hinge")
  static class Pivot extends ActorComponent {
    @Replicated int rust;
  }

  @Formerly("Door")
  static class Gate extends Actor {
    final Shield ward = addComponent(new Shield());
    final Pivot pivot = addComponent(new Pivot());
    @Replicated boolean open;
  }
}
