package dev.replication;

import static dev.replication.RequestFailedException.Reason.DISCONNECTED;
import static dev.replication.RequestFailedException.Reason.DROPPED;
import static dev.replication.RequestFailedException.Reason.THREW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RequestTest {
  record Receipt(String item, int paid, Goods goods) {}

  static class Goods extends Actor {}

  abstract static class Counter<T> extends Actor {
    T stock;

    @ServerRpc
    T ask() {
      return stock;
    }
  }

  static class Words extends Counter<String> {}

  static class Shop extends Counter<Integer> {
    @Replicated int gold = 1_000;
    final List<CompletableFuture<String>> orders = new ArrayList<>();

    @ServerRpc
    Receipt buy(String item, int price) {
      gold -= price;
      return new Receipt(item, price, ((NetServer) netDriver()).spawn(new Goods()));
    }

    @ServerRpc
    CompletionStage<String> order() {
      orders.add(new CompletableFuture<>());
      return orders.get(orders.size() - 1).thenApply(text -> text);
    }

    @ServerRpc
    CompletableFuture<Void> closeDown() {
      destroy();
      return CompletableFuture.completedFuture(null);
    }

    @ServerRpc
    int crash() {
      throw new IllegalStateException("the secret");
    }

    @ServerRpc
    String shout(int length) {
      return "!".repeat(length);
    }
  }

  private final List<Throwable> errors = new ArrayList<>();
  private final TestWorld world =
      Worlds.builder(
              NetTypes.of(Shop.class, Words.class, Goods.class),
              LinkConditions.PERFECT.withLatency(Duration.ofMillis(40)).withLoss(0.2))
          .server(builder -> builder.onError(errors::add))
          .build();
  private final TestClient alice = world.join();
  private final Shop shop = world.server().spawn(new Shop());
  private Shop mine;

  @BeforeEach
  void own() {
    shop.setOwner(alice.controllerOnServer());
    world.settle();
    mine = alice.replicaOf(shop);
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eachAnswerArrivesAfterTheStateAndTheActorsThatItSpeaksOf() {
    List<Receipt> receipts = new ArrayList<>();
    List<Integer> goldSeen = new ArrayList<>();
    for (int price = 1; price <= 20; price++) {
      mine.netRequest(mine::buy, "pear", price)
          .thenAccept(
              receipt -> {
                receipts.add(receipt);
                goldSeen.add(mine.gold);
              });
      mine.rpc(mine::buy, "unread", 0);
      world.tick();
    }
    world.settle();

    assertThat(receipts)
        .map(Receipt::paid)
        .isEqualTo(IntStream.rangeClosed(1, 20).boxed().toList());
    assertThat(receipts).map(Receipt::goods).doesNotContainNull().doesNotHaveDuplicates();
    for (int i = 1; i <= 20; i++) {
      assertThat(goldSeen.get(i - 1)).isLessThanOrEqualTo(1_000 - i * (i + 1) / 2);
    }
  }

  @Test
  void stagesAnswerInAnyOrderAndFromAnyThread() {
    List<String> heard = new ArrayList<>();
    Thread game = Thread.currentThread();
    for (String name : List.of("first", "second")) {
      mine.netRequest(mine::order)
          .thenAccept(text -> heard.add(name + text + (Thread.currentThread() == game)));
    }
    world.runUntil(() -> shop.orders.size() == 2);

    for (int place : List.of(1, 0)) {
      CompletableFuture.runAsync(() -> shop.orders.get(place).complete(" " + place + " ")).join();
      world.settle();
    }

    assertThat(heard).containsExactly("second 1 true", "first 0 true");
  }

  @Test
  void genericAnswerHasTheTypeThatEachClassBinds() {
    Words words = world.server().spawn(new Words());
    words.setOwner(alice.controllerOnServer());
    words.stock = "many";
    shop.stock = 7;
    world.settle();
    Words replica = alice.replicaOf(words);

    assertThat(await(replica.netRequest(replica::ask))).isCompletedWithValue("many");
    assertThat(await(mine.netRequest(mine::ask))).isCompletedWithValue(7);
  }

  @Test
  void answerOutlivesItsActor() {
    CompletionStage<String> order = mine.netRequest(mine::order);
    assertThat(await(mine.netRequest(mine::closeDown))).isCompletedWithValue(null);
    world.settle();

    shop.orders.get(0).complete("late");

    assertThat(await(order)).isCompletedWithValue("late");
  }

  @Test
  void exceptionStaysOnTheServer() {
    CompletionStage<String> order = mine.netRequest(mine::order);
    RequestFailedException thrown = failure(mine.netRequest(mine::crash));
    shop.orders.get(0).completeExceptionally(new IllegalStateException("the secret"));

    assertThat(List.of(thrown, failure(order)))
        .allSatisfy(
            failure -> {
              assertThat(failure.reason()).isEqualTo(THREW);
              assertThat(failure).hasNoCause().hasMessageNotContaining("secret");
            });
    assertThat(errors).hasSize(2).allSatisfy(e -> assertThat(e).hasStackTraceContaining("secret"));
  }

  @Test
  void answerThatCannotBeSentFailsAlone() {
    assertThat(failure(mine.netRequest(mine::shout, 5_000_000)).reason()).isEqualTo(THREW);
    assertThat(errors).hasSize(1);
    assertThat(await(mine.netRequest(mine::shout, 2))).isCompletedWithValue("!!");
  }

  @Test
  void callThatEitherEndDropsFails() {
    shop.setOwner(null);
    assertThat(failure(mine.netRequest(mine::ask)).reason()).isEqualTo(DROPPED);
    world.settle();

    CompletableFuture<Integer> refusedHere = mine.netRequest(mine::ask).toCompletableFuture();

    assertThat(refusedHere).isDone();
    assertThat(failure(refusedHere).reason()).isEqualTo(DROPPED);
  }

  @Test
  void endOfTheConnectionFailsWhatWaits() {
    CompletionStage<String> order = mine.netRequest(mine::order);
    world.runUntil(() -> !shop.orders.isEmpty());

    alice.connection().kick("Out.");

    assertThat(failure(order).reason()).isEqualTo(DISCONNECTED);
    shop.orders.get(0).complete("to nobody");
    world.tick();
    assertThat(errors).isEmpty();
  }

  @Test
  void closingTheClientFailsWhatWaits() {
    CompletionStage<String> order = mine.netRequest(mine::order);

    world.leave(alice);

    assertThat(failure(order).reason()).isEqualTo(DISCONNECTED);
  }

  @Test
  void serverCanAskItself() {
    shop.stock = 3;
    assertThat(shop.netRequest(shop::ask)).isCompletedWithValue(3);
    assertThat(failure(shop.netRequest(shop::crash))).hasRootCauseMessage("the secret");
    CompletionStage<String> order = shop.netRequest(shop::order);

    world.server().close();

    assertThat(order).isCompletedExceptionally();
  }

  @Test
  void openRequestsAreBounded() {
    for (int i = 0; i < 1_024; i++) {
      mine.netRequest(mine::order);
      world.tick();
    }

    assertThat(failure(mine.netRequest(mine::order)).reason()).isEqualTo(DROPPED);
    assertThat(shop.orders).hasSize(1_024);
    shop.orders.get(0).complete("room");
    assertThat(await(mine.netRequest(mine::shout, 1))).isCompletedWithValue("!");
  }

  private <T> CompletableFuture<T> await(CompletionStage<T> stage) {
    CompletableFuture<T> future = stage.toCompletableFuture();
    world.runUntil(future::isDone);
    return future;
  }

  private RequestFailedException failure(CompletionStage<?> stage) {
    return (RequestFailedException) await(stage.handle((value, error) -> error)).join();
  }
}
