package dev.replication.examples.soak;

import dev.replication.NetClient;
import java.util.Set;

/** Follows one client's view of one thing along the server's history, which it may only advance. */
final class Trail {
  private final int seat;
  private final NetClient client;
  private final int[] guardedValues = new int[Guarded.ALL.size()];

  /** The earliest moment that can explain all that the client has shown so far. */
  private Moment position;

  private boolean hasShownState;

  Trail(int seat, NetClient client, Moment oldest) {
    this.seat = seat;
    this.client = client;
    position = oldest;
  }

  /** Checks that the replica shows a state of the server's, from {@code earliestFlush} or later. */
  void check(Thing replica, long earliestFlush) {
    Guarded.ALL.forEach(field -> checkNotWithheld(field, replica));
    Violation.unless(
        replica.echo.agreesWith(replica), "the callbacks of %s do not add up to it", replica);
    Snapshot seen = Snapshot.of(replica);
    boolean mayBeBlank = replica.inLevel && !hasShownState && earliestFlush == 0;
    if (mayBeBlank && seen.equals(Snapshot.AS_CONSTRUCTED)) {
      return;
    }
    for (Moment moment = position; moment != null; moment = moment.next) {
      if (moment.flush >= earliestFlush && explains(moment, seen, replica)) {
        position = moment;
        hasShownState = true;
        return;
      }
    }
    throw new Violation(
        "seat %s sees %s as %s with secret %s, which it was not owed at flush %s or later:%s",
        seat, replica, seen, replica.secret, Math.max(earliestFlush, position.flush), history());
  }

  /** Notes that the client has loaded its level anew, so that its things are blank again. */
  void startOver() {
    hasShownState = false;
  }

  private boolean explains(Moment moment, Snapshot seen, Thing replica) {
    // A torn-off copy no longer resolves references, even to what arrives in the same tick.
    Set<Long> mayBeNull =
        replica.hasAuthority() ? Set.copyOf(moment.snapshot.references()) : moment.gone;
    return moment.holders.contains(seat)
        && moment.snapshot.looksLike(seen, client, mayBeNull)
        && (!replica.isLocallyOwned() || replica.secret == moment.reading(Guarded.SECRET).value());
  }

  private void checkNotWithheld(Guarded field, Thing replica) {
    int value = field.valueIn(replica);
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

  private String history() {
    StringBuilder lines = new StringBuilder();
    int left = 30;
    for (Moment moment = position; moment != null && left-- > 0; moment = moment.next) {
      lines.append("\n  ").append(moment);
    }
    return lines.toString();
  }
}
