package dev.replication.examples.soak;

import dev.replication.NetRole;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows one client's view of one thing along the server's history, which it may only advance.
 *
 * <p>One moment must explain all that the client shows and may read in that moment, or the thing is
 * torn. Whatever is withheld in that moment must come from one in which it was not. Values repeat,
 * so several moments may fit: the trail takes the earliest, which never accuses a right client.
 */
final class Trail {
  private final int seat;
  private final Terminal client;
  private final int[] guardedValues = new int[Guarded.ALL.size()];

  /** The earliest moment that can explain all that the client has shown so far. */
  private Moment position;

  private boolean hasShownState;
  private @Nullable Object lastReplica;
  private Pose lastPose = Pose.ZERO;

  Trail(int seat, Terminal client, Moment oldest) {
    this.seat = seat;
    this.client = client;
    position = oldest;
  }

  /** Checks that the replica shows a state of the server's, from {@code earliestFlush} or later. */
  void check(Sight replica, long earliestFlush, boolean inDispatch) {
    Guarded.ALL.forEach(field -> checkNotWithheld(field, replica));
    Snapshot seen = replica.snapshot();
    boolean mayBeBlank = replica.inLevel() && !hasShownState && earliestFlush == 0;
    if (mayBeBlank && seen.equals(Snapshot.AS_CONSTRUCTED)) {
      return;
    }
    // A client goes back to the server's movement after its dispatch, and not once it is torn off.
    // The last state of a destroyed runner brings no new outcome, as its Prediction has ended.
    boolean unreconciled =
        replica.isRunner() && (inDispatch || replica.isTornOff() || position.destroyed);
    Pose pose = unreconciled ? null : replica.servedPose();
    if (pose != null) {
      checkNotWithheld(pose, replica);
    }
    for (Moment moment = position; moment != null; moment = moment.next) {
      if (moment.flush >= earliestFlush && explains(moment, seen, pose, replica)) {
        position = moment;
        hasShownState = true;
        return;
      }
    }
    throw new Violation(
        "seat %s sees %s as %s at %s with %s, which it was not owed at flush %s or later:%s",
        seat,
        replica,
        seen,
        pose,
        replica.guarded(),
        Math.max(earliestFlush, position.flush),
        history());
  }

  /** Notes that the client has loaded its level anew, so that its things are blank again. */
  void startOver() {
    hasShownState = false;
  }

  private boolean explains(Moment moment, Snapshot seen, @Nullable Pose pose, Sight replica) {
    if (!moment.holders.contains(seat)) {
      return false;
    }
    boolean follows = moment.followers.contains(seat) && !(replica.isRunner() && moment.destroyed);
    if (pose != null && follows && !shows(moment, pose, replica)) {
      return false;
    }
    for (Guarded field : Guarded.ALL) {
      Moment.Reading reading = moment.reading(field);
      int value = replica.valueOf(field);
      if (reading.readers().contains(seat)
          && reading.value() != value
          && !(value == 0 && isWithheldAfter(moment, field))) {
        return false;
      }
    }
    // A torn-off copy no longer resolves references, even to what arrives in the same tick.
    boolean tornOff = replica.isTornOff();
    Set<Long> mayBeNull = tornOff ? moment.snapshot.mentionedGuids() : moment.gone;
    boolean owner = moment.reading(Guarded.SECRET).readers().contains(seat);
    // A level's thing that turns irrelevant stays, but is no longer this client's.
    boolean letGo = tornOff || (replica.inLevel() && !replica.owned());
    return (letGo || replica.owned() == owner)
        && moment.snapshot.looksLike(seen, client, mayBeNull);
  }

  /**
   * A slow actor's spawn has an old sample, less what the seat may no longer read when it is sent.
   */
  private boolean isWithheldAfter(Moment sampled, Guarded field) {
    for (Moment later = sampled.next; later != null; later = later.next) {
      if (later.holders.contains(seat) && !later.reading(field).readers().contains(seat)) {
        return true;
      }
    }
    return false;
  }

  /** A predicting client gets the movement exactly. */
  static boolean shows(Moment moment, Pose pose, Sight replica) {
    return (replica.isRunner() && replica.role() == NetRole.AUTONOMOUS_PROXY)
        ? moment.pose.equals(pose)
        : moment.pose.arrivesAs(pose);
  }

  private void checkNotWithheld(Guarded field, Sight replica) {
    int value = replica.valueOf(field);
    if (value == 0 || value == guardedValues[field.ordinal()]) {
      return;
    }
    for (Moment moment = position; moment != null; moment = moment.next) {
      Moment.Reading reading = moment.reading(field);
      if (reading.value() == value && reading.readers().contains(seat)) {
        guardedValues[field.ordinal()] = value;
        return;
      }
    }
    throw new Violation(
        "seat %s got %s = %s of %s, which was withheld:%s", seat, field, value, replica, history());
  }

  private void checkNotWithheld(Pose pose, Sight replica) {
    // A spawn brings the movement, and a level's thing may be spawned again in the same object.
    boolean spawned = !replica.replica().equals(lastReplica) || replica.inLevel();
    lastReplica = replica.replica();
    if (pose.equals(lastPose)) {
      return;
    }
    for (Moment moment = position; moment != null; moment = moment.next) {
      if ((spawned ? moment.holders : moment.followers).contains(seat)
          && moment.pose.arrivesAs(pose)) {
        lastPose = pose;
        return;
      }
    }
    throw new Violation(
        "seat %s got %s of %s, which was withheld, is old or never was:%s",
        seat, pose, replica, history());
  }

  private String history() {
    StringBuilder lines = new StringBuilder();
    int left = 30;
    for (Moment moment = position; moment != null && left-- > 0; moment = moment.next) {
      lines.append("\n  ").append(moment);
    }
    return lines.toString();
  }
}
