package dev.replication;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A predicted pawn that walks, jumps and falls, in metres. A test can add to its step. */
class Walker extends Pawn {
  static final Move STAND = new Move(0, 0, false, false);
  static final Move EAST = new Move(6, 0, false, false);
  static final Move JUMP = new Move(0, 0, true, false);
  static final Move FIRE = new Move(0, 0, false, true);

  record Move(double x, double y, boolean jump, boolean fire) {}

  final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));
  final List<String> events = new ArrayList<>();
  BiConsumer<Move, Double> afterStep = (move, seconds) -> {};
  Runnable onRepAmmo = () -> {};

  @RepNotify int ammo = 1_000;

  void step(Move move, double seconds) {
    double up = location().z() > 1e-6 ? velocity().z() - 10 * seconds : move.jump() ? 5 : 0;
    setVelocity(new Vec3(move.x(), move.y(), up));
    Vec3 next = location().plus(velocity().times(seconds));
    setLocation(next.x(), next.y(), Math.max(0, next.z()));
    if (move.fire()) {
      ammo--;
      events.add("shot");
    }
    afterStep.accept(move, seconds);
  }

  void onRepAmmo() {
    onRepAmmo.run();
  }

  @ServerRpc
  void swap() {
    events.add("swap");
  }
}
