package dev.replication.versions;

import static dev.replication.TypeDifference.Effect.DISCONNECTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.ClientRpc;
import dev.replication.Disconnect;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import dev.replication.TypeDifference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Neither end acts on a value that the other did not give. */
class MadeUpValuesTest {
  interface Server {
    record Offer(int price) {}

    record Purse(String owner, long gold) {}

    record Walk(int pace) {}

    class Trader extends Pawn {
      final List<Object> heard = new ArrayList<>();
      @Replicated Purse purse = new Purse("ann", 1);

      @ServerRpc
      void sell(Offer offer) {
        heard.add(offer);
      }

      @ServerRpc
      void buy(@Quantize(min = 0, max = 10) int count) {
        heard.add(count);
      }

      @ServerRpc
      void tip(int coins) {
        heard.add(coins);
      }

      @ClientRpc
      void show(Purse shown) {}
    }

    class Mover extends Pawn {
      final Prediction<Walk> moves = addComponent(new Prediction<>(Walk.class, (walk, s) -> {}));
    }
  }

  interface Client {
    record Offer(float price) {}

    record Purse(String owner, int gold) {}

    record Drive(int throttle) {}

    class Trader extends Pawn {
      final List<Object> heard = new ArrayList<>();
      final Prediction<Drive> moves = addComponent(new Prediction<>(Drive.class, (in, s) -> {}));
      @Replicated Purse purse;

      @ServerRpc
      void sell(Offer offer) {}

      @ServerRpc
      void buy(@Quantize(min = 0, max = 100) int count) {}

      @ServerRpc
      void tip(Integer coins) {}

      @ClientRpc
      void show(Purse shown) {
        heard.add(shown);
      }
    }

    class Mover extends Pawn {
      final Prediction<Drive> moves = addComponent(new Prediction<>(Drive.class, (in, s) -> {}));
    }
  }

  private static Meeting meet(Pawn pawn) {
    Meeting game =
        new Meeting(
            NetTypes.of(Server.Trader.class, Server.Mover.class, Prediction.class),
            NetTypes.of(Client.Trader.class, Client.Mover.class, Prediction.class));
    game.player().possess(game.server.spawn(pawn));
    game.settle();
    return game;
  }

  @Test
  void callThatTheServerWouldMisreadIsDropped() {
    Server.Trader trader = new Server.Trader();
    try (Meeting game = meet(trader)) {
      Client.Trader mine = game.replicaOf(trader, Client.Trader.class);

      assertThat(mine.rpc(mine::sell, new Client.Offer(50))).isFalse();
      assertThat(mine.rpc(mine::sell, new Client.Offer(51))).isFalse();
      assertThat(mine.rpc(mine::buy, 50)).isFalse();
      assertThat(mine.rpc(mine::tip, (Integer) null)).isFalse();
      assertThat(mine.rpc(mine::buy, 7)).isTrue();
      game.settle();

      assertThat(trader.heard).containsExactly(7);
      assertThat(game.reports).hasSize(3).anyMatch(text -> text.contains("Trader.buy"));
    }
  }

  @Test
  void numberThatDoesNotFitTakesItsStructAlong() {
    Server.Trader trader = new Server.Trader();
    try (Meeting game = meet(trader)) {
      Client.Trader mine = game.replicaOf(trader, Client.Trader.class);
      assertThat(mine.purse).isEqualTo(new Client.Purse("ann", 1));

      trader.purse = new Server.Purse("bob", 1L << 40);
      trader.rpc(trader::show, trader.purse);
      game.settle();

      assertThat(mine.purse).isNull();
      assertThat(mine.heard).isEmpty();
    }
  }

  @Test
  void inputWithNothingInCommonEndsTheConnection() {
    try (Meeting game = meet(new Server.Mover())) {
      assertThat(game.client.disconnectReason().map(Disconnect::cause))
          .contains(Disconnect.Cause.TYPES_DIFFER);
      assertThat(game.client.typeDifferences()).map(TypeDifference::effect).contains(DISCONNECTS);
    }
  }

  @Test
  void inputForAPredictionThatTheServerLacksIsReported() {
    Server.Trader trader = new Server.Trader();
    try (Meeting game = meet(trader)) {
      Client.Trader mine = game.replicaOf(trader, Client.Trader.class);

      assertThat(mine.moves.submit(new Client.Drive(1), Meeting.FRAME)).isFalse();
      assertThat(game.reports).singleElement().asString().contains("Drive", "no Prediction");
    }
  }
}
