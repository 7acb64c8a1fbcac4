package dev.replication.internal.state;

import java.util.ArrayDeque;
import java.util.Objects;

/** Keeps the recent states of busy actors as baselines, and frees them when the actors rest. */
final class HistoryKeeper {
  /** History is kept from the third change in quick succession on. */
  private static final int STREAK_FOR_HISTORY = 2;

  private static final int QUICK_TICKS = StateHistory.WINDOW_TICKS / 2;
  private static final int IDLE_TICKS_BEFORE_RELEASE = 256;

  private final World world;
  private final ArrayDeque<ActorState> awaitingRelease = new ArrayDeque<>();
  private final long[] row = new long[StateLayout.MAX_COLUMNS];

  HistoryKeeper(World world) {
    this.world = world;
  }

  /** Notes a tick in which nothing changed but the location, by this much. */
  void moved(ActorState actor, ActorShadow shadow, long dx, long dy, long dz) {
    long tick = world.tick();
    StateHistory history = shadow.history;
    if (history != null && history.continueRun(tick, dx, dy, dz)) {
      shadow.lastChangedAt = tick;
    } else {
      record(actor, shadow, tick);
    }
  }

  /** Notes any other change. */
  void changed(ActorState actor, ActorShadow shadow, boolean keptOldValue) {
    long tick = world.tick();
    shadow.unsteadyAt = tick;
    record(actor, shadow, tick);
    if (keptOldValue) {
      awaitRelease(actor, shadow);
    }
  }

  /** Looks at a few of the actors that have history, and frees that of those at rest. */
  void releaseIdle() {
    for (int turns = (awaitingRelease.size() + 255) / 256; turns > 0; turns--) {
      ActorState actor = awaitingRelease.remove();
      ActorShadow shadow = Objects.requireNonNull(actor.shadow);
      if (actor.isLive()
          && (actor.onCourse || world.tick() - shadow.lastChangedAt < IDLE_TICKS_BEFORE_RELEASE)) {
        awaitingRelease.add(actor);
        continue;
      }
      shadow.awaitsRelease = false;
      shadow.history = null;
      shadow.releaseVersions(actor.holders());
      for (ComponentState component : actor.allComponents()) {
        if (component.shadow != null) {
          component.shadow.releaseVersions(actor.holders());
        }
      }
    }
  }

  private void record(ActorState actor, ActorShadow shadow, long tick) {
    long previousChange = shadow.lastChangedAt;
    boolean quick = previousChange > 0 && tick - previousChange <= QUICK_TICKS;
    shadow.streak = (byte) (quick ? Math.min(STREAK_FOR_HISTORY, shadow.streak + 1) : 0);
    shadow.lastChangedAt = tick;

    StateHistory history = shadow.history;
    boolean again = history != null && previousChange == tick;
    if (history == null) {
      if (shadow.streak < STREAK_FOR_HISTORY || actor.holders().count() == 0) {
        return;
      }
      history = new StateHistory(shadow.layout().columnCount());
      shadow.history = history;
      awaitRelease(actor, shadow);
    }
    shadow.copyColumns(row);
    if (again) {
      history.replaceNewest(tick, row);
    } else {
      history.record(tick, row);
    }
  }

  private void awaitRelease(ActorState actor, ActorShadow shadow) {
    if (!shadow.awaitsRelease) {
      shadow.awaitsRelease = true;
      awaitingRelease.add(actor);
    }
  }
}
