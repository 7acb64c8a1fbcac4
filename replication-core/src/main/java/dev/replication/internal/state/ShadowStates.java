package dev.replication.internal.state;

import dev.replication.RepCondition;
import dev.replication.internal.layout.RepLayout;
import java.util.List;

/** The compare stage: samples each due actor once, for all connections. */
public final class ShadowStates {
  private final World world;
  private final FieldSampler fields;
  private final long[] movement = new long[3 * StateLayout.AXES];
  private final HistoryKeeper histories;

  /** Makes the stage for a server's world. */
  public ShadowStates(World world) {
    this.world = world;
    fields = new FieldSampler(world);
    histories = new HistoryKeeper(world);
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
      actor.shadow = shadow;
      actor.locationTouched = true;
      actor.orientationTouched = true;
      actor.conditionsTouched = true;
    }
    shadow.sampledAt = tick;
    boolean changed = fields.sample(actor, shadow, first) || first;
    if (actor.fieldConditionsChanged) {
      changed |= adoptFieldConditions(actor, shadow);
    }
    if (actor.conditionsTouched) {
      changed |= sampleRelations(actor, shadow);
    }
    if (actor.rosterTouched || !actor.allComponents().isEmpty()) {
      changed |= sampleComponents(actor, shadow);
    }
    if (actor.orientationTouched) {
      changed |= sampleOrientation(actor, shadow, first);
    }
    return finishWithLocation(actor, shadow, first, changed) || changed;
  }

  /** Samples the location, notes all that changed, and returns whether the actor moved. */
  private boolean finishWithLocation(
      ActorState actor, ActorShadow shadow, boolean first, boolean changed) {
    long[] words = shadow.words;
    long fromX = words[0];
    long fromY = words[1];
    long fromZ = words[2];
    long lastMovedAt = shadow.changedAt(StateLayout.LOCATION);
    boolean moved = actor.locationTouched && sampleLocation(actor, shadow, first);
    long dx = words[0] - fromX;
    long dy = words[1] - fromY;
    long dz = words[2] - fromZ;
    boolean keepsChanging = changed && shadow.unsteadyAt >= world.tick() - 1;
    if (changed) {
      histories.changed(actor, shadow, fields.takeKeptVersion());
    } else if (moved) {
      histories.moved(actor, shadow, dx, dy, dz);
    }
    boolean keepsMoving = moved && lastMovedAt > 0 && lastMovedAt >= world.tick() - 1;
    if (keepsChanging) {
      actor.leaveCourse(); // A course saves nothing if the actor is compared anyway.
    } else if (keepsMoving && (actor.isListed() || mayFollowCourse(actor, shadow))) {
      world.courses().plot(actor, shadow, lastMovedAt, dx, dy, dz);
    } else if (!actor.onCourse) {
      actor.leaveCourse();

    } else if (changed) {
      world.courses().restartSteadiness(actor, shadow);
    }
    return moved;
  }

  /** Returns whether a mere move may go without a compare, and is due in the very next flush. */
  private static boolean mayFollowCourse(ActorState actor, ActorShadow shadow) {
    boolean hooked = actor.overrides(Hook.PRE_REPLICATION);
    for (int i = 0; i < actor.allComponents().size(); i++) {
      hooked |= actor.allComponents().get(i).overrides(Hook.PRE_REPLICATION);
    }
    return !hooked
        && actor.settings().isAwake()
        && !actor.settings().isTimed()
        && (shadow.history != null || actor.holders().count() == 0);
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
    histories.releaseIdle();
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

  private boolean sampleLocation(ActorState actor, ActorShadow shadow, boolean first) {
    actor.locationTouched = false;
    Movement place = actor.movement();
    MovementPrecision precision = world.precision();
    return store(
        shadow,
        StateLayout.LOCATION,
        precision.quantize(place.x()),
        precision.quantize(place.y()),
        precision.quantize(place.z()),
        first);
  }

  private boolean sampleOrientation(ActorState actor, ActorShadow shadow, boolean first) {
    actor.orientationTouched = false;
    actor.movement().quantize(world.precision(), movement);
    boolean turned =
        store(shadow, StateLayout.ROTATION, movement[3], movement[4], movement[5], first);
    return store(shadow, StateLayout.VELOCITY, movement[6], movement[7], movement[8], first)
        || turned;
  }

  private boolean store(ActorShadow shadow, int field, long x, long y, long z, boolean first) {
    long[] words = shadow.words;
    int word = field * StateLayout.AXES;
    if (words[word] == x && words[word + 1] == y && words[word + 2] == z) {
      return false;
    }
    words[word] = x;
    words[word + 1] = y;
    words[word + 2] = z;
    if (!first) {
      shadow.stamp(field, world.tick());
    }
    return true;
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
}
