package dev.replication.examples.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.replication.examples.bench.CheckedClient.Replica;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The usual way in Java: registered message classes, Kryo's default serializer with references off,
 * and one write per message and client. It has no framing, reliability or encryption.
 */
public final class KryoPeer implements Peer {
  private final Workload workload;
  private final Grid grid;
  private final Kryo writer = newKryo();
  private final Kryo reader = newKryo();
  private final Spawn[] actors;
  private final Output[] outputs;
  private final List<CheckedClient> clients;

  // This tick's messages, built once for each changed actor and shared among the clients.
  private final @Nullable Move[] moves;
  private final List<Health> healths = new ArrayList<>();

  /** Creates a server for the workload as it is now. */
  public KryoPeer(Workload workload) {
    this.workload = workload;
    grid = new Grid(workload);
    actors = new Spawn[workload.scenario.actors()];
    Arrays.setAll(actors, id -> spawnOf(workload, id));
    moves = new Move[actors.length];
    outputs = new Output[workload.scenario.viewers()];
    Arrays.setAll(outputs, viewer -> new Output(32 * 1024, -1));
    clients = CheckedClient.firstAndLast(workload.scenario);
  }

  @Override
  public void setFields() {
    for (int id : workload.movers) {
      moves[id] = move(actors[id], workload.x[id], workload.y[id], (byte) workload.yaw[id]);
    }
    healths.clear();
    for (int id : workload.healthHits) {
      if (actors[id].health != workload.health[id]) {
        actors[id].health = (byte) workload.health[id];
        Health message = new Health();
        message.id = id;
        message.health = actors[id].health;
        healths.add(message);
      }
    }
  }

  @Override
  public void interest() {
    grid.update();
  }

  @Override
  public long encode() {
    long total = 0;
    for (int viewer = 0; viewer < outputs.length; viewer++) {
      total += encode(grid.view(viewer), outputs[viewer]);
    }
    return total;
  }

  private int encode(Grid.View view, Output output) {
    output.reset();
    for (int i = 0; i < view.stayingCount; i++) {
      Move move = moves[view.stayingMovers[i]];
      if (move != null) {
        writer.writeClassAndObject(output, move);
      }
    }
    for (int i = 0; i < healths.size(); i++) {
      if (view.staysVisible(healths.get(i).id)) {
        writer.writeClassAndObject(output, healths.get(i));
      }
    }
    for (int i = 0; i < view.leftCount; i++) {
      Despawn despawn = new Despawn();
      despawn.id = view.left[i];
      writer.writeClassAndObject(output, despawn);
    }
    for (int i = 0; i < view.enteredCount; i++) {
      writer.writeClassAndObject(output, actors[view.entered[i]]);
    }
    return output.position();
  }

  @Override
  public void deliver() {
    for (CheckedClient client : clients) {
      Output output = outputs[client.viewer];
      Input input = new Input(output.getBuffer(), 0, output.position());
      while (input.position() < input.limit()) {
        ((Message) reader.readClassAndObject(input)).applyTo(client);
      }
    }
  }

  @Override
  public void verify() {
    clients.forEach(client -> client.verify(workload));
  }

  private static Kryo newKryo() {
    Kryo kryo = new Kryo();
    kryo.setReferences(false);
    List.of(Spawn.class, Move.class, Health.class, Despawn.class).forEach(kryo::register);
    return kryo;
  }

  private static Spawn spawnOf(Workload workload, int id) {
    Spawn actor = new Spawn();
    actor.id = id;
    actor.x = workload.x[id];
    actor.y = workload.y[id];
    actor.z = workload.z[id];
    actor.yaw = (byte) workload.yaw[id];
    actor.health = (byte) workload.health[id];
    actor.team = (byte) workload.team[id];
    actor.name = Workload.name(id);
    return actor;
  }

  private static @Nullable Move move(Spawn actor, int x, int y, byte yaw) {
    if (actor.x == x && actor.y == y && actor.yaw == yaw) {
      return null;
    }
    Move move = new Move();
    move.id = actor.id;
    move.x = actor.x = x;
    move.y = actor.y = y;
    move.z = actor.z;
    move.yaw = actor.yaw = yaw;
    return move;
  }

  /** Classes and fields are public so that Kryo can take its fastest way to them. */
  private interface Message {
    void applyTo(CheckedClient client);
  }

  /** An actor has come into range. */
  public static final class Spawn implements Message {
    /** The actor and its position. */
    public int id, x, y, z;

    /** Its small fields. */
    public byte yaw, health, team;

    /** Its name. */
    public String name = "";

    @Override
    public void applyTo(CheckedClient client) {
      Replica replica = client.spawn(id);
      replica.x = x;
      replica.y = y;
      replica.z = z;
      replica.yaw = Byte.toUnsignedInt(yaw);
      replica.health = health;
      replica.team = team;
      replica.name = name;
    }
  }

  /** An actor has moved or turned. */
  public static final class Move implements Message {
    /** The actor and its position. */
    public int id, x, y, z;

    /** Where it looks. */
    public byte yaw;

    @Override
    public void applyTo(CheckedClient client) {
      Replica replica = client.replica(id);
      replica.x = x;
      replica.y = y;
      replica.z = z;
      replica.yaw = Byte.toUnsignedInt(yaw);
    }
  }

  /** An actor's health has changed. */
  public static final class Health implements Message {
    /** The actor. */
    public int id;

    /** Its new health. */
    public byte health;

    @Override
    public void applyTo(CheckedClient client) {
      client.replica(id).health = health;
    }
  }

  /** An actor has left the range. */
  public static final class Despawn implements Message {
    /** The actor. */
    public int id;

    @Override
    public void applyTo(CheckedClient client) {
      client.despawn(id);
    }
  }
}
