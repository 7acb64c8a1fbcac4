package dev.replication.examples.arena;

import dev.replication.PlayerController;
import dev.replication.ServerRpc;
import org.jspecify.annotations.Nullable;

/** A player's controller. Only its owner has it, so it is the place for calls such as chat. */
final class ArenaPlayer extends PlayerController {
  static final int MAX_CHAT_LENGTH = 48;
  private static final double CHAT_PAUSE_SECONDS = 0.5;

  /** Known on the server alone; clients read it from the fighter. */
  String name = "";

  private double nextChatAt;

  @ServerRpc(validate = "isFitToPrint")
  void say(String text) {
    double now = Arena.seconds(netDriver());
    if (now >= nextChatAt && pawn() instanceof Fighter fighter) {
      nextChatAt = now + CHAT_PAUSE_SECONDS;
      Match.of(netDriver()).post(fighter.team, name, text);
    }
  }

  /** The game's own client sends nothing else, so one that does is disconnected. */
  boolean isFitToPrint(@Nullable String text) {
    return text != null
        && text.length() <= MAX_CHAT_LENGTH
        && text.chars().noneMatch(Character::isISOControl);
  }
}
