package dev.replication.examples.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The model is only evidence if it objects, so these forge what a faulty library would do. */
class ChecksTest {
  private final Game game = new Game(1, Duration.ofMillis(50));
  private Thing thing;
  private Thing replica;

  @BeforeEach
  void aClientHoldsAThing() {
    game.join();
    thing = game.spawn();
    thing.secret = 7;
    game.heal();
    replica = game.seats().get(0).end.replicaOf(thing);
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
  void aLeakedSecretIsFound() {
    replica.secret = 7;

    assertThatThrownBy(game::tick).hasMessageContaining("which was withheld");
  }

  @Test
  void aCallThatRunsTwiceIsFound() {
    game.calls.toClients(new Call(1, true, null), thing, null, false);
    thing.rpc(thing::announce, 1, null);
    thing.rpc(thing::announce, 1, null);

    assertThatThrownBy(game::tick).hasMessageContaining("ran twice");
  }

  @Test
  void aCallThatNeverRunsIsFound() {
    game.calls.toClients(new Call(1, true, null), thing, null, false);

    assertThatThrownBy(game::heal).hasMessageContaining("a reliable call has not run");
  }
}
