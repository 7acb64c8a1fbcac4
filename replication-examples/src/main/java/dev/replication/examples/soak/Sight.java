package dev.replication.examples.soak;

import dev.replication.NetRole;
import java.util.List;

/**
 * What one client shows of one thing at one instant, whatever language the client is written in.
 *
 * @param replica equal only for the same object on the client
 * @param servedPose the movement as the server gave it, without what the client has predicted
 * @param guarded the values of {@link Guarded#ALL}
 */
record Sight(
    long guid,
    Object replica,
    boolean inLevel,
    boolean isRunner,
    NetRole role,
    boolean owned,
    boolean ahead,
    Snapshot snapshot,
    Pose pose,
    Pose servedPose,
    List<Integer> guarded) {

  static Sight of(Thing replica) {
    Violation.unless(
        replica.echo.agreesWith(replica), "the callbacks of %s do not add up to it", replica);
    return new Sight(
        replica.netGuid(),
        replica,
        replica.inLevel,
        replica instanceof Runner,
        replica.netRole(),
        replica.isLocallyOwned(),
        replica instanceof Runner runner && runner.ahead,
        Snapshot.of(replica),
        Pose.of(replica),
        replica.servedPose(),
        Guarded.ALL.stream().map(field -> field.valueIn(replica)).toList());
  }

  boolean isTornOff() {
    return role == NetRole.AUTHORITY;
  }

  int valueOf(Guarded field) {
    return guarded.get(field.ordinal());
  }

  @Override
  public String toString() {
    return "Thing#" + guid;
  }
}
