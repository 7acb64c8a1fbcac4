package dev.replication.examples.cards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CardGameTest {
  private static final long SEED = 52;
  private static final LinkConditions LOSSY =
      LinkConditions.PERFECT
          .withLatency(Duration.ofMillis(50))
          .withJitter(Duration.ofMillis(60))
          .withLoss(0.2)
          .withDuplication(0.1);

  private final CardGame game = new CardGame(new Random(SEED));
  private final Table table = game.table;
  private final TestWorld world =
      TestWorld.builder(CardGame.TYPES)
          .seed(SEED)
          .conditions(LOSSY)
          .server(server -> server.gameMode(game))
          .build();
  private final TestClient alice = join('a');
  private final TestClient bob = join('b');
  private final Seat alicesSeat = table.seats.get(0);
  private final Seat bobsSeat = table.seats.get(1);

  @BeforeEach
  void waitForTheDeal() {
    System.out.println("seed " + SEED);
    world.settle();
  }

  @AfterEach
  void closeWorld() {
    world.close();
  }

  @Test
  void eachPlayerSeesOnlyTheirOwnHand() {
    assertThat(alice.replicaOf(alicesSeat).hand).hasSize(7).isEqualTo(alicesSeat.hand);
    assertThat(bob.replicaOf(bobsSeat).hand).hasSize(7).isEqualTo(bobsSeat.hand);
    assertThat(alice.replicaOf(bobsSeat).hand).isEmpty();
    assertThat(bob.replicaOf(alicesSeat).hand).isEmpty();
  }

  @Test
  void cardOutOfTurnOrFromAnotherHandIsIgnored() {
    bob.replicaOf(bobsSeat).click(bobsSeat.hand.get(0));
    bob.replicaOf(alicesSeat).click(alicesSeat.hand.get(0));
    alice.replicaOf(alicesSeat).click(bobsSeat.hand.get(0));
    world.settle();

    assertThat(table.led).isNull();
    assertThat(table.turn).isSameAs(alicesSeat);
  }

  @Test
  void playerWhoTimedOutMidTrickGetsTheHandBackAndFinishes() {
    playTurn(alice, bob);
    List<Card> hand = List.copyOf(bobsSeat.hand);
    bob.link().setConditions(LOSSY.withLoss(1));
    world.runUntil(() -> alice.replicaOf(bobsSeat).away);

    TestClient bobAgain = join('b');
    world.settle();

    assertThat(bobAgain.replicaOf(bobsSeat).hand).isEqualTo(hand);
    assertThat(bobAgain.replicaOf(table).led).isNotNull().isEqualTo(table.led);
    assertThat(alice.replicaOf(bobsSeat).away).isFalse();
    for (int card = 1; card < 2 * Table.HAND_SIZE; card++) {
      playTurn(alice, bobAgain);
    }
    Seat winner = alicesSeat.tricks > bobsSeat.tricks ? alicesSeat : bobsSeat;
    assertThat(alicesSeat.tricks + bobsSeat.tricks).isEqualTo(Table.HAND_SIZE);
    assertThat(bobAgain.replicaOf(table).winner).isSameAs(bobAgain.replicaOf(winner));
    world.assertConverged();
  }

  @Test
  void playerOnSecondDeviceReplacesTheFirst() {
    TestClient phone = join('a');
    world.settle();
    playTurn(phone, bob);

    assertThat(table.turn).isSameAs(bobsSeat);
    assertThat(alicesSeat.away).isFalse();
    assertThat(alice.client().disconnectReason().map(Disconnect::cause))
        .contains(Disconnect.Cause.REPLACED);
  }

  @Test
  void strangerCannotTakeTheSeatOfPlayerWhoIsAway() {
    world.leave(bob);
    world.runUntil(() -> bobsSeat.away);

    TestClient carol = world.startJoining(client -> client.token(token('c')));
    world.runUntil(() -> carol.client().disconnectReason().isPresent());

    assertThat(carol.client().disconnectReason())
        .contains(new Disconnect(Disconnect.Cause.LOGIN_REFUSED, "Both seats are taken."));
  }

  /** Plays as a client would, from nothing but its own replicas. */
  private void playTurn(TestClient... players) {
    for (TestClient player : players) {
      Seat turn = player.replicaOf(table).turn;
      if (turn != null && turn.isLocallyOwned()) {
        turn.click(turn.hand.get(0));
      }
    }
    world.settle();
  }

  private TestClient join(char player) {
    return world.join(client -> client.token(token(player)));
  }

  private static byte[] token(char player) {
    byte[] token = new byte[CardGame.TOKEN_BYTES];
    Arrays.fill(token, (byte) player);
    return token;
  }
}
