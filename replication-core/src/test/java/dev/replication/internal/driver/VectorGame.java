package dev.replication.internal.driver;

import static dev.replication.internal.driver.VectorRecorder.ran;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.ClientRpc;
import dev.replication.EndPlayReason;
import dev.replication.MulticastRpc;
import dev.replication.NetDeltaSerializer;
import dev.replication.NetInput;
import dev.replication.NetObject;
import dev.replication.NetOutput;
import dev.replication.NetRole;
import dev.replication.NetSerializer;
import dev.replication.Pawn;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.ServerRpc;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The classes of the test vectors. Every field starts at zero or null, because a reader of the
 * vectors has the schema and not the constructors.
 */
final class VectorGame {
  private VectorGame() {}

  static final class Mover extends Actor {
    Mover() {
      setAlwaysRelevant(true);
    }
  }

  enum Suit {
    CLUBS,
    HEARTS,
    SPADES
  }

  /** Every kind of word, in more than 12 fields. */
  static final class Words extends Actor {
    @Replicated boolean flag;
    @Replicated byte tiny;
    @Replicated short small;
    @Replicated char letter;
    @Replicated int count;
    @Replicated long big;
    @Replicated float ratio;
    @Replicated double exact;
    @Replicated Suit suit;
    @Replicated Actor friend;

    @Replicated
    @Quantize(min = -1, max = 1, step = 0.1)
    float lean;

    @Replicated
    @Quantize(min = -0.4, max = 10, step = 0.3)
    double depth;

    @Replicated
    @Quantize(min = -7, max = 103, step = 5)
    int score;

    @Replicated
    @Quantize(min = 0, max = 1, step = 0.001)
    float charge;
  }

  /** Two more predictable words than are predicted. */
  static final class Wide extends Actor {
    @Replicated int a0, a1, a2, a3, a4, a5, a6, a7, b0, b1, b2, b3, b4, b5, b6, b7;
    @Replicated int c0, c1, c2, c3, c4, c5, c6, c7, d0, d1, d2, d3, d4, d5, d6, d7;
    @Replicated int e0, e1, e2, e3, e4, e5, e6, e7, f0, f1, f2, f3, f4, f5, f6, f7;
    @Replicated int g0, g1, g2, g3, g4, g5, g6, g7, h0, h1, h2, h3, h4, h5, h6, h7;
    @Replicated int i0, i1;
  }

  sealed interface Shape {}

  record Dot(double x, double y) implements Shape {}

  record Pair(Shape left, Shape right) implements Shape {}

  record Blank() implements Shape {}

  record Item(String name, int count) {}

  record Scalars(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      long big,
      float ratio,
      Suit suit,
      Actor actor) {}

  static final class Sheet {
    String title;

    @Quantize(min = 0, max = 1, step = 0.25)
    float wear;

    Item item;
  }

  record Stamp(int day) {}

  record Tally(int total) {}

  static final class StampSerializer implements NetSerializer<Stamp> {
    @Override
    public void write(NetOutput out, Stamp value) {
      out.writeBits(value.day(), 9);
    }

    @Override
    public Stamp read(NetInput in) {
      return new Stamp((int) in.readBits(9));
    }
  }

  static final class TallySerializer implements NetDeltaSerializer<Tally> {
    @Override
    public void write(NetOutput out, Tally value) {
      out.writeBits(value.total(), 30);
    }

    @Override
    public Tally read(NetInput in) {
      return new Tally((int) in.readBits(30));
    }

    @Override
    public void writeDelta(NetOutput out, Tally base, Tally value) {
      out.writeBits(value.total() - base.total(), 4);
    }

    @Override
    public Tally readDelta(NetInput in, Tally base) {
      return new Tally(base.total() + (int) in.readBits(4));
    }
  }

  /** A value of each family. */
  static final class Values extends Actor {
    @Replicated String text;
    @Replicated UUID id;
    @Replicated Integer boxed;
    @Replicated Scalars scalars;
    @Replicated Sheet sheet;
    @Replicated Shape shape;
    @Replicated Optional<Item> maybe;
    @Replicated int[] ints;
    @Replicated long[] longs;
    @Replicated byte[] bytes;

    @Replicated
    @Quantize(min = 0, max = 10, step = 0.5)
    float[] levels;

    @Replicated String[] names;
    @Replicated List<Item> items;
    @Replicated Set<String> tags;
    @Replicated Map<String, Item> slots;
    @Replicated final ReplicatedList<Item> log = new ReplicatedList<>();
    @Replicated final ReplicatedMap<Integer, Item> byId = new ReplicatedMap<>();
    @Replicated Stamp stamp;
    @Replicated Tally tally;
  }

  static final class Gear extends ActorComponent {
    @Replicated int wear;
    @Replicated List<String> marks;

    @Replicated(condition = RepCondition.INITIAL_ONLY)
    int serial;

    @MulticastRpc
    void creak(int loudness) {
      ran(this, "creak", loudness);
    }

    @MulticastRpc(reliable = false)
    void spark() {
      ran(this, "spark");
    }
  }

  /** Has default components: unnamed, named, nested, and one that does not replicate. */
  static final class Machine extends Actor {
    final Gear first = addComponent(new Gear());
    final Gear second = addComponent(new Gear());
    final Gear named = addComponent("crank", new Gear());
    final Gear nested = named.addComponent(new Gear());
    final Gear silent = addComponent("silent", new Gear());

    Machine() {
      silent.setReplicates(false);
    }
  }

  static final class Hero extends Pawn {
    @Replicated int health;
    @Replicated List<String> bag;
    @Replicated String story;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    int ammo;

    @Replicated(condition = RepCondition.INITIAL_ONLY)
    String name;

    @MulticastRpc
    void say(String words, Actor to) {
      ran(this, "say", words, to);
    }

    @MulticastRpc(reliable = false)
    void wave(Actor at) {
      ran(this, "wave", at);
    }

    @ClientRpc
    void give(Item item, long price) {
      ran(this, "give", item, price);
    }

    @ServerRpc
    void buy(String item, int count) {}

    @ServerRpc
    Item craft(String name) {
      return new Item(name, ++ammo);
    }

    @ServerRpc(reliable = false)
    void aim(@Quantize(min = 0, max = 360, step = 1) float yaw) {}

    @Override
    protected void endPlay(EndPlayReason reason) {
      VectorRecorder.ended(this, reason);
    }

    @Override
    protected void onNetRoleChanged(NetRole old) {
      if (netRole() == NetRole.AUTHORITY) {
        VectorRecorder.ended(this, "TORN_OFF");
      }
    }
  }

  static final class Door extends Actor {
    @Replicated boolean open;
    final Gear hinge = addComponent(new Gear());

    @Override
    protected void endPlay(EndPlayReason reason) {
      VectorRecorder.ended(this, reason);
    }
  }

  static final class Weather extends NetObject {
    @Replicated int rain;
  }
}
