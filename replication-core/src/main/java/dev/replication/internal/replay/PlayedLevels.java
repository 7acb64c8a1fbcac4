package dev.replication.internal.replay;

import dev.replication.EndPlayReason;
import dev.replication.NetObject;
import dev.replication.internal.receive.Mirrors;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Revival;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The levels that the game has loaded on a playing client. Their objects are matched with the
 * recording's by path and class. A level that the recording unloads ends, but is kept, so that it
 * can come back after a seek.
 */
final class PlayedLevels {
  private static final class Loaded {
    final Level level;

    /** The guid that the recorded level began with when this was last matched, or 0. */
    long boundTo;

    boolean everBound;

    Loaded(Level level) {
      this.level = level;
    }
  }

  private final World world;
  private final Mirrors mirrors;
  private final Cast cast;
  private final Runnable retireEnded;
  private final Map<String, Loaded> byName = new LinkedHashMap<>();

  PlayedLevels(World world, Mirrors mirrors, Cast cast, Runnable retireEnded) {
    this.world = world;
    this.mirrors = mirrors;
    this.cast = cast;
    this.retireEnded = retireEnded;
  }

  /** After a seek the game's code may load a level a second time; the new one then takes over. */
  void load(String name, Map<String, ? extends NetObject> objects) {
    Level level = Level.load(world, name, objects);
    unload(name);
    level.members().forEach(mirrors::prepare);
    byName.put(name, new Loaded(level));
    level.begin();
  }

  void unload(String name) {
    Loaded loaded = byName.remove(name);
    if (loaded != null) {
      loaded.level.members().forEach(cast::forget);
      loaded.level.unload();
    }
  }

  /** Ends the levels that the recording had, and no longer has or has loaded anew. */
  void endThoseGone(Scene scene) {
    for (Loaded loaded : List.copyOf(byName.values())) {
      SceneLevel recorded = scene.levelNamed(loaded.level.name());
      if (loaded.boundTo != 0 && (recorded == null || recorded.firstGuid() != loaded.boundTo)) {
        cast.settle();
        loaded.boundTo = 0;
        loaded.level.members().stream()
            .filter(ActorState.class::isInstance)
            .forEach(actor -> Lifecycle.end(actor, EndPlayReason.LEVEL_UNLOADED));
      }
    }
  }

  /** Matches the levels that wait for it, or all of them, and returns whether there were any. */
  boolean bind(Scene scene, boolean all) {
    boolean any = false;
    for (Loaded loaded : List.copyOf(byName.values())) {
      SceneLevel recorded = scene.levelNamed(loaded.level.name());
      if (recorded != null && (all || loaded.boundTo == 0)) {
        bind(loaded, recorded);
        any = true;
      }
    }
    return any;
  }

  /** Ends a member, unless it was just torn off and so is the client's own. */
  void memberGone(long guid) {
    ObjectState member = world.objects().find(guid);
    if (member != null && !Objects.requireNonNull(member.root()).has(ActorFlag.TORN_OFF)) {
      cast.settle();
      destroy(member);
    }
  }

  private void bind(Loaded loaded, SceneLevel recorded) {
    Map<String, Long> guidsByPath = new HashMap<>();
    for (int i = 0; i < recorded.manifest().size(); i++) {
      guidsByPath.put(recorded.manifest().get(i), recorded.firstGuid() + i);
    }
    List<String> manifest = cast.manifestOf(loaded.level);
    IdentityHashMap<ObjectState, Long> guids = new IdentityHashMap<>();
    Map<ActorState, List<ObjectState>> membersByActor = new LinkedHashMap<>();
    for (int i = 0; i < loaded.level.members().size(); i++) {
      ObjectState member = loaded.level.members().get(i);
      guids.put(member, guidsByPath.getOrDefault(manifest.get(i), 0L));
      membersByActor.computeIfAbsent(member.root(), any -> new ArrayList<>()).add(member);
    }
    Predicate<ObjectState> gone = member -> isGone(member, guids, recorded);
    if (loaded.everBound) {
      membersByActor.forEach((actor, members) -> reviveIfNeeded(actor, members, gone));
    }
    for (ObjectState member : loaded.level.members()) {
      long guid = guids.getOrDefault(member, 0L);
      if (gone.test(member)) {
        destroy(member);
      } else if (guid != 0 && !member.isEnded()) {
        mirrors.bind(member, guid);
        cast.restore(member);
      }
    }
    loaded.boundTo = recorded.firstGuid();
    loaded.everBound = true;
  }

  private void reviveIfNeeded(
      ActorState actor, List<ObjectState> members, Predicate<ObjectState> gone) {
    boolean spoiled =
        actor.has(ActorFlag.TORN_OFF)
            || members.stream().anyMatch(member -> member.isEnded() && !gone.test(member));
    if (spoiled && !gone.test(actor)) {
      Lifecycle.end(actor, EndPlayReason.IRRELEVANT);
      retireEnded.run();
      Revival.revive(actor, members);
      members.forEach(mirrors::prepare);
      mirrors.beginLater(actor);
    }
  }

  private static boolean isGone(
      ObjectState member, Map<ObjectState, Long> guids, SceneLevel recorded) {
    return recorded.gone().contains((long) guids.getOrDefault(member, 0L))
        || (member instanceof ComponentState part && isGone(part.parent(), guids, recorded));
  }

  private static void destroy(ObjectState member) {
    if (member instanceof ComponentState component) {
      component.parent().components().detach(component);
    } else {
      Lifecycle.end(member, EndPlayReason.DESTROYED);
    }
  }
}
