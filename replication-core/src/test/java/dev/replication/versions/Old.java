package dev.replication.versions;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.ClientRpc;
import dev.replication.MulticastRpc;
import dev.replication.NetDeltaSerializer;
import dev.replication.NetInput;
import dev.replication.NetOutput;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.ServerRpc;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** A game as it was released. {@link New} is its patch. */
final class Old {
  static final NetTypes TYPES =
      NetTypes.builder()
          .add(Soldier.class)
          .add(Door.class)
          .add(Hinge.class)
          .add(Prediction.class)
          .add(Glider.class)
          .serializer(Tally.class, new Counting<>(0, Tally::new, Tally::total))
          .serializer(Stamp.class, new Counting<>(0, Stamp::new, Stamp::day))
          .build();

  private Old() {}

  enum Weapon {
    SWORD,
    BOW
  }

  record Move(@Quantize(min = -1, max = 1, step = 0.01) double x, Weapon weapon) {}

  record Item(String name) {}

  record Tally(int total) {}

  record Stamp(int day) {}

  static class Order {
    String item;
  }

  static class Soldier extends Pawn {
    final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
    final List<Object> heard = new ArrayList<>();

    @RepNotify int hp = 100;
    @Replicated int gold;
    @Replicated int rank = 3;
    @Replicated Weapon weapon = Weapon.SWORD;
    @Replicated Actor pet;
    @Replicated List<Actor> followers = new ArrayList<>();
    @Replicated final ReplicatedList<Item> bag = new ReplicatedList<>();
    @Replicated final ReplicatedMap<Item, Integer> prices = new ReplicatedMap<>();
    @Replicated Tally tally;
    @Replicated Stamp stamp;
    @Replicated String orders = "none";

    @Replicated(condition = RepCondition.OWNER_ONLY)
    @Quantize(min = 0, max = 100, step = 1)
    double stamina = 100;

    void step(Move move, double seconds) {
      stamina -= Math.abs(move.x()) * seconds;
      setLocation(location().plus(new Vec3(move.x() * stamina * seconds, 0, 0)));
    }

    void onRepHp(int old) {
      heard.add(old + " to " + hp);
    }

    @ServerRpc
    int buy(Order order, Weapon kind, int count) {
      heard.add(order.item + kind + count);
      return count;
    }

    @ServerRpc
    void wave() {
      heard.add("wave");
    }

    @ServerRpc
    void bow() {}

    @MulticastRpc
    void shout(String words) {
      heard.add(words);
    }

    @ClientRpc
    void pay(int amount) {
      heard.add(amount);
    }
  }

  static class Glider extends Pawn {
    final Prediction<Boolean> moves =
        addComponent(new Prediction<>(Boolean.class, (input, seconds) -> {}));
  }

  static class Hinge extends ActorComponent {
    @Replicated int rust;
  }

  static class Door extends Actor {
    final Hinge hinge = addComponent(new Hinge());
    @Replicated boolean open;
  }

  /** Sends a number, or what was added to it. */
  record Counting<T>(int version, IntFunction<T> make, ToIntFunction<T> number)
      implements NetDeltaSerializer<T> {
    @Override
    public void write(NetOutput out, T value) {
      out.writeBits(number.applyAsInt(value), 30);
    }

    @Override
    public T read(NetInput in) {
      return make.apply((int) in.readBits(30));
    }

    @Override
    public void writeDelta(NetOutput out, T base, T value) {
      out.writeBits(number.applyAsInt(value) - number.applyAsInt(base), 8);
    }

    @Override
    public T readDelta(NetInput in, T base) {
      return make.apply(number.applyAsInt(base) + (int) in.readBits(8));
    }
  }
}
