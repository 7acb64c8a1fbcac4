package game;

import dev.replication.Pawn;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import java.util.ArrayList;
import java.util.List;

final class Soldier extends Pawn {
  record Wound(String where, int damage) {}

  @RepNotify private int health = 100;
  @Replicated private final List<Wound> wounds = new ArrayList<>();
  String report;

  void stumble() {
    rpc(this::hurt, new Wound("knee", 10));
  }

  @ServerRpc
  private void hurt(Wound wound) {
    wounds.add(wound);
    health -= wound.damage();
  }

  private void onRepHealth() {
    report = wounds.equals(List.of(new Wound("knee", 10))) ? "health " + health : "wrong wounds";
  }
}
