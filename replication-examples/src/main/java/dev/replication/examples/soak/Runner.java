package dev.replication.examples.soak;

import dev.replication.Prediction;
import dev.replication.Replicated;
import dev.replication.Rotator;
import java.util.HashMap;
import java.util.Map;

/** A thing that its player predicts. */
final class Runner extends Thing {
  /** One input. Each seat's serials rise. */
  record Move(int seat, int serial, double yaw) {}

  final Prediction<Move> moves = addComponent(new Prediction<>(Move.class, this::step));

  /** Only a client's step sets this, so it is false again whenever the client has gone back. */
  @Replicated boolean ahead;

  /** Where the client's steps began, while it is {@link #ahead}. */
  private Pose start = Pose.ZERO;

  /** On the server, the last serial that ran for each seat. */
  private final Map<Integer, Integer> lastRun = new HashMap<>();

  @Override
  Pose servedPose() {
    return ahead ? start : Pose.of(this);
  }

  private void step(Move move, double seconds) {
    if (move.serial() == 0) {
      // The blank input, which the server runs while the player is silent.
      setVelocity(velocity().times(velocity().length() < 1 ? 0 : 0.5));
      return;
    }
    if (hasAuthority()) {
      Integer last = lastRun.put(move.seat(), move.serial());
      Violation.unless(last == null || last < move.serial(), "%s ran after input %s", move, last);
    } else if (!ahead) {
      start = Pose.of(this);
      ahead = true;
    }
    setRotation(new Rotator(move.yaw(), 0, 0));
    setVelocity(rotation().direction().times(450));
    setLocation(location().plus(velocity().times(seconds)));
  }
}
