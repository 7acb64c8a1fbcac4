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

  /** Fixes the recipients of the calls made before a flush, as that flush did. */
  void recordFlush(Chronicle chronicle, List<Player> players, Map<Integer, Seat> seats) {
    for (Unflushed made : unflushed) {
      Moment moment = chronicle.latest(made.target().netGuid());
      made.call().earliestFlush = moment.flush;
      for (Player player : players) {
        Seat seat = seats.get(player.seat);
        if (seat != null) {
          address(made, moment, player, seat);
        }
      }
    }
    unflushed.clear();
  }

  void forgetPast() {
    bySerial.clear();
  }

  private static void address(Unflushed made, Moment moment, Player player, Seat seat) {
    Call call = made.call();
    boolean owner = moment.reading(Guarded.SECRET).readers().contains(seat.id);
    if (made.ownerOnly() ? !owner : !moment.holders.contains(seat.id)) {
      return;
    }
    call.allowed.add(seat.id);
    if (call.reliable && isSurelyHeld(player, made.target())) {
      seat.fromServer.owe(call);
    }
    Thing about = made.about();
    if (call.reliable && about != null && !about.isGone() && isSurelyHeld(player, about)) {
      call.owedArgument.add(seat.id);
    }
  }

  /** The model cannot tell when the server learns that a client has loaded a level. */
  private static boolean isSurelyHeld(Player player, Thing thing) {
    return !thing.inLevel && Relevancy.mustHold(player, thing);
  }
}
