package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.ComponentState;
import dev.replication.internal.state.Lifecycle;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Matches the components in a bunch to a client's own, and makes and removes the rest. */
final class ComponentBinder {
  private final World world;
  private final Mirrors mirrors;

  ComponentBinder(World world, Mirrors mirrors) {
    this.world = world;
    this.mirrors = mirrors;
  }

  /** Applies the components' share of a bunch that is the newest so far. */
  void apply(Bunch bunch) {
    Replica replica = bunch.replica;
    ActorState actor =
        replica.actor.mirror instanceof ActorMirror live && !live.actor.isEnded()
            ? live.actor
            : null;
    for (Bunch.Part part : bunch.parts) {
      ObjectReplicator object =
          replica.components.computeIfAbsent(
              part.guid(), guid -> new ObjectReplicator(part.layout()));
      object.keep(part.changes(), bunch.tick);
      Bunch.Description description = part.description();
      if (description != null && object.mirror == null && actor != null) {
        ComponentState component =
            findOrMake(actor, part.layout().declared(), part.guid(), description);
        object.mirror = component == null ? null : mirrors.of(component);
      }
      receive(object, part);
    }
    LongOpenHashSet roster = bunch.roster;
    if (roster != null) {
      replica.components.keySet().retainAll(roster);
      if (actor != null) {
        removeThoseTheServerLacks(actor, roster);
      }
    }
  }

  private void receive(ObjectReplicator object, Bunch.Part part) {
    Mirror mirror = object.mirror;
    Bunch.Description description = part.description();
    if (mirror == null || (description != null && !description.visible())) {
      return;
    }
    if (!object.initialized) {
      object.initialized = true;
      mirror.receive(part.initial());
    }
    mirror.receive(part.changes());
    mirrors.touch(mirror);
  }

  @Nullable ComponentState findOrMake(
      ActorState actor, RepLayout layout, long guid, Bunch.Description description) {
    if (world.objects().find(guid) instanceof ComponentState known
        && known.root() == actor
        && known.layout() == layout) {
      return known;
    }
    ObjectState parent = world.objects().find(description.parentGuid());
    if (parent == null || parent.root() != actor) {
      return null;
    }
    ComponentState component =
        description.isDefault() ? findTwin(parent, layout, description) : null;
    if (component == null && description.visible()) {
      component = make(parent, layout, description.name());
    }
    if (component != null) {
      mirrors.bind(component, guid);
    }
    return component;
  }

  private static @Nullable ComponentState findTwin(
      ObjectState parent, RepLayout layout, Bunch.Description description) {
    for (ComponentState child : parent.children()) {
      if (child.isDefault()
          && child.guid() < 0
          && child.layout() == layout
          && Objects.equals(child.name(), description.name())
          && child.ordinal() == description.ordinal()) {
        return child;
      }
    }
    return null;
  }

  private @Nullable ComponentState make(
      ObjectState parent, RepLayout layout, @Nullable String name) {
    int depth = 0;
    for (ObjectState above = parent; above instanceof ComponentState step; above = step.parent()) {
      BitReader.atMost(++depth, world.limits().maxNesting(), "the nesting of components");
    }
    try {
      ComponentState component = (ComponentState) ObjectState.behind(layout.newInstance());
      Lifecycle.checkMadeAs(world, component, layout);
      parent.components().attach(name, component);
      mirrors.beginLater(component);
      return component;
    } catch (Throwable error) {
      world.errors().report(null, "constructing " + layout.name(), error);
      return null;
    }
  }

  /**
   * Components that are the client's own affair stay: added later, unregistered or unreplicated.
   */
  private void removeThoseTheServerLacks(ObjectState parent, LongOpenHashSet roster) {
    for (ComponentState child : parent.children()) {
      if (child.guid() > 0
          ? !roster.contains(child.guid())
          : child.isDefault() && child.layout() != null && child.replicates()) {
        mirrors.removeLater(child);
      } else if (child.guid() > 0) {
        removeThoseTheServerLacks(child, roster);
      }
    }
  }
}
