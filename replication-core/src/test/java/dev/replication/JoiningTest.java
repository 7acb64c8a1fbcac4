package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The way from a handshake to a controller, and the ways in which it can fail. */
class JoiningTest {
  private final Doorman doorman = new Doorman();
  private final List<Throwable> errors = new ArrayList<>();
  private final TestWorld world =
      Worlds.builder(Radio.TYPES, Worlds.LOSSY)
          .server(server -> server.gameMode(doorman).map("docks").onError(errors::add))
          .build();
  private final List<String> mapsAsked = new ArrayList<>();
  private final CompletableFuture<Void> loading = new CompletableFuture<>();
  private final CompletableFuture<String> decision = new CompletableFuture<>();
  private final NetClient.Listener slowLoader =
      new NetClient.Listener() {
        @Override
        public CompletionStage<?> loadMap(NetClient client, String map) {
          mapsAsked.add(map);
          return loading;
        }
      };

  @AfterEach
  void close() {
    world.close();
  }

  private Disconnect endOf(TestClient client) {
    world.runUntil(() -> client.client().disconnectReason().isPresent());
    world.run(Duration.ofSeconds(1));
    return client.client().disconnectReason().orElseThrow();
  }

  @Test
  void slowDecisionAndSlowMapEachHoldBackTheNextStep() {
    world.server().spawn(new Radio()).setAlwaysRelevant(true);
    List<Object> known = new ArrayList<>();
    doorman.onPreLogin = request -> decision;
    doorman.onLogin =
        request -> {
          known.addAll(List.of(request.options(), request.token()[0], request.result()));
          return new PlayerController();
        };
    TestClient alice =
        world.startJoining(c -> c.option("name", "Å😀").token(new byte[] {7}).listener(slowLoader));

    world.run(Duration.ofSeconds(40));
    assertThat(mapsAsked).isEmpty();
    assertThat(alice.client().actors(Actor.class)).isEmpty();

    CompletableFuture.runAsync(() -> decision.complete("account")).join();
    world.run(Duration.ofSeconds(40));
    assertThat(mapsAsked).containsExactly("docks");
    assertThat(doorman.steps).containsExactly("preLogin");

    loading.complete(null);
    world.settle();
    assertThat(doorman.steps).containsExactly("preLogin", "login", "postLogin");
    assertThat(known).containsExactly(Map.of("name", "Å😀"), (byte) 7, "account");
    assertThat(alice.client().actors(Radio.class)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusalReachesTheClientAsText(boolean later) {
    Function<Object, CompletionStage<?>> refuse =
        any -> {
          throw new LoginRefusedException("Banned until Friday.");
        };
    doorman.onPreLogin = request -> later ? decision.thenApply(refuse) : refuse.apply(request);
    TestClient alice = world.startJoining(client -> {});
    world.run(Duration.ofSeconds(3));
    decision.complete("");

    assertThat(endOf(alice))
        .isEqualTo(new Disconnect(Disconnect.Cause.LOGIN_REFUSED, "Banned until Friday."));
    assertThat(doorman.steps).containsExactly("preLogin");
    assertThat(errors).isEmpty();
  }

  @Test
  void crashInLoginRefusesWithoutTellingTheClientWhy() {
    doorman.onLogin =
        request -> {
          throw new IllegalStateException("database details");
        };

    assertThat(endOf(world.startJoining(client -> {})).message()).doesNotContain("database");
    assertThat(doorman.steps).containsExactly("preLogin", "login", "abandoned LOGIN_REFUSED");
    assertThat(errors).hasSize(1);
  }

  @Test
  void mapThatNeverLoadsAbandonsTheJoinAtTheDeadline() {
    TestClient alice = world.startJoining(client -> client.listener(slowLoader));
    world.run(Duration.ofSeconds(115));
    assertThat(alice.client().disconnectReason()).isEmpty();

    assertThat(endOf(alice).cause()).isEqualTo(Disconnect.Cause.TIMED_OUT);
    assertThat(doorman.steps).containsExactly("preLogin", "abandoned TIMED_OUT");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void acceptanceThatComesTooLateIsAbandoned(boolean serverCloses) {
    doorman.onPreLogin = request -> decision;
    TestClient alice = world.startJoining(client -> {});
    world.runUntil(() -> !doorman.steps.isEmpty());
    world.setConditions(LinkConditions.PERFECT);

    if (serverCloses) {
      decision.complete("account");
      world.server().close();
    } else {
      alice.client().close();
      world.run(Duration.ofSeconds(1));
      decision.complete("account");
      world.tick();
    }

    assertThat(doorman.steps)
        .containsExactly(
            "preLogin", serverCloses ? "abandoned CLOSED" : "abandoned CLOSED_BY_PEER");
  }

  @Test
  void mapChangedWhileAClientLoadsIsLoadedBeforeItsLogin() {
    world.join();
    doorman.steps.clear();
    world.startJoining(client -> client.listener(slowLoader));
    world.runUntil(() -> !mapsAsked.isEmpty());

    world.server().changeMap("mines");
    loading.complete(null);
    doorman.onLogin =
        request -> {
          assertThat(mapsAsked).containsExactly("docks", "mines");
          return new PlayerController();
        };
    world.settle();

    assertThat(doorman.steps)
        .containsExactlyInAnyOrder("preLogin", "loadedMap", "login", "postLogin");
    assertThat(errors).isEmpty();
  }

  @Test
  void callsAreSafeFromTheMomentThereIsAController() {
    doorman.onPostLogin =
        player -> {
          Radio pawn = player.netDriver().spawn(new Radio());
          player.possess(pawn);
          pawn.rpc(pawn::toOwner, 1);
        };
    NetClient.Listener eager =
        new NetClient.Listener() {
          @Override
          public void connected(NetClient client) {
            client.controller().pawn().rpc("toServer", 2);
          }
        };
    for (int i = 0; i < 5; i++) {
      TestClient player = world.join(client -> client.listener(eager));
      world.settle();

      Radio pawn = (Radio) player.controllerOnServer().pawn();
      assertThat(pawn.numbers).containsExactly(2);
      assertThat(player.replicaOf(pawn).numbers).containsExactly(1);
    }
  }

  @Test
  void ownedActorMayCallTheServerFromItsBeginPlay() {
    NetClient.Listener eager =
        new NetClient.Listener() {
          @Override
          public void actorAppeared(NetClient client, Actor actor) {
            if (actor instanceof Radio radio) {
              radio.rpc(radio::toServer, 1);
            }
          }
        };
    TestClient alice = world.join(client -> client.listener(eager));
    // The links of the chain arrive in any order.
    List<Radio> chain = new ArrayList<>(List.of(Radio.ownedBy(alice)));
    for (int i = 1; i < 20; i++) {
      chain.add(world.server().spawn(new Radio()));
      chain.get(i).setOwner(chain.get(i - 1));
      chain.get(i).tape = new byte[700];
    }
    world.settle();

    assertThat(chain).allSatisfy(radio -> assertThat(radio.numbers).containsExactly(1));
  }

  @Test
  void kickInPostLoginLogsThePlayerOutOnce() {
    doorman.onPostLogin = player -> player.owningConnection().orElseThrow().kick("Not you.");

    assertThat(endOf(world.startJoining(client -> {})))
        .isEqualTo(new Disconnect(Disconnect.Cause.KICKED, "Not you."));
    assertThat(doorman.steps).containsExactly("preLogin", "login", "postLogin", "logout KICKED");
    assertThat(world.server().actors(Actor.class)).isEmpty();
    assertThat(errors).isEmpty();
  }
}
