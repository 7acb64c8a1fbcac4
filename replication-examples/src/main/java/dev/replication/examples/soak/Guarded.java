package dev.replication.examples.soak;

import dev.replication.RepCondition;
import java.util.List;

/** The fields that only some holders may see. Every value written to one is unique. */
enum Guarded {
  SECRET,
  RUMOUR,
  VAULT_CODE;

  static final List<Guarded> ALL = List.of(values());

  int valueIn(Thing thing) {
    return switch (this) {
      case SECRET -> thing.secret;
      case RUMOUR -> thing.rumour;
      case VAULT_CODE -> thing.vault.code;
    };
  }

  /** Returns whether a player who holds the server's thing may read this field now. */
  boolean isReadable(Thing thing, Player player) {
    boolean owner = Relevancy.owns(player, thing);
    return switch (this) {
      case SECRET -> owner;
      case RUMOUR -> holds(thing.netCondition("rumour"), owner);
      case VAULT_CODE ->
          holds(thing.vault.netCondition(), owner) && Relevancy.isInGroupOf(player, thing.vault);
    };
  }

  private static boolean holds(RepCondition condition, boolean owner) {
    return switch (condition) {
      case NONE -> true;
      case NEVER -> false;
      case OWNER_ONLY -> owner;
      case SKIP_OWNER -> !owner;
      default -> throw new IllegalArgumentException("The model does not know " + condition + ".");
    };
  }
}
