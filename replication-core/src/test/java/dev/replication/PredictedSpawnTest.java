package dev.replication;

import static dev.replication.SmoothGame.FRAME;
import static dev.replication.Walker.EAST;
import static dev.replication.Walker.FIRE;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictedSpawnTest extends WalkerScenario {
  private static final Vec3 THROW = new Vec3(10, 0, 0);

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.3})
  void spawnsShowAtOnceAndBecomeTheServersWithNoTwin(double loss) {
    game.world.setConditions(SmoothGame.LINK.withLoss(loss));
    for (Walker one : List.of(walker, mine)) {
      onFire(one, () -> List.of(1, 2).forEach(height -> one.moves.spawn(prop(height))));
    }
    List<Prop> shown = new ArrayList<>();

    for (int shot = 1; shot <= 20; shot++) {
      play(1 / 144.0, FIRE);
      List<Prop> all = alice.client().actors(Prop.class);
      shown.addAll(all.subList(2 * shot - 2, all.size()));
      assertThat(watch(0.1, EAST, () -> alice.client().actors(Prop.class))).containsOnly(shown);
    }
    play(4, STAND);
    game.world.settle();

    assertThat(server.actors(Prop.class)).map(alice::replicaOf).hasSize(40).isEqualTo(shown);
    assertThat(shown)
        .allMatch(one -> one.begins == 1 && one.ends.isEmpty() && one.instigator() == mine);
    game.world.assertConverged();
  }

  @Test
  void flightIsUnbrokenForTheThrowerAndSmoothForOthers() {
    for (Walker one : List.of(walker, mine)) {
      onFire(
          one,
          () -> {
            Prop ball = prop(0);
            ball.setVelocity(THROW);
            // Set up again after the spawn, as a game well might.
            one.moves.spawn(ball, seconds -> fly(ball, seconds)).setLocation(one.location());
          });
    }
    play(1, STAND);
    mine.moves.submit(FIRE, FRAME);
    Prop ball = alice.client().actors(Prop.class).get(0);

    List<Vec3> path = watch(1, STAND, () -> aliceSees.location(ball));
    walker.destroy();
    Prop original = server.actors(Prop.class).get(0);
    List<Vec3> others = new ArrayList<>();
    game.run(
        1,
        () -> {
          path.add(aliceSees.location(ball));
          others.add(bobSees.location(bob.replicaOf(original)));
        });

    for (int frame = 0; frame < path.size(); frame++) {
      assertThat(path.get(frame).distanceTo(THROW.times((frame + 1) / 144.0))).isLessThan(0.1);
    }
    assertThat(longestStep(others)).isBetween(10.0 / 144 - 1e-3, 2 * 10.0 / 144);
    assertThat(alice.replicaOf(original)).isSameAs(ball);
  }

  @Test
  void spawnThatOnlyTheServerMovesIsHandedOverWithoutAJump() {
    for (Walker one : List.of(walker, mine)) {
      onFire(one, () -> one.moves.spawn(prop(0)));
    }
    game.onTick =
        now ->
            server
                .actors(Prop.class)
                .forEach(ball -> ball.setLocation(ball.location().plus(THROW.times(1 / 30.0))));
    mine.moves.submit(FIRE, FRAME);
    Prop ball = alice.client().actors(Prop.class).get(0);

    List<Vec3> path = watch(2, STAND, () -> aliceSees.location(ball));

    assertThat(longestStep(path)).isLessThan(2 * 10.0 / 144);
    assertThat(path.get(path.size() - 1).x()).isGreaterThan(15);
  }

  @Test
  void spawnThatTheServerDidNotMakeIsTakenBack() {
    onFire(mine, () -> mine.moves.spawn(prop(0)));
    mine.moves.submit(FIRE, FRAME);
    Prop ghost = alice.client().actors(Prop.class).get(0);
    assertThat(ghost.hasAuthority()).isFalse();

    play(1, STAND);

    assertThat(ghost.ends).containsExactly(EndPlayReason.MISPREDICTED);
    assertThat(alice.client().actors(Prop.class)).isEmpty();
  }

  @Test
  void spawnThatTheServerDestroyedAtOnceEndsAsDestroyed() {
    onFire(walker, () -> walker.moves.spawn(prop(0)).destroy());
    onFire(mine, () -> mine.moves.spawn(prop(0)));
    mine.moves.submit(FIRE, FRAME);
    Prop ghost = alice.client().actors(Prop.class).get(0);

    play(1, STAND);

    assertThat(ghost.ends).containsExactly(EndPlayReason.DESTROYED);
  }

  @Test
  void spawnIsTakenBackWhenThePawnIsGone() {
    onFire(mine, () -> mine.moves.spawn(prop(0)));
    walker.destroy();
    mine.moves.submit(FIRE, FRAME);
    Prop ghost = alice.client().actors(Prop.class).get(0);

    game.run(1);

    assertThat(ghost.ends).containsExactly(EndPlayReason.MISPREDICTED);
  }

  @Test
  void spawnThatTheClientDidNotPredictArrivesAsUsual() {
    onFire(walker, () -> walker.moves.spawn(prop(3)));
    mine.moves.submit(FIRE, FRAME);

    play(1, STAND);

    assertThat(alice.client().actors(Prop.class)).map(one -> one.height).containsExactly(3f);
  }

  @Test
  void spawnOutsideAStepIsExplained() {
    assertThatThrownBy(() -> mine.moves.spawn(prop(0)))
        .hasMessageContaining("Call it from the step");
  }

  private static void onFire(Walker one, Runnable action) {
    one.afterStep =
        (move, seconds) -> {
          if (move.fire()) {
            action.run();
          }
        };
  }

  private static Prop prop(float height) {
    Prop prop = new Prop();
    prop.height = height;
    return prop;
  }

  private static void fly(Prop ball, double seconds) {
    ball.setLocation(ball.location().plus(ball.velocity().times(seconds)));
  }
}
