package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.snapshot.Schedule;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import java.util.ArrayList;
import java.util.List;

/** Closes the slots of ended and torn-off actors, after their last calls have gone out. */
final class Departures {
  static final Disconnect CONTROLLER_DESTROYED =
      new Disconnect(Disconnect.Cause.KICKED, "The server destroyed the player's controller.");

  private final Schedule schedule;
  private final Interest interest;
  private final ServerLevels levels;

  /** Destroyed controllers that keep their links, by which the logout finds what they owned. */
  private final List<ActorState> awaitingLogout = new ArrayList<>();

  private List<ObjectState> waiting = new ArrayList<>();
  private List<ObjectState> due = new ArrayList<>();
  private List<Level> dueLevels = List.of();

  Departures(Schedule schedule, Interest interest, ServerLevels levels) {
    this.schedule = schedule;
    this.interest = interest;
    this.levels = levels;
  }

  /** Notes an actor, or a component of a level. */
  void add(ObjectState object) {
    waiting.add(object);
  }

  /** Fixes who leaves in this flush. Whoever departs in one of its hooks leaves in the next. */
  void beginFlush() {
    List<ObjectState> emptied = due;
    due = waiting;
    waiting = emptied;
    dueLevels = levels.takeUnloaded();
  }

  void finishFlush() {
    // Levels go first, so that a client may load one again from the endPlay of its objects.
    for (int i = 0; i < dueLevels.size(); i++) {
      levels.announceUnloaded(dueLevels.get(i));
    }
    for (int i = 0; i < due.size(); i++) {
      ObjectState object = due.get(i);
      if (object instanceof ActorState actor) {
        leave(actor);
      } else {
        levels.memberGone(object);
      }
    }
    due.clear();
  }

  /** Logs out the players whose controller was destroyed, if their connection has not ended. */
  void finishLogouts(Logins logins) {
    for (int i = 0; i < awaitingLogout.size(); i++) {
      ActorState controller = awaitingLogout.get(i);
      ClientConnection link = ClientConnection.owning(controller);
      if (link != null) {
        logins.logout(link, controller, CONTROLLER_DESTROYED);
      }
      forget(controller);
    }
    awaitingLogout.clear();
  }

  private void forget(ActorState actor) {
    if (actor.index() >= 0) {
      schedule.remove(actor);
      interest.remove(actor);
      Lifecycle.retire(actor);
    }
  }

  private void leave(ActorState actor) {
    if (actor.index() < 0) {
      return;
    }
    boolean tornOff = actor.has(ActorFlag.TORN_OFF);
    while (actor.holders().count() > 0) {
      actor.holders().connection(0).depart(actor.holders().slot(0));
    }
    if (!tornOff || actor.replicates()) {
      levels.memberGone(actor);
    }
    if (actor.isEnded() && actor.isController() && actor.owningConnection() != null) {
      awaitingLogout.add(actor);
    } else if (actor.isEnded()) {
      forget(actor);
    } else {
      actor.setReplicates(false); // Torn off, and its last state is on its way.
    }
  }
}
