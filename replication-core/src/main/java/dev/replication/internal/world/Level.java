package dev.replication.internal.world;

import dev.replication.EndPlayReason;
import dev.replication.NetDormancy;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.internal.layout.RepLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Objects that each end makes for itself and that are matched by name. The server numbers them in
 * the order of their names, so that one guid tells a client all the others.
 */
public final class Level {
  /** The longest name. */
  public static final int MAX_NAME_LENGTH = 256;

  /** The most levels that one end may have loaded. */
  public static final int MAX_LOADED = 4_096;

  private final String name;
  private final List<ActorState> actors = new ArrayList<>();
  private final List<ObjectState> members = new ArrayList<>();
  private final IdentityHashMap<ObjectState, String> keys = new IdentityHashMap<>();
  private List<String> manifest = List.of();
  private boolean unloaded;

  private Level(String name) {
    this.name = name;
  }

  /** Takes a level's objects into a world; {@link #begin()} follows. A mistake changes nothing. */
  public static Level load(World world, String name, Map<String, ? extends NetObject> objects) {
    Map<String, ActorState> sorted = check(world, name, objects);
    Level level = new Level(name);
    for (ActorState actor : sorted.values()) {
      actor.level = level;
      if (actor.layout() == null && world.isServer()) {
        actor.replicates = false;
      }
      if (!world.isServer() && actor.replicates() && actor.layout() != null) {
        actor.setRole(NetRole.SIMULATED_PROXY, false);
      }
      Lifecycle.enter(world, actor);
      level.actors.add(actor);
    }
    sorted.forEach((key, actor) -> level.keys.put(actor, key));
    level.actors.forEach(level::list);
    level.manifest = level.manifestAs(RepLayout::name);
    if (world.isServer()) {
      level.members.forEach(world.objects()::bindFresh);
      for (ActorState actor : level.actors) {
        actor.rosterChanged();
        actor.set(ActorFlag.UNFLUSHED, actor.settings().dormancy() == NetDormancy.INITIAL);
      }
    }
    return level;
  }

  /** Throws unless a level of this name may be loaded beside these. */
  public static void checkNewName(String name, Map<String, ?> loaded) {
    if (loaded.containsKey(name)) {
      throw new IllegalArgumentException(
          "The level \"" + name + "\" is already loaded. Unload it first.");
    }
    if (name.length() > MAX_NAME_LENGTH || loaded.size() >= MAX_LOADED) {
      throw new IllegalArgumentException(
          "Cannot load \"%s\": at most %s levels may be loaded, with names of at most %s characters."
              .formatted(name, MAX_LOADED, MAX_NAME_LENGTH));
    }
  }

  /** Returns the error for unloading a level that is not loaded. */
  public static IllegalArgumentException notLoaded(String name) {
    return new IllegalArgumentException(
        "The level \"" + name + "\" is not loaded. Check its name.");
  }

  /** Runs each object's {@code beginPlay}, in the order of their names. */
  public void begin() {
    actors.forEach(Lifecycle::begin);
  }

  /** Ends every object that is left. */
  public void unload() {
    unloaded = true;
    actors.forEach(actor -> Lifecycle.end(actor, EndPlayReason.LEVEL_UNLOADED));
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns whether {@link #unload()} was called. */
  public boolean isUnloaded() {
    return unloaded;
  }

  /** Returns the objects and their default components, in the order of their guids. */
  public List<ObjectState> members() {
    return members;
  }

  /** Returns the guid of the first member, or 0 if there is none. */
  public long firstGuid() {
    return members.isEmpty() ? 0 : members.get(0).guid();
  }

  /** Returns whether a guid names one of the members. */
  public boolean contains(long guid) {
    return guid >= firstGuid() && guid - firstGuid() < members.size();
  }

  /** Returns each member's path and class, which two ends must agree on. */
  public List<String> manifest() {
    return manifest;
  }

  /** Returns the manifest as a build would write it that has other names for the classes. */
  public List<String> manifestAs(Function<RepLayout, String> names) {
    List<String> lines = new ArrayList<>();
    for (ObjectState member : members) {
      RepLayout layout = member.layout();
      lines.add(pathOf(member, names) + (layout == null ? "" : " (" + names.apply(layout) + ")"));
    }
    return lines;
  }

  /** Returns a digest of a manifest. */
  public static long hash(List<String> manifest) {
    long hash = 0xcbf29ce484222325L;
    for (String line : manifest) {
      for (int i = 0; i < line.length(); i++) {
        hash = (hash ^ line.charAt(i)) * 0x100000001b3L;
      }
      hash = Long.rotateLeft(hash, 23) + line.length();
    }
    return hash;
  }

  private void list(ObjectState member) {
    members.add(member);
    Map<String, ComponentState> sorted = new TreeMap<>();
    for (ComponentState child : member.children()) {
      if (child.layout() != null) {
        sorted.put(pathOf(child, RepLayout::name), child);
      }
    }
    sorted.values().forEach(this::list);
  }

  private String pathOf(ObjectState member, Function<RepLayout, String> names) {
    if (!(member instanceof ComponentState child)) {
      return Objects.requireNonNull(keys.get(member));
    }
    String own = child.name();
    return pathOf(child.parent(), names)
        + "/"
        + (own != null
            ? own
            : names.apply(Objects.requireNonNull(child.layout())) + "#" + child.ordinal());
  }

  private static Map<String, ActorState> check(
      World world, String name, Map<String, ? extends NetObject> objects) {
    Map<String, ActorState> sorted = new TreeMap<>();
    Set<ActorState> seen = new HashSet<>();
    objects.forEach(
        (key, object) -> {
          String where = "Level \"" + name + "\", object \"" + key + "\": ";
          if (key == null || object == null) {
            throw new IllegalArgumentException(where + "names and objects must not be null.");
          }
          if (!(ObjectState.behind(object) instanceof ActorState actor) || actor.isController()) {
            throw new IllegalArgumentException(
                where + "components and controllers cannot stand in a level. List an actor.");
          }
          if (actor.world() != null || !seen.add(actor)) {
            throw new IllegalArgumentException(
                where
                    + "it is already in use. Each end makes its own objects, anew for each load.");
          }
          Lifecycle.checkNew(world, actor);
          Lifecycle.findLayouts(world, actor, true);
          sorted.put(key, actor);
        });
    return sorted;
  }
}
