package dev.replication.examples.soak;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every call made since the clients last caught up, and who is owed each. */
final class CallBook {
  private record Unflushed(Call call, Thing target, @Nullable Thing about, boolean ownerOnly) {}

  private final Map<Integer, Call> bySerial = new HashMap<>();
  private final List<Unflushed> unflushed = new ArrayList<>();

  Call get(int serial) {
    Call call = bySerial.get(serial);
    if (call == null) {
      throw new Violation("call %s ran, but was never made or was over long ago", serial);
    }
    return call;
  }

  void toServer(Call call, Seat caller) {
    call.toServer = true;
    call.allowed.add(caller.id);
    bySerial.put(call.serial, call);
  }

  void toClients(Call call, Thing target, @Nullable Thing about, boolean ownerOnly) {
    bySerial.put(call.serial, call);
    // A client RPC of a thing that no player owns runs on the server alone.
    if (!ownerOnly || target.owningConnection().isPresent()) {
      unflushed.add(new Unflushed(call, target, about, ownerOnly));
    }
  }

  /** Notes who is owed the new calls. The coming flush cuts the links of destroyed things. */
  void beforeFlush(List<Seat> seats) {
    for (Unflushed made : unflushed) {
      for (Seat seat : seats) {
        if (made.call().reliable && (!made.ownerOnly() || Relevancy.owns(seat, made.target()))) {
          owe(made, seat);
        }
      }
    }
  }

  /** Fixes who may get the calls made before a flush, as that flush did. */
  void recordFlush(Chronicle chronicle) {
    for (Unflushed made : unflushed) {
      Moment moment = chronicle.latest(made.target().netGuid());
      made.call().earliestFlush = moment.flush;
      made.call()
          .allowed
          .addAll(made.ownerOnly() ? moment.reading(Guarded.SECRET).readers() : moment.holders);
    }
    unflushed.clear();
  }

  void forgetPast() {
    bySerial.clear();
  }

  private static void owe(Unflushed made, Seat seat) {
    if (isSurelyHeld(seat, made.target())) {
      seat.fromServer.owe(made.call());
    }
    Thing about = made.about();
    if (about != null && !about.isGone() && isSurelyHeld(seat, about)) {
      made.call().owedArgument.add(seat.id);
    }
  }

  /** The model cannot tell when the server learns that a client has loaded a level. */
  private static boolean isSurelyHeld(Seat seat, Thing thing) {
    return Relevancy.mustHold(seat, thing, false);
  }
}
