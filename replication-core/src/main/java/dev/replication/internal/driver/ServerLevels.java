package dev.replication.internal.driver;

import dev.replication.NetObject;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A server's levels, matched with those that each client says it has loaded. */
final class ServerLevels {
  static final int MAX_NAME_LENGTH = 256;
  static final int MAX_LOADED = 4_096;

  /** A level with the places of its members that are gone, which late joiners must hear of. */
  private record Loaded(Level level, long hash, IntArrayList gone) {}

  private final World world;
  private final List<ClientLink> links;
  private final Map<String, Loaded> byName = new HashMap<>();
  private final List<Level> unloaded = new ArrayList<>();

  ServerLevels(World world, List<ClientLink> links) {
    this.world = world;
    this.links = links;
  }

  static void checkNewName(String name, Map<String, ?> loaded) {
    if (loaded.containsKey(name)) {
      throw new IllegalArgumentException(
          "The level \"" + name + "\" is already loaded. Unload it first.");
    }
    if (name.length() > MAX_NAME_LENGTH || loaded.size() >= MAX_LOADED) {
      throw new IllegalArgumentException(
          "Cannot load \""
              + name
              + "\": at most "
              + MAX_LOADED
              + " levels may be loaded, with names of at most "
              + MAX_NAME_LENGTH
              + " characters.");
    }
  }

  static IllegalArgumentException notLoaded(String name) {
    return new IllegalArgumentException(
        "The level \"" + name + "\" is not loaded. Check its name.");
  }

  void load(String name, Map<String, ? extends NetObject> objects) {
    checkNewName(name, byName);
    Level level = Level.load(world, name, objects);
    byName.put(name, new Loaded(level, level.hash(), new IntArrayList()));
    for (ClientLink link : links) {
      bind(link, name);
    }
    level.begin();
  }

  void unload(String name) {
    Loaded loaded = byName.remove(name);
    if (loaded == null) {
      throw notLoaded(name);
    }
    for (ClientLink link : links) {
      link.differingLevels.remove(name);
      if (link.audience.hasLoaded(loaded.level())) {
        link.levelClaims.remove(name);
      }
    }
    unloaded.add(loaded.level());
    loaded.level().unload();
  }

  void claim(ClientLink link, ToServer.LevelLoaded claim) {
    if (claim.name().length() > MAX_NAME_LENGTH
        || link.levelClaims.size() >= MAX_LOADED
        || link.levelClaims.putIfAbsent(claim.name(), claim) != null) {
      throw new MalformedDataException("a level is loaded twice, or past the limits");
    }
    bind(link, claim.name());
  }

  void release(ClientLink link, String name) {
    Loaded loaded = byName.get(name);
    if (link.levelClaims.remove(name) == null
        || loaded == null
        || !link.audience.hasLoaded(loaded.level())) {
      return;
    }
    link.audience.removeLevel(loaded.level());
    // At once, because the client may load the level again, with new objects, before the flush.
    for (int slot = 0; slot < link.channels.slotLimit(); slot++) {
      ActorState actor = link.channels.actorAt(slot);
      if (actor != null && actor.level() == loaded.level()) {
        link.channels.close(slot);
      }
    }
  }

  /** Binds what a client loaded before its login was accepted. */
  void bindClaims(ClientLink link) {
    link.levelClaims.keySet().forEach(name -> bind(link, name));
  }

  /** Tells clients, now and when they load its level, that an object is gone. */
  void memberGone(ObjectState member) {
    Level level = Objects.requireNonNull(member.root()).level();
    Loaded loaded = level == null ? null : byName.get(level.name());
    if (level == null
        || loaded == null
        || loaded.level() != level
        || !level.contains(member.guid())) {
      return;
    }
    int index = (int) (member.guid() - level.firstGuid());
    loaded.gone().add(index);
    for (ClientLink link : links) {
      if (link.audience.hasLoaded(level)) {
        new ToClient.LevelMemberGone(link.audience.loadId(level), index).sendBy(link.outbox);
      }
    }
  }

  List<Level> loaded() {
    return byName.values().stream().map(Loaded::level).toList();
  }

  /** Returns the places of a level's members that are gone, or null after its last flush. */
  @Nullable IntArrayList goneFrom(Level level) {
    Loaded loaded = byName.get(level.name());
    if (loaded != null && loaded.level() == level) {
      return loaded.gone();
    }
    return unloaded.contains(level) ? new IntArrayList() : null;
  }

  /** Returns the levels unloaded since the last call. */
  List<Level> takeUnloaded() {
    List<Level> taken = unloaded.isEmpty() ? List.of() : List.copyOf(unloaded);
    unloaded.clear();
    return taken;
  }

  /** Ends a level on the clients, after the last calls of its actors. */
  void announceUnloaded(Level level) {
    for (ClientLink link : links) {
      if (link.audience.hasLoaded(level)) {
        new ToClient.LevelUnloaded(link.audience.loadId(level)).sendBy(link.outbox);
        link.audience.removeLevel(level);
      }
    }
  }

  private void bind(ClientLink link, String name) {
    ToServer.LevelLoaded claim = link.levelClaims.get(name);
    Loaded loaded = byName.get(name);
    if (claim == null || loaded == null || !link.welcomed) {
      return;
    }
    if (claim.hash() != loaded.hash()) {
      if (!link.differingLevels.add(name)) {
        return; // The answer is far larger than the claim, so repeating the claim gets none.
      }
      new ToClient.LevelDiffers(claim.loadId(), loaded.level().manifest()).sendBy(link.outbox);
      world
          .errors()
          .report(
              null,
              "loadLevel",
              new IllegalStateException(
                  "The level \""
                      + name
                      + "\" has other names or classes on the client at "
                      + link.address()
                      + ", which gets none of its state. That client's error names the object."));
      return;
    }
    link.audience.addLevel(loaded.level(), claim.loadId());
    new ToClient.LevelBound(claim.loadId(), loaded.level().firstGuid()).sendBy(link.outbox);
    loaded
        .gone()
        .forEach(
            (int index) -> new ToClient.LevelMemberGone(claim.loadId(), index).sendBy(link.outbox));
  }
}
