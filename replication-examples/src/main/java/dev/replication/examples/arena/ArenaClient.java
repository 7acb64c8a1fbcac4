package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.Interpolation;
import dev.replication.NetClient;
import dev.replication.PlayerController;
import dev.replication.Transport;
import dev.replication.Vec3;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A client of the arena, for a person, a bot or a replay: where things are, and how to act. */
final class ArenaClient implements AutoCloseable {
  /** Makes the level's chests when the server names its map. */
  static final NetClient.Listener MAP_LOADER =
      new NetClient.Listener() {
        @Override
        public CompletionStage<?> loadMap(NetClient client, String map) {
          ArenaMap.load(client);
          return CompletableFuture.completedFuture(null);
        }
      };

  final NetClient net;
  final Interpolation interpolation;
  boolean predicts = true;
  private double nextShotAt;
  private boolean launches;
  private long tickedAtNanos = System.nanoTime();
  private Duration frameTime = Arena.FRAME;

  ArenaClient(NetClient net) {
    this.net = net;
    interpolation = Interpolation.of(net);
  }

  /** Starts joining a server. */
  static ArenaClient join(NetClient.Builder builder, String name, Transport transport) {
    return new ArenaClient(
        builder.option(Arena.NAME_OPTION, name).listener(MAP_LOADER).connect(transport));
  }

  /** Runs one frame: reads the news, lets the player act on it, and sends. */
  void tick(Runnable player) {
    long now = System.nanoTime();
    frameTime = Duration.ofNanos(now - tickedAtNanos);
    tickedAtNanos = now;
    net.tickDispatch();
    net.actors(Effect.class).stream().filter(effect -> effect.age() >= 1).forEach(Effect::destroy);
    player.run();
    net.tickFlush();
  }

  /** Returns this player's fighter, or null while joining and in a replay. */
  @Nullable Fighter fighter() {
    PlayerController player = net.controller();
    return player != null && player.pawn() instanceof Fighter fighter ? fighter : null;
  }

  /** Returns where to draw an actor, and so where to aim at it. */
  Vec3 locationOf(Actor actor) {
    return interpolation.location(actor);
  }

  double yawOf(Actor actor) {
    return interpolation.rotation(actor).yaw();
  }

  void toggleInterpolation() {
    interpolation.setEnabled(!interpolation.isEnabled());
  }

  /** Moves the fighter by this frame's input at once, and sends the input to the server. */
  void move(Fighter fighter, int right, int down, double aim) {
    fighter.moves.setEnabled(predicts);
    fighter.moves.submit(new Move(right, down, aim, launches), frameTime);
    launches = false;
  }

  /** A rocket goes with the next input, so that the step can predict it. */
  void use(Fighter fighter, Item item) {
    if (item == Item.ROCKET) {
      launches = true;
    } else {
      fighter.rpc(fighter::useMedkit);
    }
  }

  /** Fires if the rifle is ready. The server checks the same again. */
  void fire(Fighter fighter, double aim) {
    double now = Arena.seconds(net);
    if (now >= nextShotAt && fighter.ammo > 0) {
      nextShotAt = now + Rifle.RELOAD_SECONDS;
      fighter.rpc(fighter::fire, aim, interpolation.renderTime().toMillis());
    }
  }

  void say(String text) {
    if (net.controller() instanceof ArenaPlayer player) {
      player.rpc(player::say, text);
    }
  }

  @Override
  public void close() {
    net.close();
  }
}
