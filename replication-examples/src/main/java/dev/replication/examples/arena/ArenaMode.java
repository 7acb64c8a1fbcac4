package dev.replication.examples.arena;

import dev.replication.Disconnect;
import dev.replication.GameMode;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;

/** The server's rules: who may join, on which team, and what happens in each frame. */
final class ArenaMode implements GameMode {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_-]{1,12}");

  private final Random random = new Random(1);

  /** Sets the world up, before the first tick. */
  void start(NetServer server) {
    ArenaMap.load(server);
    server.spawn(new Match());
  }

  @Override
  public CompletionStage<?> preLogin(LoginRequest request) {
    if (!NAME.matcher(nameIn(request)).matches()) {
      throw new LoginRefusedException("A name is 1 to 12 letters, digits, dashes or underscores.");
    }
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public PlayerController login(LoginRequest request) {
    ArenaPlayer player = new ArenaPlayer();
    player.name = nameIn(request);
    return player;
  }

  @Override
  public void postLogin(PlayerController player) {
    NetDriver server = player.netDriver();
    Fighter fighter = new Fighter();
    fighter.name = ((ArenaPlayer) player).name;
    fighter.team = smallerTeam(server.actors(Fighter.class));
    fighter.respawn(ArenaMap.spawnPoint(fighter.team, random));
    player.possess(server.spawn(fighter));
    Match.of(server).post(fighter.team, "", fighter.name + " joined");
  }

  @Override
  public void logout(PlayerController player, Disconnect why) {
    if (player.pawn() instanceof Fighter fighter) {
      Match.of(player.netDriver()).post(fighter.team, "", fighter.name + " left");
    }
  }

  /** Runs one frame of the game. Nothing here sends: the flush finds what changed. */
  void update(NetServer server) {
    double now = Arena.seconds(server);
    List<Fighter> fighters = server.actors(Fighter.class);
    for (Fighter fighter : fighters) {
      if (fighter.isDueToRespawn(now)) {
        fighter.respawn(ArenaMap.spawnPoint(fighter.team, random));
      }
    }
    server.actors(Chest.class).forEach(chest -> chest.update(fighters, now));
  }

  private static String nameIn(LoginRequest request) {
    return request.options().getOrDefault(Arena.NAME_OPTION, "");
  }

  private static Team smallerTeam(List<Fighter> fighters) {
    long red = fighters.stream().filter(fighter -> fighter.team == Team.RED).count();
    return 2 * red <= fighters.size() ? Team.RED : Team.BLUE;
  }
}
