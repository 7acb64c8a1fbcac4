package dev.replication;

import static dev.replication.Walker.EAST;
import static dev.replication.Walker.STAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Other actors that go back and run again with the pawn. */
class NeighboursTest extends WalkerScenario {
  private final Prop crate = server.spawn(new Prop());

  @Test
  void pushedCrateIsPredictedAndDrawnWithThePawn() {
    crate.setLocation(5, 0, 0);
    game.run(1);
    pushesWhatIsNear(walker, crate);
    pushesWhatIsNear(mine, alice.replicaOf(crate));
    Prop seen = alice.replicaOf(crate);
    play(1.5, EAST);

    List<Double> gaps =
        watch(3, EAST, () -> aliceSees.location(seen).x() - aliceSees.location(mine).x());
    play(1, STAND);

    assertThat(gaps).allSatisfy(gap -> assertThat(gap).isCloseTo(1, within(1e-6)));
    assertThat(mine.moves.corrections()).isZero();
    assertThat(seen.height).isPositive().isEqualTo(crate.height);
    assertThat(seen.location()).isEqualTo(crate.location());
  }

  @Test
  void serversWordOnANeighbourFadesInAndSoDoesLettingGo() {
    crate.setLocation(1, 0, 0);
    game.run(1);
    pushesWhatIsNear(walker, crate);
    pushesWhatIsNear(mine, alice.replicaOf(crate));
    Prop seen = alice.replicaOf(crate);
    play(2, EAST);

    crate.setLocation(crate.location().plus(new Vec3(0, 0.5, 0)));
    List<Vec3> path = watch(1, EAST, () -> aliceSees.location(seen));
    path.addAll(watch(2, new Walker.Move(-6, 0, false, false), () -> aliceSees.location(seen)));

    assertThat(mine.moves.corrections()).isOne();
    assertThat(mine.moves.neighbours(Prop.class)).isEmpty();
    assertThat(longestStep(path)).isLessThan(2 * 6.0 / 144);
    assertThat(path.get(path.size() - 1).distanceTo(crate.location())).isLessThan(0.01);
  }

  @Test
  void hooksTakeAnEnginesStateBackInTime() {
    for (Walker one : List.of(walker, mine)) {
      double[] momentum = {0};
      one.moves.onRollback(() -> momentum[0], saved -> momentum[0] = saved);
      one.afterStep =
          (move, seconds) -> {
            momentum[0] += move.x() * seconds;
            one.setLocation(one.location().plus(new Vec3(0, momentum[0] * seconds, 0)));
          };
    }

    play(5, EAST);

    assertThat(mine.location().y()).isCloseTo(75, within(1.0));
    assertThat(mine.moves.corrections()).isZero();
  }

  @Test
  void neighbourThatTheClientMayNotSeeIsNotSent() {
    crate.setMovementCondition(RepCondition.NEVER);
    game.run(1);
    walker.moves.alsoPredict(crate);
    crate.setLocation(7, 0, 0);

    play(1, STAND);

    assertThat(alice.replicaOf(crate).location()).isEqualTo(Vec3.ZERO);
    assertThat(mine.moves.neighbours(Prop.class)).isEmpty();
  }

  private static void pushesWhatIsNear(Walker one, Prop box) {
    one.afterStep =
        (move, seconds) -> {
          if (one.location().distanceTo(box.location()) < 4) {
            one.moves.alsoPredict(box);
          } else {
            one.moves.stopPredicting(box);
          }
          for (Prop near : one.moves.neighbours(Prop.class)) {
            if (near.location().x() < one.location().x() + 1) {
              near.setLocation(one.location().x() + 1, near.location().y(), 0);
              near.height += seconds.floatValue();
            }
          }
        };
  }
}
