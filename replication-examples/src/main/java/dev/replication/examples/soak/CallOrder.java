package dev.replication.examples.soak;

import java.util.ArrayDeque;
import java.util.Deque;

/** Checks the calls that go one way over one connection: once each, and reliable ones in order. */
final class CallOrder {
  private final int seat;
  private final Deque<Call> owed = new ArrayDeque<>();
  private int lastReliable;

  CallOrder(int seat) {
    this.seat = seat;
  }

  void owe(Call call) {
    owed.add(call);
  }

  boolean isPaid() {

    return owed.isEmpty();
  }

  void ran(Call call, long about) {
    int serial = call.serial;
    Violation.unless(
        call.allowed.remove(seat),
        "call %s ran twice for seat %s, or was not for it",
        serial,
        seat);
    Violation.unless(
        about == 0 ? !call.owedArgument.contains(seat) : about == call.aboutGuid,
        "call %s for seat %s had the argument Thing#%s instead of Thing#%s",
        serial,
        seat,
        about,
        call.aboutGuid);
    if (!call.reliable) {
      return;
    }
    Violation.unless(serial > lastReliable, "call %s ran after %s", serial, lastReliable);
    lastReliable = serial;

    Call due = owed.peek();
    if (due != null && due.serial <= serial) {
      Violation.unless(owed.remove() == call, "call %s for seat %s was skipped", due.serial, seat);
    }
  }
}
