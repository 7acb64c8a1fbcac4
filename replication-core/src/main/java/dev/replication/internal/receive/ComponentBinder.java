package dev.replication.internal.receive;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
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
  void apply(Replica replica, ActorState actor, Bunch bunch) {
    for (Bunch.Part part : bunch.parts) {
      long guid = part.component().guid();
      Bunch.Description description = part.description();
      StateLayout sent = part.component().layout();
      RepLayout layout = sent.own();
      if (description != null && layout != null && !replica.components.containsKey(guid)) {
        ComponentState component = findOrMake(actor, layout, guid, description);
        if (component != null) {
          replica.components.put(guid, mirrors.of(component));
        }
      }
      Mirror mirror = replica.components.get(guid);
      if (mirror != null && (description == null || description.visible())) {
        if (description != null && replica.initialized.add(guid)) {
          mirror.receive(sent, part.initial());
        }
        mirror.receive(sent, part.changes());
        mirrors.touch(mirror);
      }
    }
    LongOpenHashSet roster = bunch.roster;
    if (roster != null) {
      replica.components.keySet().retainAll(roster);
      replica.initialized.retainAll(roster);
      removeThoseTheServerLacks(actor, roster);
    }
    for (int i = 0; i < bunch.leaving.size(); i++) {
      if (world.objects().find(bunch.leaving.getLong(i)) instanceof ComponentState component
          && component.root() == actor) {
        component.parent().components().withdraw(component);
      }
    }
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
      ServerBuild build = world.serverBuild();
      if (build != null && description.isDefault()) {
        build.warn(
            "The server's %s has a default %s that this client's lacks, or has under another name. A new one is added, to which no field refers."
                .formatted(parent.className(), layout.name()));
      }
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
    return mirrors.make(
        layout, ComponentState.class, made -> parent.components().attach(name, made));
  }

  /**
   * Components that are the client's own affair stay: added later, unreplicated, or of a class that
   * the server does not know.
   */
  private void removeThoseTheServerLacks(ObjectState parent, LongOpenHashSet roster) {
    for (ComponentState child : parent.children()) {
      ServerBuild build = world.serverBuild();
      if (build != null && child.guid() < 0 && child.isDefault() && child.replicates()) {
        build.warn(
            "The server's %s has no default %s of this client's name and place, so it %s."
                .formatted(
                    parent.className(),
                    child.className(),
                    serverKnows(child.layout()) ? "is removed" : "stays as constructed"));
      }
      if (child.guid() > 0
          ? !roster.contains(child.guid())
          : child.isDefault() && child.replicates() && serverKnows(child.layout())) {
        mirrors.removeLater(child);
      } else if (child.guid() > 0) {
        removeThoseTheServerLacks(child, roster);
      }
    }
  }

  private boolean serverKnows(@Nullable RepLayout layout) {
    ServerBuild build = world.serverBuild();
    return layout != null && (build == null || build.has(layout));
  }
}
