package dev.replication.examples.arena;

import dev.replication.NetClient;
import dev.replication.Transport;
import dev.replication.Vec3;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Plays through an ordinary client, with the same inputs and calls as a person. */
final class Bot {
  private static final List<String> NAMES =
      List.of("Ada", "Bolt", "Cog", "Dynamo", "Ember", "Flux", "Gizmo", "Hex");
  private static final List<String> REMARKS =
      List.of("Cover me!", "Going for the middle", "Nice shot", "Behind you!", "On my way");

  final String name;
  final ArenaClient client;
  private final Random random;
  private Vec3 goal = Vec3.ZERO;
  private double nextPlanAt;
  private double aimError;

  /** Starts the bot with this number joining. */
  Bot(int number, NetClient.Builder builder, Transport transport) {
    name = NAMES.get(number % NAMES.size()) + (number < NAMES.size() ? "" : number);
    random = new Random(31L * name.hashCode());
    client = ArenaClient.join(builder, name, transport);
  }

  void tick() {
    client.tick(this::play);
  }

  private void play() {
    Fighter me = client.fighter();
    if (me == null) {
      return;
    }
    Vec3 here = client.locationOf(me);
    Optional<Vec3> enemy = nearestEnemy(me, here);
    double now = Arena.seconds(client.net);
    if (now >= nextPlanAt || here.distanceTo(goal) < Fighter.RADIUS) {
      nextPlanAt = now + 0.5 + random.nextDouble();
      plan(me, here, enemy.isPresent());
    }
    double aim = Math.IEEEremainder(ArenaMap.bearing(here, enemy.orElse(goal)) + aimError, 360);
    client.move(me, towards(goal.x() - here.x()), towards(goal.y() - here.y()), aim);
    if (enemy.isPresent() && me.isAlive()) {
      client.fire(me, aim);
    }
  }

  private void plan(Fighter me, Vec3 here, boolean fighting) {
    goal = chooseGoal(me, here);
    aimError = random.nextGaussian() * 3;
    Item item = me.health < Fighter.MAX_HEALTH / 2 ? Item.MEDKIT : Item.ROCKET;
    if (fighting && me.inventory.contains(item)) {
      client.use(me, item);
    }
    if (random.nextInt(16) == 0) {
      client.say(REMARKS.get(random.nextInt(REMARKS.size())));
    }
  }

  /**
   * Heads for a chest in sight when in need, and otherwise for a place in sight, by preference
   * midfield.
   */
  private Vec3 chooseGoal(Fighter me, Vec3 here) {
    Vec3 anywhere =
        Stream.generate(() -> new Vec3(200 + random.nextInt(1200), 150 + random.nextInt(600), 0))
            .limit(20)
            .filter(place -> ArenaMap.canSee(here, place))
            .limit(3)
            .min(Comparator.comparingDouble(place -> Math.abs(place.x() - ArenaMap.WIDTH / 2.0)))
            .orElse(here);
    if (me.ammo > Fighter.MAX_AMMO / 4 && !me.inventory.isEmpty()) {
      return anywhere;
    }
    Stream<Chest> full = client.net.actors(Chest.class).stream().filter(chest -> !chest.open);
    return nearestInSight(full.map(Chest::location), here).orElse(anywhere);
  }

  private Optional<Vec3> nearestEnemy(Fighter me, Vec3 here) {
    Stream<Fighter> enemies = client.net.actors(Fighter.class).stream().filter(me::canHurt);
    return nearestInSight(enemies.map(client::locationOf), here);
  }

  private static Optional<Vec3> nearestInSight(Stream<Vec3> places, Vec3 here) {
    return places
        .filter(place -> here.distanceTo(place) < Rifle.RANGE && ArenaMap.canSee(here, place))
        .min(Comparator.comparingDouble(here::distanceTo));
  }

  private static int towards(double offset) {
    return Math.abs(offset) < 8 ? 0 : (int) Math.signum(offset);
  }
}
