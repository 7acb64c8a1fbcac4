package dev.replication.examples.arena;

import dev.replication.LagCompensation;
import dev.replication.MulticastRpc;
import dev.replication.NetServer;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.RepCondition;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.Rotator;
import dev.replication.ServerRpc;
import dev.replication.Vec3;
import java.time.Duration;

/** A player's body: how it moves, what it carries, and what its owner may ask of the server. */
final class Fighter extends Pawn {
  static final double RADIUS = 20;
  static final double SPEED = 300;
  static final int MAX_HEALTH = 100;
  static final int MAX_AMMO = 40;
  static final int MAX_ITEMS = 4;
  private static final double RESPAWN_SECONDS = 2;

  @Replicated(condition = RepCondition.INITIAL_ONLY)
  String name = "";

  @Replicated(condition = RepCondition.INITIAL_ONLY)
  Team team = Team.RED;

  @RepNotify
  @Quantize(min = 0, max = MAX_HEALTH)
  int health = MAX_HEALTH;

  @Replicated int kills;
  @Replicated int deaths;

  // Secrets: other players are never sent these, so no modified client can show them.
  @Replicated(condition = RepCondition.OWNER_ONLY)
  int ammo = MAX_AMMO;

  @Replicated(condition = RepCondition.OWNER_ONLY)
  final ReplicatedList<Item> inventory = new ReplicatedList<>();

  final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));

  private double nextShotAt;
  private double respawnAt;

  Fighter() {
    // Far below the frame rate: interpolation fills the gaps.
    setNetUpdateFrequency(20);
    moves.whenIdle(last -> null); // Nothing falls here.
  }

  @Override
  protected void beginPlay() {
    if (netDriver() instanceof NetServer server) {
      LagCompensation.of(server).track(this);
    }
  }

  boolean isAlive() {
    return health > 0;
  }

  /** The one rule of movement. The owner runs it to predict, and the server to decide. */
  void step(Move move, double seconds) {
    if (!isAlive()) {
      return;
    }
    Vec3 direction = new Vec3(move.right(), move.down(), 0);
    Vec3 stride = direction.times(SPEED * seconds / Math.max(1, direction.length()));
    setLocation(ArenaMap.slide(location(), stride, RADIUS));
    setRotation(new Rotator(move.aim(), 0, 0));
    // A ReplicatedList is not rolled back, so only the server takes from it.
    if (move.launches()
        && (hasAuthority() ? inventory.remove(Item.ROCKET) : inventory.contains(Item.ROCKET))) {
      Rocket rocket = Rocket.firedBy(this);
      moves.spawn(rocket, rocket::fly);
    }
  }

  /** Fires at the world as it was drawn at {@code renderMillis}, which the server bounds. */
  @ServerRpc
  void fire(@Quantize(min = -180, max = 180, step = 0.05) double aim, long renderMillis) {
    if (ammo > 0 && pullTrigger()) {
      ammo--;
      rpc(this::showShot, Rifle.shoot(this, aim, Duration.ofMillis(renderMillis)));
    }
  }

  @ServerRpc
  void useMedkit() {
    if (isAlive() && inventory.remove(Item.MEDKIT)) {
      health = MAX_HEALTH;
    }
  }

  /** Unreliable, since a tracer that comes late is worse than none. */
  @MulticastRpc(reliable = false)
  void showShot(Vec3 end) {
    Effect.show(Effect.Kind.TRACER, this, team, end);
  }

  void onRepHealth(int old) {
    if (health < old) {
      Effect.show(Effect.Kind.WOUND, this, team, location());
    }
  }

  // The rest runs on the server.

  /** Allows two shots at once, as a resent call comes late, but never a higher rate of fire. */
  private boolean pullTrigger() {
    double now = Arena.seconds(netDriver());
    if (!isAlive() || now < nextShotAt - Rifle.RELOAD_SECONDS) {
      return false;
    }
    nextShotAt = Math.max(now, nextShotAt) + Rifle.RELOAD_SECONDS;
    return true;
  }

  boolean canHurt(Fighter other) {
    return other.team != team && other.isAlive();
  }

  void hurt(int damage, Fighter attacker) {
    health = Math.max(0, health - damage);
    if (!isAlive()) {
      respawnAt = Arena.seconds(netDriver()) + RESPAWN_SECONDS;
      Match.of(netDriver()).countKill(attacker, this);
    }
  }

  void loot(Item item) {
    ammo = MAX_AMMO;
    if (inventory.size() < MAX_ITEMS) {
      inventory.add(item);
    }
  }

  boolean isDueToRespawn(double now) {
    return !isAlive() && now >= respawnAt;
  }

  void respawn(Vec3 at) {
    health = MAX_HEALTH;
    ammo = MAX_AMMO;
    inventory.clear();
    inventory.add(Item.ROCKET);
    netTeleport(at); // Unlike setLocation, this is not drawn as a slide across the map.
  }
}
