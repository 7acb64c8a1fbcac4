package dev.replication.examples.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.RepCondition;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.TestClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The model is only evidence if it objects, so these forge what a faulty library would do. */
class ChecksTest {
  private final Game game = new Game(1);
  private Seat seat;
  private Thing thing;
  private Thing replica;

  @BeforeEach
  void aClientHoldsAThing() {
    seat = game.join(false);
    thing = game.spawn(new Thing());
    thing.secret = 7;
    game.heal();
    replica = end().replicaOf(thing);
  }

  private TestClient end() {
    return ((JavaTerminal) seat.client).end;
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void aStateThatTheServerNeverHadIsFound() {
    thing.core.charge = 1;
    game.heal();

    replica.core.charge = 2;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void anOlderStateAfterANewerIsFound() {
    thing.core.charge = 1;
    game.tick();
    assertThat(replica.core.charge).isEqualTo(1);

    replica.core.charge = 0;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aLostChangeBackIsFound() {
    thing.core.charge = 1;
    game.tick();
    thing.core.charge = 0;
    thing.crouched = true;
    game.tick();

    replica.core.charge = 1;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aVelocityThatTheServerNeverHadIsFound() {
    replica.setVelocity(new Vec3(0.01, 0, 0));

    assertThatThrownBy(game::tick).hasMessageContaining("never was");
  }

  @Test
  void movementThatIsNewerThanTheFieldsIsFound() {
    thing.setRotation(new Rotator(90, 0, 0));
    thing.crouched = true;
    game.tick();

    replica.crouched = false;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void leakedMovementIsFound() {
    thing.setMovementCondition(RepCondition.OWNER_ONLY);
    thing.setLocation(5, 0, 0);
    game.heal();

    replica.setLocation(5, 0, 0);

    assertThatThrownBy(game::tick).hasMessageContaining("which was withheld");
  }

  @Test
  void anOutcomeThatIsNotExactIsFound() {
    Runner runner = (Runner) seat.players.get(0).pawn();
    runner.setLocation(1.001, 0, 0);
    game.heal();

    end().replicaOf(runner).setLocation(1, 0, 0);

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aPredictingClientIsAheadAndThenGoesBackToTheServersState() {
    Runner runner = (Runner) seat.players.get(0).pawn();
    seat.steering = 1;
    game.tick();
    assertThat(end().replicaOf(runner).ahead).isTrue();

    game.heal();

    assertThat(end().replicaOf(runner).location())
        .isEqualTo(runner.location())
        .isNotEqualTo(Vec3.ZERO);
  }

  @Test
  void aWriteBehindAVetoedParentIsFound() {
    Lurker parent = game.spawn(new Lurker());
    parent.unseenBy = -1;
    thing.setAttachParent(parent);
    thing.crouched = true;
    game.disturb(seat, 50, 0);
    game.tick();

    replica.crouched = true;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aWrongInstigatorIsFound() {
    replica.setInstigator(end().client().controller());

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aLargeValueThatIsWrongInOneByteIsFound() {
    thing.mural = Edits.noise(1, 20_000);
    game.heal();

    replica.mural[12_345]++;

    assertThatThrownBy(game::tick).hasMessageContaining("which it was not owed");
  }

  @Test
  void aKeptPlayerResumesAsTheSecondPlayerOfAnotherSeat() {
    Seat other = game.join(false);
    game.heal();
    Player kept = other.players.get(0);
    kept.setKeptOnLogout(true);
    game.leave(other, false);
    game.heal();

    seat.toggleSplitScreen(true);
    game.heal();

    assertThat(seat.players).hasSize(2).contains(kept);
    assertThat(end().replicaOf(kept.pawn()).isLocallyOwned()).isTrue();
  }

  @Test
  void aMapThatIsNeverReportedIsFound() {
    game.lobby.changeMap("cellar");
    game.heal();

    seat.players.get(0).awaitsMap = true;

    assertThatThrownBy(game::heal).hasMessageContaining("a change of map is unfinished");
  }

  @Test
  void aLeakedSecretIsFound() {
    replica.secret = 7;

    assertThatThrownBy(game::tick).hasMessageContaining("which was withheld");
  }

  @Test
  void aCallThatRunsTwiceIsFound() {
    game.calls.toClients(new Call(1, true, 0), thing, null, false);
    thing.rpc(thing::announce, 1, null);
    thing.rpc(thing::announce, 1, null);

    assertThatThrownBy(game::tick).hasMessageContaining("ran twice");
  }

  @Test
  void aCallThatNeverRunsIsFound() {
    game.calls.toClients(new Call(1, true, 0), thing, null, false);

    assertThatThrownBy(game::heal).hasMessageContaining("a reliable call has not run");
  }
}
