package dev.replication;

import java.net.SocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The server's rules for joining and leaving. A join goes through {@link #preLogin}, the client's
 * loading of the map, {@link #login} and {@link #postLogin}. Every method runs inside a tick.
 */
public interface GameMode {
  /**
   * Decides whether a player may join. The stage may finish later, on any thread, and its value
   * becomes {@link LoginRequest#result()}. To refuse, throw a {@link LoginRefusedException} or fail
   * the stage with one. Any other failure refuses too, and goes to the error handler.
   */
  default CompletionStage<?> preLogin(LoginRequest request) {
    return CompletableFuture.completedFuture(null);
  }

  /**
   * Returns the player's controller, which the library spawns. Returning a kept controller resumes
   * that player. Returning a connected one ends its old connection as {@code REPLACED}. A {@link
   * LoginRefusedException} refuses here too. Count places here, since several joins may pass {@link
   * #preLogin} before the first of them gets this far.
   *
   * <p>This may run on a full server, to find out whether the player is one who still has a place.
   * If not, the join is refused afterwards, and {@link #loginAbandoned} runs.
   */
  default PlayerController login(LoginRequest request) {
    return new PlayerController();
  }

  /**
   * Says that a player has joined. This is the place to spawn and possess a pawn. It also runs for
   * a player who resumes, whose controller may still have one.
   */
  default void postLogin(PlayerController player) {}

  /**
   * Says that a join is being refused, for any cause, and returns the message that the client gets.
   * The library's own for {@code TYPES_DIFFER} names the difference, which another one replaces.
   * One for {@code SERVER_FULL} may be cut to 200 bytes.
   *
   * <p>With {@code VERSION_DIFFERS} no text can be sent, and the address may be forged.
   */
  default String joinRefused(SocketAddress address, Disconnect why) {
    return why.message();
  }

  /** Says that a join which {@link #preLogin} accepted will never finish. */
  default void loginAbandoned(LoginRequest request, Disconnect why) {}

  /** Says that a player has loaded the map of the last {@link NetServer#changeMap}. */
  default void playerLoadedMap(PlayerController player) {}

  /**
   * Says that a player has left. Afterwards the controller and all it owns are destroyed, except
   * actors that are {@linkplain Actor#setKeptOnLogout kept} and what those own.
   */
  default void logout(PlayerController player, Disconnect why) {}
}
