package dev.replication.examples.guide;

import dev.replication.ClientRpc;
import dev.replication.MulticastRpc;
import dev.replication.Pawn;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A player's figure. */
class Hunter extends Pawn {
  private static final double REACH = 2;

  // snippet: conditions
  @Replicated(condition = RepCondition.INITIAL_ONLY)
  String name = "";

  @Replicated(condition = RepCondition.OWNER_ONLY)
  int gold;

  // end snippet

  String hint = "";
  String animation = "idle";

  // snippet: component
  final Backpack backpack = addComponent(new Backpack());

  Hunter() {
    backpack.setNetCondition(RepCondition.OWNER_ONLY);
  }

  // end snippet

  // snippet: walk
  void pressRight() {
    rpc(this::walk, 1f, 0f);
  }

  @ServerRpc(validate = "isOneStep")
  void walk(float dx, float dy) {
    setLocation(location().x() + dx, location().y() + dy, 0);
  }

  boolean isOneStep(float dx, float dy) {
    return Math.abs(dx) <= 1 && Math.abs(dy) <= 1; // False for NaN too.
  }

  // end snippet

  // snippet: open
  void click(Chest chest) {
    rpc(this::open, chest);
  }

  @ServerRpc
  void open(@Nullable Chest chest) {
    if (chest == null || chest.open || chest.location().distanceTo(location()) > REACH) {
      rpc(this::showHint, "There is nothing to open here.");
      return;
    }
    chest.open = true;
    chest.finder = this;
    gold += chest.gold;
    backpack.loot.add(new Backpack.Loot("pearl", 10));
    rpc(this::cheer);
  }

  @ClientRpc
  void showHint(String text) {
    hint = text;
  }

  @MulticastRpc
  void cheer() {
    animation = "cheer";
  }

  // end snippet

  // snippet: request
  CompletionStage<Integer> askForWorth() {
    return netRequest(this::countWorth);
  }

  @ServerRpc
  int countWorth() {
    return gold + backpack.loot.stream().mapToInt(Backpack.Loot::worth).sum();
  }
  // end snippet
}
