package dev.replication.internal.smooth;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * Moves the spawns that came with a rule of flight: on the server, and on the client that threw
 * them.
 *
 * <p>Each end counts a flight's age from its own spawn, so the client is a round trip further
 * along. When a state arrives, the client goes back to it and flies on to its own age. So the
 * thrower sees one unbroken flight, which needs neither its inputs nor its pawn.
 */
final class Flights {
  private static final long STEP_NANOS = 1_000_000_000 / 60;

  /** Bounds the work after a stall. */
  private static final long LONGEST_NANOS = 3_000_000_000L;

  private static final class Flight {
    final DoubleConsumer rule;
    long launchedNanos;
    long flownToNanos;

    /** When the server launched it, by the server's clock. */
    long serverLaunchNanos;

    /** The server's time in a state that has arrived and is yet to be flown on from, or -1. */
    long arrivedNanos = -1;

    Placement predicted;

    Flight(DoubleConsumer rule, long nowNanos, Placement start) {
      this.rule = rule;
      launchedNanos = nowNanos;
      flownToNanos = nowNanos;
      predicted = start;
    }
  }

  private final SmoothPlay play;
  private final Map<ActorState, Flight> flights = new LinkedHashMap<>();

  /** What is to be done once the first states of spawns with no rule have been applied. */
  private final List<Runnable> handovers = new ArrayList<>();

  Flights(SmoothPlay play) {
    this.play = play;
  }

  void launch(ActorState actor, DoubleConsumer rule) {
    flights.put(actor, new Flight(rule, play.nowNanos(), Placement.of(actor)));
  }

  boolean contains(ActorState actor) {
    return !flights.isEmpty() && flights.containsKey(actor);
  }

  /** Notes that the server's actor is about to take over a client's spawn of this age. */
  void matched(ActorState actor, long serverLaunchNanos, long ageNanos) {
    Flight flight = flights.get(actor);
    if (flight != null) {
      flight.serverLaunchNanos = serverLaunchNanos;
      return;
    }
    // It falls back into the past by about its age, and should not go backwards on the way.
    Placement before = Placement.of(actor);
    long nanos = Interpolator.HANDOVER_NANOS + 2 * ageNanos;
    handovers.add(() -> play.fadeFrom(actor, before, nanos));
  }

  void stateArrived(ActorState actor, long serverNanos) {
    Flight flight = flights.isEmpty() ? null : flights.get(actor);
    if (flight != null) {
      flight.predicted = flight.arrivedNanos < 0 ? Placement.of(actor) : flight.predicted;
      flight.arrivedNanos = serverNanos;
    }
  }

  /** Flies on from the states that a client has just applied. */
  void afterApply() {
    handovers.forEach(Runnable::run);
    handovers.clear();
    for (Map.Entry<ActorState, Flight> entry : entries()) {
      ActorState actor = entry.getKey();
      Flight flight = entry.getValue();
      if (flight.arrivedNanos >= 0 && actor.isProxy() && !actor.isEnded()) {
        long serverAge = flight.arrivedNanos - flight.serverLaunchNanos;
        flight.arrivedNanos = -1;
        play.resimulate(
            actor,
            () -> {
              play.received().restore(actor);
              fly(actor, flight, flight.flownToNanos - flight.launchedNanos - serverAge);
            });
        play.fadeFrom(actor, flight.predicted, Interpolator.CORRECTION_NANOS);
      }
    }
  }

  void advance(long nowNanos) {
    for (Map.Entry<ActorState, Flight> entry : entries()) {
      ActorState actor = entry.getKey();
      Flight flight = entry.getValue();
      if (actor.isEnded()) {
        flights.remove(actor);
      } else if (nowNanos - flight.flownToNanos > 0) {
        fly(actor, flight, nowNanos - flight.flownToNanos);
        flight.flownToNanos = nowNanos;
      }
    }
  }

  /** Returns a copy, since a rule may spawn or destroy. */
  private List<Map.Entry<ActorState, Flight>> entries() {
    return flights.isEmpty() ? List.of() : List.copyOf(flights.entrySet());
  }

  private static void fly(ActorState actor, Flight flight, long wantedNanos) {
    long nanos = Math.min(wantedNanos, LONGEST_NANOS);
    // The slack keeps a frame of just one step from being cut in two.
    long steps = nanos <= 0 ? 0 : Math.max(1, (nanos + STEP_NANOS * 9 / 10) / STEP_NANOS);
    try {
      for (long step = 0; step < steps && !actor.isEnded(); step++) {
        flight.rule.accept(nanos / 1e9 / steps);
      }
    } catch (Throwable error) {
      Lifecycle.report(actor, "flight", error);
    }
  }
}
