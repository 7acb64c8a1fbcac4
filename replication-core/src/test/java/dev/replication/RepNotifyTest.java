package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepNotifyTest extends Scenario {
  static class Board extends Actor {
    @RepNotify int p = 5;
    @RepNotify int q;

    @RepNotify(always = true)
    int pulse;

    @RepNotify final List<String> posts = new ArrayList<>();
    Board neighbour;
    final List<String> trace = new ArrayList<>();

    void onRepP(int old) {
      trace.add("p " + old + " to " + p + (neighbour == null ? "" : " beside " + neighbour.p));
    }

    void onRepQ() {
      trace.add("q " + q + " with " + posts);
    }

    void onRepPulse() {
      trace.add("pulse " + pulse);
    }

    void onRepPosts(List<String> old) {
      trace.add("posts " + old + " to " + posts + " with " + q);
    }

    @Override
    protected void beginPlay() {
      trace.add("begin");
    }
  }

  static class First extends Actor {
    @SuppressWarnings("UnusedVariable") // Only its notify matters.
    @RepNotify
    private long one;

    final List<String> trace = new ArrayList<>();

    void onRepOne() {
      trace.add("one");
    }
  }

  static class Second extends First {
    @RepNotify String two = "long".repeat(50);

    void onRepTwo() {
      trace.add("two");
    }
  }

  static class Third extends Second {
    @RepNotify long three;

    void onRepThree() {
      trace.add("three");
    }
  }

  static class Fourth extends Third {
    @RepNotify long four;

    void onRepFour() {
      trace.add("four");
    }
  }

  static final NetTypes TYPES = NetTypes.of(Board.class, Fourth.class);

  private Board quietReplicaOf(Board board) {
    Board replica = alice.replicaOf(board);
    replica.trace.clear();
    return replica;
  }

  @OnEachLink
  void lateJoinerGetsTheCallbacksOfALiveSpawnAndTheServerNone(LinkConditions link) {
    start(TYPES, link);
    Board board = server.spawn(new Board());
    assertThat(board.trace).containsExactly("begin");
    board.p = 0;
    world.run(Duration.ofMinutes(1));

    for (TestClient client : List.of(alice, joinSettled())) {
      assertThat(client.replicaOf(board).trace).containsExactly("p 5 to 0", "pulse 0", "begin");
    }
    assertThat(board.trace).containsExactly("begin");
  }

  @OnEachLink
  void writeOnTheClientCannotSuppressIt(LinkConditions link) {
    start(TYPES, link);
    Board board = spawnSettled(new Board());
    Board replica = quietReplicaOf(board);
    replica.p = 6;
    board.p = 6;
    converge();

    assertThat(replica.trace).containsExactly("p 5 to 6");
  }

  @OnEachLink
  void eitherCallbackReadsBothChangesOfOneTick(LinkConditions link) {
    start(TYPES, link);
    Board board = spawnSettled(new Board());
    Board replica = quietReplicaOf(board);
    board.posts.add("hi");
    board.q = 1;
    converge();

    assertThat(replica.trace).containsExactly("posts [] to [hi] with 1", "q 1 with [hi]");
  }

  @Test
  void wholePacketIsAppliedBeforeAnyCallback() {
    start(TYPES, LinkConditions.PERFECT);
    Board left = server.spawn(new Board());
    Board right = spawnSettled(new Board());
    quietReplicaOf(left).neighbour = alice.replicaOf(right);
    quietReplicaOf(right).neighbour = alice.replicaOf(left);
    left.p = 1;
    right.p = 2;
    world.tick();

    assertThat(alice.replicaOf(left).trace).containsExactly("p 5 to 1 beside 2");
    assertThat(alice.replicaOf(right).trace).containsExactly("p 5 to 2 beside 1");
  }

  @Test
  void changeThatWasUndoneUnseenRunsOnlyAnAlwaysCallback() {
    start(TYPES, LinkConditions.PERFECT);
    Board board = spawnSettled(new Board());
    Board replica = quietReplicaOf(board);
    for (int tick = 0; tick < 10; tick++) {
      board.setLocation(tick, 0, 0);
      world.tick();
    }
    board.p++;
    board.pulse++;
    loseOneTick();
    board.p--;
    board.pulse--;
    converge();

    assertThat(replica.trace).containsExactly("pulse 0");
  }

  @Test
  void hostOfAListenServerSeesWhatARemoteClientSees() {
    start(TYPES, LinkConditions.PERFECT);
    try (NetClient host = NetDriver.client(TYPES).connect(server.localTransport())) {
      Board board = server.spawn(new Board());
      for (int tick = 0; tick < 40; tick++) {
        if (tick == 30) {
          board.q = 1;
          board.p = 2;
        }
        world.tick();
        host.tickFlush();
      }

      assertThat(host.actors(Board.class).get(0).trace)
          .isEqualTo(alice.replicaOf(board).trace)
          .endsWith("p 5 to 2", "q 1 with []");
    }
  }

  @Test
  void changeInAChainOfClassesSendsAndNotifiesOnlyThatField() {
    start(TYPES, LinkConditions.PERFECT);
    Fourth actor = spawnSettled(new Fourth());
    actor.three = 3;

    assertThat(bytesOfNextTick()).isLessThan(50);
    assertThat(alice.replicaOf(actor).trace).containsExactly("three");
  }
}
