package dev.replication;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/** A game mode that notes each step, and whose decisions a test can replace. */
class Doorman implements GameMode {
  final List<String> steps = new ArrayList<>();
  Function<LoginRequest, CompletionStage<?>> onPreLogin =
      request -> CompletableFuture.completedFuture(null);
  Function<LoginRequest, PlayerController> onLogin = request -> new PlayerController();
  Consumer<PlayerController> onPostLogin = player -> {};
  Consumer<PlayerController> onLogout = player -> {};

  @Override
  public CompletionStage<?> preLogin(LoginRequest request) {
    steps.add("preLogin");
    return onPreLogin.apply(request);
  }

  @Override
  public PlayerController login(LoginRequest request) {
    steps.add("login");
    return onLogin.apply(request);
  }

  @Override
  public void postLogin(PlayerController player) {
    steps.add("postLogin");
    onPostLogin.accept(player);
  }

  @Override
  public void loginAbandoned(LoginRequest request, Disconnect why) {
    steps.add("abandoned " + why.cause());
  }

  @Override
  public void playerLoadedMap(PlayerController player) {
    steps.add("loadedMap");
  }

  @Override
  public void logout(PlayerController player, Disconnect why) {
    steps.add("logout " + why.cause());
    onLogout.accept(player);
  }
}
