package dev.replication.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.replication.Vec3;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plays the rules on a simulated link with 100 ms of round trip and 5% loss. */
class ArenaRulesTest {
  private static final LinkConditions LINK =
      LinkConditions.PERFECT.withLatency(Duration.ofMillis(50)).withLoss(0.05);

  private final ArenaMode mode = new ArenaMode();
  private final TestWorld world =
      TestWorld.builder(Arena.TYPES)
          .seed(8)
          .frame(Arena.FRAME)
          .conditions(LINK)
          .server(server -> server.gameMode(mode).map(ArenaMap.NAME))
          .clients(client -> client.listener(ArenaClient.MAP_LOADER))
          .build();
  private final Player red;
  private final Player blue;

  private record Player(TestClient link, ArenaClient client, Fighter onServer) {
    Fighter own() {
      return link.replicaOf(onServer);
    }
  }

  ArenaRulesTest() {
    mode.start(world.server());
    red = join("Red", 500);
    blue = join("Blue", 800);
    world.settle();
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void shotHurtsAnEnemyAndOnlyTheShooterLearnsItsAmmunition() {
    red.client.fire(red.own(), 0);
    play(1);

    assertThat(blue.own().health).isEqualTo(Fighter.MAX_HEALTH - Rifle.DAMAGE);
    assertThat(red.own().ammo).isEqualTo(Fighter.MAX_AMMO - 1);
    assertThat(blue.link.replicaOf(red.onServer).ammo).isEqualTo(Fighter.MAX_AMMO);
    world.assertConverged();
  }

  @Test
  void wallStopsAShot() {
    blue.onServer.setLocation(500, 300, 0);
    play(1);
    red.client.fire(red.own(), 90);
    play(1);

    assertThat(red.own().ammo).isEqualTo(Fighter.MAX_AMMO - 1);
    assertThat(blue.own().health).isEqualTo(Fighter.MAX_HEALTH);
  }

  @Test
  void floodOfShotsGainsNoRateOfFire() {
    Fighter cheat = red.own();
    for (int i = 0; i < 20; i++) {
      cheat.rpc(cheat::fire, 0.0, 0L);
    }
    play(1);

    assertThat(red.onServer.ammo).isEqualTo(Fighter.MAX_AMMO - 2);
  }

  @Test
  void rocketKillScoresAndTheVictimRespawns() {
    blue.onServer.health = Rocket.DAMAGE;
    Fighter shooter = red.own();
    red.client.use(shooter, Item.ROCKET);
    red.client.move(shooter, 0, 0, 0);
    assertThat(red.client.net.actors(Rocket.class)).as("shown at once").hasSize(1);
    play(1.5);

    assertThat(blue.own().isAlive()).isFalse();
    assertThat(shooter.inventory).isEmpty();
    assertThat(Match.of(blue.client.net).redScore).isEqualTo(1);

    play(2);
    assertThat(blue.own().health).isEqualTo(Fighter.MAX_HEALTH);
    assertThat(blue.own().location().x()).isGreaterThan(1400);
  }

  @Test
  void lateJoinerSeesAnOpenedChestAndTheChat() {
    red.onServer.setLocation(800, 450, 0);
    red.client.say("Mine!");
    play(1);
    Player late = join("Late", 300);
    world.settle();

    assertThat(red.own().inventory).containsExactly(Item.ROCKET, Item.ROCKET);
    assertThat(late.client.net.actors(Chest.class)).filteredOn(chest -> chest.open).hasSize(1);
    assertThat(Match.of(late.client.net).chat).contains(new Match.Line(Team.RED, "Red", "Mine!"));
  }

  @Test
  void ownMoveShowsAtOnceAndTheServerAgrees() {
    Fighter me = red.own();
    for (int frame = 0; frame < 30; frame++) {
      red.client.move(me, 1, 0, 0);
      assertThat(red.client.locationOf(me).x()).isGreaterThan(500);
      world.tick();
    }
    play(1);

    assertThat(red.onServer.location().x()).isCloseTo(500 + Fighter.SPEED / 2, within(6.0));
    assertThat(StateCheck.difference(world.server(), red.client.net)).isEmpty();
  }

  @Test
  void shotAtWhereARunnerIsDrawnHits() {
    red.onServer.setLocation(900, 300, 0);
    play(1);
    Fighter target = red.link.replicaOf(blue.onServer);
    for (int frame = 0; frame < 90; frame++) {
      blue.client.move(blue.own(), 1, 0, 0);
      if (frame == 35) {
        Vec3 drawn = red.client.locationOf(target);
        assertThat(drawn.distanceTo(blue.onServer.location())).isGreaterThan(Fighter.RADIUS);
        red.client.fire(red.own(), ArenaMap.bearing(red.own().location(), drawn));
      }
      world.tick();
    }

    assertThat(blue.onServer.health).isEqualTo(Fighter.MAX_HEALTH - Rifle.DAMAGE);
  }

  @Test
  void demoCheckNoticesAClientThatIsBehind() {
    assertThat(StateCheck.difference(world.server(), red.client.net)).isEmpty();
    blue.onServer.health = 1;
    assertThat(StateCheck.difference(world.server(), red.client.net))
        .get()
        .asString()
        .contains("Blue");
  }

  @Test
  void badNameIsRefusedWithTheReason() {
    TestClient refused = world.startJoining(client -> client.option(Arena.NAME_OPTION, "a b"));
    world.settle();

    assertThat(refused.client().disconnectReason().orElseThrow().message()).contains("1 to 12");
  }

  /** Joins, and stands in the open lane along the top of the map. */
  private Player join(String name, double x) {
    TestClient link = world.join(client -> client.option(Arena.NAME_OPTION, name));
    Fighter fighter = (Fighter) link.controllerOnServer().pawn();
    fighter.setLocation(x, 100, 0);
    return new Player(link, new ArenaClient(link.client()), fighter);
  }

  private void play(double seconds) {
    for (int frame = 0; frame < seconds * 60; frame++) {
      mode.update(world.server());
      world.tick();
    }
  }
}
