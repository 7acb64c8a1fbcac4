package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** A client is asked to load a map before any actor that was spawned for it begins. */
class MapOrderTest extends Scenario {
  static class Signpost extends Actor {
    @Replicated String map = "";
    @Replicated byte[] carving = {};

    @MulticastRpc
    void creak() {}
  }

  private final List<String> asked = new ArrayList<>();
  private final List<String> begun = new ArrayList<>();
  private final List<String> begunEarly = new ArrayList<>();

  @OnEachLink
  void smallLargeAndCalledActorsWaitForTheRequest(LinkConditions link) {
    startListening(link);

    for (int round = 0; round < 12; round++) {
      changeMapAndSpawn("arena " + round);
      converge();
    }

    assertThat(begun).hasSize(3 * 12);
    assertThat(begunEarly).isEmpty();
  }

  @OnEachLink
  void soTheyDoWhenMapsChangeFasterThanTheRoundTrip(LinkConditions link) {
    startListening(link);

    for (int round = 0; round < 12; round++) {
      changeMapAndSpawn("arena " + round);
      world.tick();
    }
    converge();

    assertThat(begun).hasSize(3 * 12);
    assertThat(begunEarly).isEmpty();
  }

  @Test
  void actorSpawnedAfterALostRequestDoesNotOvertakeIt() {
    startListening(LinkConditions.PERFECT);

    server.changeMap("harbour");
    loseOneTick();
    server.spawn(new Signpost()).map = "harbour";
    converge();

    assertThat(begun).containsExactly("harbour");
    assertThat(begunEarly).isEmpty();
  }

  private void changeMapAndSpawn(String map) {
    server.changeMap(map);
    Signpost small = server.spawn(new Signpost());
    Signpost large = server.spawn(new Signpost());
    Signpost called = server.spawn(new Signpost());
    small.map = large.map = called.map = map;
    large.carving = new byte[3_000];
    called.rpc(called::creak);
  }

  private void startListening(LinkConditions link) {
    NetClient.Listener listener =
        new NetClient.Listener() {
          @Override
          public CompletionStage<?> loadMap(NetClient client, String map) {
            asked.add(map);
            return CompletableFuture.completedFuture(null);
          }

          @Override
          public void actorAppeared(NetClient client, Actor actor) {
            if (actor instanceof Signpost post) {
              begun.add(post.map);
              if (!asked.contains(post.map)) {
                begunEarly.add(post.map);
              }
            }
          }
        };
    start(Worlds.builder(NetTypes.of(Signpost.class), link).clients(end -> end.listener(listener)));
    converge();
  }
}
