package dev.replication.internal.server;

import dev.replication.NetObject;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.wire.ToClient;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A server's levels, matched with those that each client says it has loaded. */
final class ServerLevels {

  /** A level with the places of its members that are gone, which late joiners must hear of. */
  private record Loaded(Level level, long hash, IntArrayList gone) {}

  private final World world;
  private final List<ClientConnection> links;
  private final Map<String, Loaded> byName = new HashMap<>();
  private final List<Level> unloaded = new ArrayList<>();

  ServerLevels(World world, List<ClientConnection> links) {
    this.world = world;
    this.links = links;
  }

  void load(String name, Map<String, ? extends NetObject> objects) {
    Level.checkNewName(name, byName);
    Level level = Level.load(world, name, objects);
    byName.put(name, new Loaded(level, Level.hash(level.manifest()), new IntArrayList()));
    for (ClientConnection link : links) {
      bind(link, name);
    }
    level.begin();
  }

  void unload(String name) {
    Loaded loaded = byName.remove(name);
    if (loaded == null) {
      throw Level.notLoaded(name);
    }
    for (ClientConnection link : links) {
      link.differingLevels.remove(name);
      if (link.hasLoaded(loaded.level())) {
        link.levelClaims.remove(name);
      }
    }
    unloaded.add(loaded.level());
    loaded.level().unload();
  }

  void claim(ClientConnection link, ToServer.LevelLoaded claim) {
    if (claim.name().length() > Level.MAX_NAME_LENGTH
        || link.levelClaims.size() >= Level.MAX_LOADED
        || link.levelClaims.putIfAbsent(claim.name(), claim) != null) {
      throw new MalformedDataException("a level is loaded twice, or past the limits");
    }
    bind(link, claim.name());
  }

  void release(ClientConnection link, String name) {
    Loaded loaded = byName.get(name);
    if (link.levelClaims.remove(name) == null
        || loaded == null
        || !link.hasLoaded(loaded.level())) {
      return;
    }
    link.removeLevel(loaded.level());
    // At once, because the client may load the level again, with new objects, before the flush.
    for (int slot = 0; slot < link.slotLimit(); slot++) {
      ActorState actor = link.actorAt(slot);
      if (actor != null && actor.level() == loaded.level()) {
        link.close(slot);
      }
    }
  }

  /** Binds what a client loaded before its login was accepted. */
  void bindClaims(ClientConnection link) {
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
    for (ClientConnection link : links) {
      if (link.hasLoaded(level)) {
        new ToClient.LevelMemberGone(link.loadId(level), index).sendBy(link.outbox());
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
    for (ClientConnection link : links) {
      if (link.hasLoaded(level)) {
        new ToClient.LevelUnloaded(link.loadId(level)).sendBy(link.outbox());
        link.removeLevel(level);
      }
    }
  }

  private void bind(ClientConnection link, String name) {
    ToServer.LevelLoaded claim = link.levelClaims.get(name);
    Loaded loaded = byName.get(name);
    if (claim == null || loaded == null || !link.welcomed) {
      return;
    }
    if (claim.hash() != loaded.hash() && link.needsSchema) {
      // It matches the manifest with its own, and claims the level again.
      new ToClient.LevelDiffers(claim.loadId(), loaded.level().manifest()).sendBy(link.outbox());
      return;
    } else if (claim.hash() != loaded.hash()) {
      if (!link.differingLevels.add(name)) {
        return; // The answer is far larger than the claim, so repeating the claim gets none.
      }
      new ToClient.LevelDiffers(claim.loadId(), loaded.level().manifest()).sendBy(link.outbox());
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
    link.addLevel(loaded.level(), claim.loadId());
    new ToClient.LevelBound(claim.loadId(), loaded.level().firstGuid()).sendBy(link.outbox());
    loaded
        .gone()
        .forEach(
            (int index) ->
                new ToClient.LevelMemberGone(claim.loadId(), index).sendBy(link.outbox()));
  }
}
