package dev.replication.examples.guide;

import dev.replication.GameMode;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.PlayerController;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Lets in anyone with a name, and gives each a hunter. */
// snippet: mode
class HuntMode implements GameMode {
  static class Player extends PlayerController {
    String name = "";
  }

  @Override
  public CompletionStage<?> preLogin(LoginRequest request) {
    String name = request.options().getOrDefault("name", "");
    if (name.isBlank() || name.length() > 20) {
      throw new LoginRefusedException("Choose a name of 1 to 20 characters.");
    }
    return CompletableFuture.completedFuture(name);
  }

  @Override
  public PlayerController login(LoginRequest request) {
    Player player = new Player();
    player.name = String.valueOf(request.result());
    return player;
  }

  @Override
  public void postLogin(PlayerController player) {
    Hunter hunter = player.netDriver().spawn(new Hunter());
    hunter.name = ((Player) player).name;
    player.possess(hunter);
  }
}
// end snippet
