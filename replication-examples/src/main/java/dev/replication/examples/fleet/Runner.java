package dev.replication.examples.fleet;

import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.ServerRpc;
import dev.replication.Vec3;

/** A player's pawn. Its score goes with the player from match to match. */
public final class Runner extends Pawn {
  /** What the game replicates. */
  public static final NetTypes TYPES = NetTypes.of(Runner.class);

  private static final double SPEED = 500;

  @Replicated int score;
  private boolean wantsToTravel;

  /** Makes a runner who stands still. */
  public Runner() {
    setAlwaysRelevant(true);
  }

  /** Returns how many of the player's moves have reached a server. */
  public int score() {
    return score;
  }

  @ServerRpc(reliable = false)
  void steer(short yaw) {
    double radians = Math.toRadians(yaw);
    setRotation(new Rotator(yaw, 0, 0));
    setVelocity(new Vec3(SPEED * Math.cos(radians), SPEED * Math.sin(radians), 0));
    score++;
  }

  @ServerRpc
  void travel() {
    wantsToTravel = true;
  }

  void run(double seconds) {
    Vec3 at = location();
    setLocation(at.x() + velocity().x() * seconds, at.y() + velocity().y() * seconds, 0);
  }

  boolean takeWishToTravel() {
    boolean wish = wantsToTravel;
    wantsToTravel = false;
    return wish;
  }
}
