package dev.replication.internal.world;

import dev.replication.EndPlayReason;
import dev.replication.internal.layout.RepLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The components directly under one object. */
public final class Components {
  private final ObjectState parent;
  private final List<ComponentState> current = new ArrayList<>(2);

  /** All added before the spawn, removed ones too: the other end's constructor counts them. */
  private final List<ComponentState> defaults = new ArrayList<>(0);

  private @Nullable Set<String> names;

  /** On a client: those that the server has removed, and that have calls to run before they end. */
  private List<ComponentState> leaving = List.of();

  Components(ObjectState parent) {
    this.parent = parent;
  }

  List<ComponentState> list() {
    return current;
  }

  List<ComponentState> defaults() {
    return defaults;
  }

  /** Adds a component for the game, and begins it if its parent is in play. */
  public void add(@Nullable String name, ComponentState component) {
    checkAddable(name, component);
    attach(name, component);
    if (parent.isLive()) {
      Lifecycle.begin(component);
    }
  }

  /** Adds a component without beginning it. */
  public void attach(@Nullable String name, ComponentState component) {
    World world = parent.world();
    component.parent = parent;
    if (world != null) {
      try {
        Lifecycle.findLayouts(world, component, world.isServer() && Lifecycle.travels(parent));
      } catch (RuntimeException refusal) {
        component.parent = null;
        throw refusal;
      }
    }
    component.name = name;
    component.isDefault = world == null;
    current.add(component);
    if (name != null) {
      names = Objects.requireNonNullElseGet(names, HashSet::new);
      names.add(name);
    }
    if (world == null) {
      defaults.add(component);
    } else {
      Lifecycle.register(world, component);
      rosterChanged();
    }
  }

  /** Removes a component for the game. */
  public void remove(ComponentState component) {
    if (component.parent != parent) {
      throw new IllegalArgumentException(
          "That "
              + component.className()
              + " is not a component of this "
              + parent.className()
              + ". Remove it from the object that it was added to.");
    }
    ActorState root = parent.root();
    if (root != null && component.guid() > 0 && !component.isEnded()) {
      root.requireAuthority("removeComponent");
    }
    detach(component);
  }

  /**
   * Takes a component out of the list, but leaves it in play until it is {@linkplain #detach
   * detached}.
   */
  public void withdraw(ComponentState component) {
    if (!parent.isEnded() && unlist(component)) {
      leaving = leaving.isEmpty() ? new ArrayList<>(1) : leaving;
      leaving.add(component);
    }
  }

  /** Returns all that end with their parent. */
  List<ComponentState> inPlay() {
    List<ComponentState> all = new ArrayList<>(current);
    all.addAll(leaving);
    return all;
  }

  private boolean unlist(ComponentState component) {
    if (!current.remove(component)) {
      return false;
    }
    if (names != null) {
      names.remove(component.name);
    }
    rosterChanged();
    return true;
  }

  /** Removes and ends a component. */
  public void detach(ComponentState component) {
    // An ended actor keeps its components for its last update.
    if (!parent.isEnded()
        && (unlist(component) || (!leaving.isEmpty() && leaving.remove(component)))) {
      Lifecycle.end(component, EndPlayReason.DESTROYED);
    }
  }

  /** Numbers the unnamed default components within each registered class. */
  void numberDefaults(World world) {
    Map<Object, Integer> counts = new HashMap<>();
    for (ComponentState component : defaults) {
      if (component.isEnded()) {
        component.setLayout(Lifecycle.layoutOrNull(world, component));
      }
      if (component.name == null) {
        RepLayout layout = component.layout();
        component.ordinal = layout == null ? -1 : counts.merge(layout, 1, Integer::sum) - 1;
      }
    }
  }

  /** Refuses a replicating component in a place where no client could build it. */
  static void checkReachable(World world, ComponentState component) {
    if (component.parent instanceof ComponentState above
        && above.replicates()
        && above.layout() == null) {
      throw new IllegalArgumentException(
          ("%1$s cannot replicate under %2$s, which is not registered. Add %2$s.class to the"
                  + " NetTypes of both ends, or call setReplicates(false) on either.")
              .formatted(component.className(), above.className()));
    }
    int depth = 0;
    for (ObjectState at = component; at instanceof ComponentState step; at = step.parent) {
      depth++;
    }
    if (depth > world.limits().maxNesting()) {
      throw new IllegalArgumentException(
          ("%s would be nested %d components deep, and the limit is %d. Add it further up, or raise"
                  + " NetLimits.maxNesting on both ends.")
              .formatted(component.className(), depth, world.limits().maxNesting()));
    }
  }

  /** Returns an actor's components at every depth, in the order of their guids. */
  static List<ComponentState> listAll(ActorState actor) {
    List<ComponentState> all = new ArrayList<>(actor.children());
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children());
    }
    all.sort(Comparator.comparingLong(component -> Math.abs(component.guid())));
    return List.copyOf(all);
  }

  private void rosterChanged() {
    ActorState root = parent.root();
    if (root != null && root.isLive()) {
      root.rosterChanged();
      root.scheduleChanged();
      root.dueNow();
    }
  }

  private void checkAddable(@Nullable String name, ComponentState component) {
    String what = "Cannot add " + component.className() + " to " + parent.className() + ": ";
    if (component.parent != null) {
      throw new IllegalArgumentException(what + "it was already added once. Make a new one.");
    }
    if (parent.isEnded()) {
      throw new IllegalStateException(what + "that has ended. Check isDestroyed() first.");
    }
    for (ObjectState above = parent; above instanceof ComponentState step; above = step.parent) {
      if (step == component) {
        throw new IllegalArgumentException(what + "it would contain itself. Make a new one.");
      }
    }
    if (name != null && names != null && names.contains(name)) {
      throw new IllegalArgumentException(
          what + "the name \"" + name + "\" is taken. Choose another.");
    }
  }
}
