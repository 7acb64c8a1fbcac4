package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CollectionTest extends Scenario {
  static class Market extends Actor {
    @Replicated final ReplicatedList<String> goods = new ReplicatedList<>();
    @Replicated final ReplicatedMap<String, Integer> prices = new ReplicatedMap<>();
    final List<String> trace = new ArrayList<>();
    final List<String> goodsAsTold = new ArrayList<>();

    Market() {
      goods.addListener(
          new ReplicatedList.Listener<String>() {
            @Override
            public void added(int index, String good) {
              trace.add("+" + good);
              goodsAsTold.add(index, good);
            }

            @Override
            public void changed(int index, String old, String good) {
              goodsAsTold.set(index, good);
            }

            @Override
            public void removed(int index, String good) {
              trace.add("-" + good);
              assertThat(goodsAsTold.remove(index)).isEqualTo(good);
            }
          });
      prices.addListener(
          new ReplicatedMap.Listener<String, Integer>() {
            @Override
            public void added(String good, Integer price) {
              trace.add("+" + good + "=" + price);
            }

            @Override
            public void removed(String good, Integer price) {
              trace.add("-" + good + "=" + price);
            }
          });
    }
  }

  static class Ledger extends Actor {
    @Replicated final List<Integer> list = new ArrayList<>();
    @Replicated final Map<Integer, Integer> map = new HashMap<>();
    @Replicated final ReplicatedList<Integer> trackedList = new ReplicatedList<>();
    @Replicated final ReplicatedMap<Integer, Integer> trackedMap = new ReplicatedMap<>();
  }

  static final NetTypes TYPES = NetTypes.of(Market.class, Ledger.class);

  @OnEachLink
  void keyPutAndRemovedWithinOneTickIsNoChange(LinkConditions link) {
    start(TYPES, link);
    Market market = spawnSettled(new Market());
    market.prices.put("fish", 3);
    market.prices.remove("fish");
    converge();

    assertThat(alice.replicaOf(market).trace).isEmpty();
  }

  @OnEachLink
  void elementAddedInTheSpawnTickIsThereOnce(LinkConditions link) {
    start(TYPES, link);
    Market market = server.spawn(new Market());
    market.goods.add("fish");
    converge();

    assertThat(alice.replicaOf(market).trace).containsExactly("+fish");
    assertThat(market.trace).isEmpty();
  }

  @OnEachLink
  void listRefilledInTheTickOfAJoinShowsRemovalsOnlyToThoseWhoHadThem(LinkConditions link) {
    start(
        Worlds.builder(TYPES, link)
            .server(
                end ->
                    end.gameMode(
                        new GameMode() {
                          @Override
                          public void postLogin(PlayerController player) {
                            for (Market market : player.netDriver().actors(Market.class)) {
                              market.goods.clear();
                              market.goods.addAll(List.of("tea", "rice"));
                            }
                          }
                        })));
    Market market = server.spawn(new Market());
    market.goods.add("fish");
    converge();
    TestClient bob = joinSettled();

    assertThat(bob.replicaOf(market).trace).containsExactly("+tea", "+rice");
    assertThat(alice.replicaOf(market).trace).containsExactly("+fish", "-fish", "+tea", "+rice");
  }

  @OnEachLink
  void clientThatComesToAnEmptiedServerGetsCurrentEntriesOnceEach(LinkConditions link) {
    start(TYPES, link);
    Market market = spawnSettled(new Market());
    market.goods.addAll(List.of("fish", "tea"));
    converge();
    alice.client().close();
    world.runUntil(() -> server.connections().isEmpty());
    market.goods.remove("fish");
    market.prices.put("tea", 2);
    world.run(Duration.ofSeconds(1));

    assertThat(joinSettled().replicaOf(market).trace).containsExactly("+tea", "+tea=2");
  }

  @OnEachLink
  void callbacksAloneRebuildAListUnderRandomEdits(LinkConditions link) {
    start(TYPES, link);
    Market market = spawnSettled(new Market());
    Market replica = alice.replicaOf(market);
    Random random = new Random(Worlds.SEED);
    for (int edit = 0; edit < 2_000; edit++) {
      int index = random.nextInt(market.goods.size() + 1);
      if (index == market.goods.size() || random.nextInt(3) == 0) {
        market.goods.add(index, "good " + random.nextInt(5));
      } else if (random.nextBoolean()) {
        market.goods.set(index, "good " + random.nextInt(5));
      } else {
        market.goods.remove(index);
      }
      if (edit % 3 == 0) {
        world.tick();
        assertThat(replica.goodsAsTold).isEqualTo(replica.goods);
      }
    }
    converge();
  }

  @Test
  void oneEditInTenThousandElementsCostsUnderFortyBytesAlsoAfterALongRest() {
    start(TYPES, LinkConditions.PERFECT);
    Ledger ledger = new Ledger();
    for (int i = 0; i < 10_000; i++) {
      ledger.list.add(i);
      ledger.trackedList.add(i);
      ledger.map.put(i, i);
      ledger.trackedMap.put(i, i);
    }
    spawnSettled(ledger);
    List<Runnable> edits = new ArrayList<>();
    for (List<Integer> list : List.of(ledger.list, ledger.trackedList)) {
      edits.addAll(List.of(() -> list.add(0, -1), () -> list.set(5_000, -2), () -> list.remove(0)));
    }
    for (Map<Integer, Integer> map : List.of(ledger.map, ledger.trackedMap)) {
      edits.addAll(List.of(() -> map.put(-1, 1), () -> map.put(5_000, -2), () -> map.remove(7)));
    }
    world.run(Duration.ofSeconds(9));

    for (Runnable edit : edits) {
      edit.run();
      assertThat(bytesOfNextTick()).as("the whole datagram").isLessThan(40 + 2 * Integer.BYTES);
      world.assertConverged();
    }
  }
}
