package dev.replication.examples.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The baseline: the same data at the same precision, as Kryo messages that a tuned grid picks. It
 * has no packets, acknowledgements or encryption.
 */
@SuppressWarnings({"NullAway.Init", "UnusedVariable"}) // Kryo reads the messages' fields.
public final class KryoServer {
  /** An actor's movement, in steps. The messages are public so that Kryo takes its fastest path. */
  public static final class Move {
    public int id, x, y, z, vx, vy, vz;
    public short yaw, pitch;
  }

  /** A new stamina. */
  public static final class Stamina {
    public int id;
    public byte stamina;
  }

  /** A new health. */
  public static final class Health {
    public int id;
    public byte health;
  }

  /** An actor that has come into range. */
  public static final class Spawn {
    public Move move;
    public byte health, stamina, team;
    public String name;
  }

  /** An actor that has left it. */
  public static final class Despawn {
    public int id;
  }

  private final Characters scene;
  private final Grid grid;
  private final Kryo kryo = new Kryo();
  private final Spawn[] actors;
  private final Output[] outputs;

  // This tick's messages, built once for each changed actor and shared between clients.
  private final @Nullable Move[] moves;
  private final @Nullable Stamina[] staminas;
  private final List<Health> healths = new ArrayList<>();

  KryoServer(Characters scene) {
    this.scene = scene;
    grid = new Grid(scene);
    kryo.setReferences(false);
    List.of(Move.class, Stamina.class, Health.class, Spawn.class, Despawn.class)
        .forEach(kryo::register);
    actors = new Spawn[scene.workload.actors()];
    moves = new Move[actors.length];
    staminas = new Stamina[actors.length];
    for (int id = 0; id < actors.length; id++) {
      actors[id] = new Spawn();
      actors[id].move = moveOf(id);
      actors[id].name = Scene.name(id);
      actors[id].health = (byte) scene.health[id];
      actors[id].team = (byte) scene.team[id];
      actors[id].stamina = (byte) scene.stamina[id];
    }
    outputs = new Output[scene.workload.clients()];
    Arrays.setAll(outputs, client -> new Output(32 * 1_024, -1));
  }

  /** The server's whole tick. Returns the bytes for all clients. */
  long tick() {
    buildMessages();
    grid.update();
    long bytes = 0;
    for (int client = 0; client < outputs.length; client++) {
      bytes += encode(grid.view(client), outputs[client]);
    }
    return bytes;
  }

  private void buildMessages() {
    for (int id : scene.movers) {
      Spawn actor = actors[id];
      Move now = moveOf(id);
      moves[id] = same(now, actor.move) ? null : now;
      actor.move = now;
      staminas[id] = null;
      if (actor.stamina != (byte) scene.stamina[id]) {
        actor.stamina = (byte) scene.stamina[id];
        Stamina message = new Stamina();
        message.id = id;
        message.stamina = actor.stamina;
        staminas[id] = message;
      }
    }
    healths.clear();
    for (int id : scene.hits) {
      if (actors[id].health != scene.health[id]) {
        actors[id].health = (byte) scene.health[id];
        Health message = new Health();
        message.id = id;
        message.health = actors[id].health;
        healths.add(message);
      }
    }
  }

  private int encode(Grid.View view, Output out) {
    out.reset();
    for (int i = 0; i < view.stayingCount; i++) {
      int id = view.stayingMovers[i];
      if (moves[id] != null) {
        kryo.writeClassAndObject(out, moves[id]);
      }
      if (staminas[id] != null) {
        kryo.writeClassAndObject(out, staminas[id]);
      }
    }
    for (Health message : healths) {
      if (view.staysVisible(message.id)) {
        kryo.writeClassAndObject(out, message);
      }
    }
    for (int i = 0; i < view.leftCount; i++) {
      Despawn message = new Despawn();
      message.id = view.left[i];
      kryo.writeClassAndObject(out, message);
    }
    for (int i = 0; i < view.enteredCount; i++) {
      kryo.writeClassAndObject(out, actors[view.entered[i]]);
    }
    return out.position();
  }

  private Move moveOf(int id) {
    Move move = new Move();
    move.id = id;
    move.x = steps(scene.x[id]);
    move.y = steps(scene.y[id]);
    move.z = steps(scene.z[id]);
    move.vx = steps(scene.vx[id]);
    move.vy = steps(scene.vy[id]);
    move.vz = steps(scene.vz[id]);
    move.yaw = angle(scene.yaw[id]);
    move.pitch = angle(scene.pitch[id]);
    return move;
  }

  private static boolean same(Move a, Move b) {
    return (a.x == b.x && a.y == b.y && a.z == b.z)
        && (a.vx == b.vx && a.vy == b.vy && a.vz == b.vz)
        && (a.yaw == b.yaw && a.pitch == b.pitch);
  }

  private static int steps(double value) {
    return (int) Math.round(value / Characters.PRECISION);
  }

  /** In 64ths of a degree, the library's default. */
  private static short angle(double degrees) {
    return (short) Math.floorMod(Math.round(degrees * 64), 360 * 64);
  }
}
