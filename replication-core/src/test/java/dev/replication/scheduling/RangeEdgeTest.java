package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetTypes;
import dev.replication.Vec3;
import dev.replication.Worlds;
import dev.replication.scheduling.Scene.Prop;
import dev.replication.scheduling.Scene.PushProp;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crossing the edge of the range: by a hair, again and again, and many at once. */
class RangeEdgeTest {
  private final Random random = new Random(Worlds.SEED);

  @ParameterizedTest(name = "range {0}, centre {1}, steps of {2} of the range")
  @CsvSource({
    "15000, 0, 1e-10",
    "16383.999, 1e6, 1e-8",
    "8192, -3e7, 1e-7",
    "0.01, 0, 1e-6",
    "1e12, 0, 1e-9",
    "15000, 0, 3e-3",
    "15000, 0, 3e-2"
  })
  void restingActorsComeAndGoInTheTickThatTheViewerCrossesTheirEdge(
      double range, double centre, double stepShare) {
    try (Scene scene = new Scene(server -> server.relevantTimeout(Duration.ZERO))) {
      Scene.Player alice = scene.join();
      // Its anchor stays here, so that the steps are small beside the offset from it.
      Vec3 start = new Vec3(centre + range / 25, centre, 0);
      Vec3 middle = new Vec3(centre, centre, 0);
      double step = range * stepShare;
      alice.pawn().setLocation(start);
      List<Actor> ring = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        Actor prop = new PushProp();
        prop.setCullDistance(range);
        prop.setLocation(middle.plus(anyDirection().times(range + step * random.nextGaussian())));
        ring.add(scene.server.spawn(prop));
      }
      scene.tick(2);
      int held = 0;
      for (int tick = 0; tick < 150; tick++) {
        Vec3 eye = middle.plus(anyDirection().times(2 * step * random.nextDouble()));
        alice.pawn().setLocation(eye);
        scene.tick(1);
        for (Actor prop : ring) {
          assertThat(alice.has(prop))
              .as("tick %d", tick)
              .isEqualTo(prop.location().distanceTo(eye) <= range);
          held += alice.has(prop) ? 1 : 0;
        }
      }
      assertThat(held).isBetween(1_000, 5_000);
    }
  }

  @Test
  void anActorGoesOneTimeoutAfterItLastLeftHoweverOftenItReturned() {
    int timeoutTicks = Scene.TICKS_PER_SECOND;
    try (Scene scene = new Scene()) {
      Scene.Player alice = scene.join();
      List<Prop> props = spawn(scene, 30);
      int[] ticksAway = new int[props.size()];
      int gone = 0;
      for (int tick = 0; tick < 1_000; tick++) {
        for (int i = 0; i < props.size(); i++) {
          boolean away = ticksAway[i] > 0 != (random.nextInt(2 + 2 * i) == 0);
          ticksAway[i] = away ? ticksAway[i] + 1 : 0;
          props.get(i).setLocation(away ? 20_000 : 0, 0, 0);
        }
        scene.tick(1);
        for (int i = 0; i < props.size(); i++) {
          assertThat(alice.has(props.get(i)))
              .as("prop %d, tick %d", i, tick)
              .isEqualTo(ticksAway[i] <= timeoutTicks);
          gone += ticksAway[i] == timeoutTicks + 1 ? 1 : 0;
        }
      }
      assertThat(gone).isGreaterThan(20);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16, 17, 60})
  void actorsThatReturnBeforeTheirClosesArriveAreNewReplicas(int count) {
    try (Scene scene = new Scene()) {
      Scene.Player alice = scene.join();
      List<Prop> props = spawn(scene, count);
      List<Prop> earlier = props.stream().map(alice::replicaOf).toList();

      alice.link().setConditions(LinkConditions.PERFECT.withLoss(1));
      props.forEach(prop -> prop.setNetHidden(true));
      scene.tick(1);
      alice.link().setConditions(LinkConditions.PERFECT);
      props.forEach(
          prop -> {
            prop.value = 7;
            prop.setNetHidden(false);
          });
      Prop newcomer = scene.spawnAt(new Prop(), 0, 0);
      scene.tick(1);
      assertThat(alice.has(newcomer)).as("it does not wait for the closes").isTrue();
      scene.run(2);

      assertThat(earlier).allMatch(replica -> replica.ended != null && replica.value == 0);
      assertThat(props).allMatch(prop -> alice.replicaOf(prop).value == 7);
      scene.assertConverged();
    }
  }

  private static List<Prop> spawn(Scene scene, int count) {
    List<Prop> props = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      props.add(scene.spawnAt(new Prop(), 0, 0));
    }
    scene.tick(5);
    return props;
  }

  private Vec3 anyDirection() {
    Vec3 any = new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    return any.times(1 / any.length());
  }

  @Test
  void aStaggeringActorLeavesTheRangeOnTimeWhereItsStepsCannotBeCounted() {
    try (TestWorld world =
        TestWorld.builder(NetTypes.of(Staggerer.class))
            .server(server -> server.locationPrecision(1e-12).relevantTimeout(Duration.ZERO))
            .build()) {
      double farOut = 1e8; // More than 2^63 steps.
      TestClient client = world.join();
      Actor mover = world.server().spawn(new Staggerer());
      for (int tick = 0; tick < 10; tick++) {
        mover.setLocation(0, tick % 2, 0);
        world.tick();
      }
      client.controllerOnServer().setLocation(farOut, 0, 0);
      for (int tick = 0; tick < 60; tick++) {
        mover.setLocation(farOut + 450 * tick, tick % 2, 0);
        world.tick();
        assertThat(client.has(mover))
            .as("tick %d", tick)
            .isEqualTo(450 * tick < mover.cullDistance());
      }
    }
  }

  static class Staggerer extends Actor {}
}
