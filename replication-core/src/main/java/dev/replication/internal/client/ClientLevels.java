package dev.replication.internal.client;

import dev.replication.EndPlayReason;
import dev.replication.NetObject;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.receive.Mirrors;
import dev.replication.internal.receive.ReplicaTable;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's levels. Each load has an id of its own, so news of an earlier load is harmless. */
final class ClientLevels implements ReplicaTable.Host {
  private static final int MAX_DIFFERENCES_NAMED = 5;

  private static final Log LOG = new Log(ClientLevels.class);

  /** A level, with the manifest that the server is told of and the member for each of its lines. */
  private record Load(Level level, long hash, List<? extends @Nullable ObjectState> members) {}

  private final World world;
  private final Mirrors mirrors;
  private final Consumer<ToServer> toServer;
  private final Map<String, Integer> loadIds = new LinkedHashMap<>();
  private final Int2ObjectOpenHashMap<Load> byLoadId = new Int2ObjectOpenHashMap<>();
  private final Set<Level> bound = new HashSet<>();
  private final Set<String> unloadedByServer = new HashSet<>();
  private int lastLoadId;

  ClientLevels(World world, Mirrors mirrors, Consumer<ToServer> toServer) {
    this.world = world;
    this.mirrors = mirrors;
    this.toServer = toServer;
  }

  void load(String name, Map<String, ? extends NetObject> objects) {
    Level.checkNewName(name, loadIds);
    Level level = Level.load(world, name, objects);
    level.members().forEach(mirrors::prepare);
    unloadedByServer.remove(name);
    claim(new Load(level, Level.hash(level.manifest()), level.members()));
    level.begin();
  }

  void unload(String name) {
    Integer loadId = loadIds.get(name);
    if (loadId != null) {
      end(loadId);
    } else if (!unloadedByServer.remove(name)) {
      throw Level.notLoaded(name);
    }
  }

  /** Tells a new connection of the levels that were loaded before it. */
  void announceAll() {
    loadIds.forEach(this::announce);
  }

  /** Gives a level's members the server's guids, unless they have them. */
  void bind(int loadId, long firstGuid) {
    Load load = byLoadId.get(loadId);
    if (load == null || load.members.isEmpty() || !bound.add(load.level)) {
      return;
    }
    if (firstGuid <= 0 || firstGuid > Long.MAX_VALUE / 2) {
      throw new MalformedDataException("a level's guid is impossible");
    }
    for (int i = 0; i < load.members.size(); i++) {
      ObjectState member = load.members.get(i);
      if (member != null) {
        mirrors.bind(member, firstGuid + i);
      }
    }
  }

  @Override
  public @Nullable ObjectState levelMember(int loadId, long firstGuid, int index) {
    bind(loadId, firstGuid);
    return member(loadId, index);
  }

  private @Nullable ObjectState member(int loadId, int index) {
    Load load = byLoadId.get(loadId);
    return load == null
        ? null
        : load.members.get(BitReader.atMost(index, load.members.size() - 1, "a place in a level"));
  }

  void memberGone(int loadId, int index) {
    ObjectState member = member(loadId, index);
    if (member instanceof ComponentState component) {
      component.parent().components().detach(component);
    } else if (member instanceof ActorState actor && !actor.has(ActorFlag.TORN_OFF)) {
      Lifecycle.end(actor, EndPlayReason.DESTROYED);
    }
  }

  void serverUnloaded(int loadId) {
    Load load = byLoadId.get(loadId);
    if (load != null) {
      unloadedByServer.add(load.level.name());
      end(loadId);
    }
  }

  void differs(int loadId, List<String> serverManifest) {
    Load load = byLoadId.get(loadId);
    ServerBuild build = world.serverBuild();
    if (load != null && build != null) {
      claimAs(serverManifest, load.level.manifestAs(build::nameOf), release(loadId));
    } else if (load != null) {
      Level level = load.level;
      world
          .errors()
          .report(
              null,
              "loadLevel",
              new IllegalStateException(
                  "The level \""
                      + level.name()
                      + "\" differs from the server's, so it gets no state. Only the server has "
                      + onlyIn(serverManifest, level.manifest())
                      + "; only this client has "
                      + onlyIn(level.manifest(), serverManifest)
                      + ". Load the same names and classes on both ends."));
    }
  }

  /** Claims a level as the server has it. What only this client has stays as constructed. */
  private void claimAs(List<String> serverManifest, List<String> own, Level level) {
    Map<String, ObjectState> byLine = new HashMap<>();
    for (int i = 0; i < own.size(); i++) {
      byLine.put(own.get(i), level.members().get(i));
    }
    List<@Nullable ObjectState> members = new ArrayList<>();
    serverManifest.forEach(line -> members.add(byLine.remove(line)));
    if (!byLine.isEmpty() || members.contains(null)) {
      LOG.warn(
          "In the level \"{}\", only the server has {} and only this client has {}. Those get no state.",
          level.name(),
          onlyIn(serverManifest, own),
          onlyIn(own, serverManifest));
    }
    claim(new Load(level, Level.hash(serverManifest), members));
  }

  private void claim(Load load) {
    loadIds.put(load.level.name(), ++lastLoadId);
    byLoadId.put(lastLoadId, load);
    announce(load.level.name(), lastLoadId);
  }

  private static List<String> onlyIn(List<String> manifest, List<String> other) {
    Set<String> known = new HashSet<>(other);
    return manifest.stream()
        .filter(line -> !known.contains(line))
        .limit(MAX_DIFFERENCES_NAMED)
        .map(PeerText::escape)
        .toList();
  }

  private void announce(String name, int loadId) {
    toServer.accept(new ToServer.LevelLoaded(name, loadId, byLoadId.get(loadId).hash()));
  }

  private void end(int loadId) {
    release(loadId).unload();
  }

  private Level release(int loadId) {
    Level level = byLoadId.remove(loadId).level;
    loadIds.remove(level.name());
    bound.remove(level);
    toServer.accept(new ToServer.LevelUnloaded(level.name()));
    return level;
  }
}
