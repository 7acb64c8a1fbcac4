package dev.replication.internal.state;

import dev.replication.RepCondition;
import dev.replication.internal.layout.RepLayout;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;

/** The compare stage: samples each due actor once, for all connections. */
public final class ShadowStates {
  /** History is kept from the third change in quick succession on. */
  private static final int STREAK_FOR_HISTORY = 2;

  private static final int QUICK_TICKS = StateHistory.WINDOW_TICKS / 2;
  private static final int IDLE_TICKS_BEFORE_RELEASE = 256;

  private final World world;
  private final FieldSampler fields;
  private final long[] movement = new long[3 * StateLayout.AXES];
  private final ArrayDeque<ActorState> awaitingRelease = new ArrayDeque<>();

  /** Makes the stage for a server's world. */
  public ShadowStates(World world) {
    this.world = world;
    fields = new FieldSampler(world);
  }

  /**
   * Samples an actor and its components, running their {@code preReplication} first, and returns
   * whether anything changed. The caller then makes it pending at its holders.
   */
  public boolean compare(ActorState actor) {
    RepLayout layout = actor.layout();
    if (layout == null || !actor.replicates()) {
      return false;
    }
    runPreReplication(actor);
    long tick = world.tick();
    ActorShadow shadow = actor.shadow();
    boolean first = shadow == null;
    if (shadow == null) {
      shadow = new ActorShadow(world.stateLayout(layout));
      actor.setShadow(shadow);
      actor.movementTouched = true;
      actor.conditionsTouched = true;
    }
    shadow.sampledAt = tick;
    boolean changed = fields.sample(actor, shadow, first) || first;
    if (actor.movementTouched) {
      changed |= sampleMovement(actor, shadow, first);
    }
    if (actor.fieldConditionsChanged && adoptFieldConditions(actor, shadow)) {
      shadow.conditionsResetAt = tick;
      changed = true;
    }
    if (actor.conditionsTouched) {
      changed |= sampleRelations(actor, shadow);
    }
    if (actor.rosterTouched || !actor.allComponents().isEmpty()) {
      changed |= sampleComponents(actor, shadow);
    }
    if (changed) {
      remember(actor, shadow, tick);
    }
    return changed;
  }

  /** Reports every push field in the world that was written without {@code markDirty()}. */
  public void checkPushFields() {
    for (ActorState actor : world.objects().snapshot()) {
      if (actor.replicates()) {
        fields.checkPushFields(actor);
        actor.allComponents().forEach(fields::checkPushFields);
      }
    }
  }

  /** Frees the history of some actors that have come to rest. Call once per flush. */
  public void releaseIdleHistory() {
    for (int turns = (awaitingRelease.size() + 63) / 64; turns > 0; turns--) {
      ActorState actor = awaitingRelease.remove();
      ActorShadow shadow = Objects.requireNonNull(actor.shadow());
      if (actor.isLive() && world.tick() - shadow.lastChangedAt < IDLE_TICKS_BEFORE_RELEASE) {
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

  static boolean needsPolling(ObjectState object) {
    RepLayout layout = object.layout();
    return layout != null
        && object.replicates()
        && (layout.hasPolledFields()
            || (object.overrides(Hook.PRE_REPLICATION) && !layout.hasPushFields()));
  }

  private static void runPreReplication(ActorState actor) {
    runPreReplicationOf(actor);
    List<ComponentState> components = actor.allComponents();
    for (int i = 0; i < components.size(); i++) {
      runPreReplicationOf(components.get(i));
    }
  }

  private static void runPreReplicationOf(ObjectState object) {
    if (object.overrides(Hook.PRE_REPLICATION) && object.replicates() && !object.isEnded()) {
      try {
        NetObjectAccess.get().preReplication(object.object());
      } catch (Throwable error) {
        Lifecycle.report(object, "preReplication", error);
      }
    }
  }

  private boolean sampleMovement(ActorState actor, ActorShadow shadow, boolean first) {
    actor.movementTouched = false;
    actor.movement().quantize(world.precision(), movement);
    long[] words = shadow.words;
    boolean changed = false;
    for (int field = StateLayout.LOCATION; field <= StateLayout.VELOCITY; field++) {
      int x = field * StateLayout.AXES;
      if (words[x] != movement[x]
          || words[x + 1] != movement[x + 1]
          || words[x + 2] != movement[x + 2]) {
        words[x] = movement[x];
        words[x + 1] = movement[x + 1];
        words[x + 2] = movement[x + 2];
        changed = true;
        if (!first) {
          shadow.stamp(field, world.tick());
        }
      }
    }
    return changed;
  }

  private boolean adoptFieldConditions(ObjectState object, Shadow shadow) {
    object.fieldConditionsChanged = false;
    StateLayout layout = shadow.layout();
    boolean changed = false;
    for (int field = 0; field < layout.fieldCount(); field++) {
      RepCondition condition;
      if (layout.isMovement(field) && object instanceof ActorState actor) {
        condition =
            actor.has(ActorFlag.MOVEMENT_WITHHELD)
                ? RepCondition.NEVER
                : actor.settings().movementCondition();
      } else if (shadow.lacksValue(field)) {
        condition = RepCondition.NEVER;
      } else {
        condition = object.fieldCondition(layout.name(field));
      }
      changed |= shadow.setCondition(field, condition, world.tick());
    }
    return changed;
  }

  private boolean sampleRelations(ActorState actor, ActorShadow shadow) {
    actor.conditionsTouched = false;
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      holders.audience(i).holdings().refreshConditions(holders.slot(i));
    }
    Relations relations = Relations.of(actor, shadow.relations);
    if (relations == shadow.relations) {
      return false;
    }
    shadow.relations = relations;
    shadow.relationsChangedAt = world.tick();
    return true;
  }

  private boolean sampleComponents(ActorState actor, ActorShadow shadow) {
    boolean changed = actor.rosterTouched;
    if (actor.rosterTouched) {
      actor.rosterTouched = false;
      shadow.rosterChangedAt = world.tick();
    }
    boolean grouped = false;
    List<ComponentState> components = actor.allComponents();
    for (int i = 0; i < components.size(); i++) {
      changed |= sampleComponent(components.get(i));
      grouped |= components.get(i).group() != null;
    }
    shadow.hasGroupedComponents = grouped;
    return changed;
  }

  private boolean sampleComponent(ComponentState component) {
    RepLayout layout = component.layout();
    if (layout == null || component.parent().shadow() == null) {
      return false;
    }
    Shadow shadow = component.shadow;
    boolean first = shadow == null;
    if (shadow == null) {
      shadow = new Shadow(world.stateLayout(layout));
      component.shadow = shadow;
      component.addedAt = world.tick();
    }
    boolean changed = first || component.visibilityTouched;
    if (changed) {
      component.visibilityTouched = false;
      component.describedAt = world.tick();
      component.pushMarked = true;
    }
    changed |= component.replicates() && fields.sample(component, shadow, first);
    if (component.fieldConditionsChanged) {
      changed |= adoptFieldConditions(component, shadow);
    }
    return changed;
  }

  private void remember(ActorState actor, ActorShadow shadow, long tick) {
    boolean quick = shadow.lastChangedAt > 0 && tick - shadow.lastChangedAt <= QUICK_TICKS;
    shadow.streak = (byte) (quick ? Math.min(STREAK_FOR_HISTORY, shadow.streak + 1) : 0);
    shadow.lastChangedAt = tick;
    StateLayout layout = shadow.layout();
    StateHistory history = shadow.history;
    if (history == null && shadow.streak == STREAK_FOR_HISTORY && actor.holders().count() > 0) {
      history = new StateHistory(layout.columnCount());
      shadow.history = history;
    }
    if (history != null) {
      int row = history.insert(tick);
      long[] cells = history.cells();
      for (int column = 0; column < layout.columnCount(); column++) {
        cells[row + column] = shadow.words[layout.wordOfColumn(column)];
      }
    }
    if ((fields.takeKeptVersion() || history != null) && !shadow.awaitsRelease) {
      shadow.awaitsRelease = true;
      awaitingRelease.add(actor);
    }
  }
}
