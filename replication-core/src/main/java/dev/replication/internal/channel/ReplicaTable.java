package dev.replication.internal.channel;

import dev.replication.EndPlayReason;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Lifecycle;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/** A client's channels, by slot. It applies decoded bunches and ends replicas. */
public final class ReplicaTable {
  /** What the table needs from the client around it. */
  public interface Host {
    /** Returns a level's object, having bound the level, or null if that level is gone. */
    @Nullable ObjectState levelMember(int loadId, long firstGuid, int index);
  }

  private final World world;
  private final Mirrors mirrors;
  private final Host host;
  private final ComponentBinder components;
  private final Int2ObjectOpenHashMap<Replica> bySlot = new Int2ObjectOpenHashMap<>();
  private final LongOpenHashSet guids = new LongOpenHashSet();
  private final Long2LongOpenHashMap closedAtBySlot = new Long2LongOpenHashMap();
  private ReceivedState.@Nullable Observer observer;

  /** Makes an empty table. */
  public ReplicaTable(World world, Mirrors mirrors, Host host) {
    this.world = world;
    this.mirrors = mirrors;
    this.host = host;
    components = new ComponentBinder(world, mirrors);
  }

  /** Names who hears of each newest state. */
  public void setObserver(ReceivedState.Observer observer) {
    this.observer = observer;
  }

  /** Returns the live actor in a slot, or null. */
  public @Nullable ActorState actorAt(int slot) {
    Replica replica = bySlot.get(slot);
    return replica != null
            && replica.actor.mirror instanceof ActorMirror live
            && !live.actor.isEnded()
        ? live.actor
        : null;
  }

  @Nullable Replica at(int slot) {
    return bySlot.get(slot);
  }

  boolean holds(long guid) {
    return guids.contains(guid);
  }

  /** Returns whether something from {@code tick} concerns an incarnation that is over. */
  boolean wasClosedSince(int slot, long tick) {
    return closedAtBySlot.get(slot) >= tick;
  }

  boolean hasStateOf(int slot, long tick) {
    Replica replica = bySlot.get(slot);
    return replica != null && replica.appliedTick >= tick;
  }

  /** Keeps a bunch as a baseline, and passes it on to the game's objects if it is the newest. */
  void commit(Bunch bunch) {
    Replica replica = bunch.replica;
    boolean first = replica.appliedTick == 0;
    if (first) {
      open(bunch);
    }
    replica.history.record(bunch.tick, bunch.row);
    replica.actor.keep(bunch.changes, bunch.tick);
    if (bunch.tick <= replica.appliedTick) {
      keepStaleParts(bunch);
      return;
    }
    replica.appliedTick = bunch.tick;
    if (replica.actor.mirror instanceof ActorMirror mirror && !mirror.actor.isEnded()) {
      receive(mirror, bunch);
    }
    components.apply(bunch);
    if (observer != null && replica.actor.mirror instanceof ActorMirror mirror) {
      observer.updated(mirror.actor, bunch.tick, first);
    }
  }

  void close(int slot, long tick, CloseReason reason) {
    closedAtBySlot.put(slot, tick);
    ActorState actor = actorAt(slot);
    Replica replica = bySlot.remove(slot);
    if (replica != null) {
      guids.remove(replica.guid);
    }
    if (actor == null) {
      return;
    }
    switch (reason) {
      case DESTROYED -> Lifecycle.end(actor, EndPlayReason.DESTROYED);
      case LEVEL_UNLOADED -> Lifecycle.end(actor, EndPlayReason.LEVEL_UNLOADED);
      case TORN_OFF -> tearOff(actor);
      case IRRELEVANT -> {
        if (actor.level() == null) {
          Lifecycle.end(actor, EndPlayReason.IRRELEVANT);
        } else if (mirrors.of(actor) instanceof ActorMirror stays) {
          stays.receive(View.ONLOOKER);
          mirrors.touch(stays);
        }
      }
    }
  }

  void tearOff(ActorState actor) {
    Mirror mirror = mirrors.of(actor);
    mirrors.forget(actor);
    actor.allComponents().forEach(mirrors::forget);
    Lifecycle.takeOver(actor);
    ((ActorMirror) mirror).notifyRole();
  }

  private void open(Bunch bunch) {
    Replica replica = bunch.replica;
    if (!guids.add(replica.guid)) {
      throw new MalformedDataException("one actor is in two slots");
    }
    bySlot.put(replica.slot, replica);
    RepLayout layout = replica.layout().declared();
    Bunch.Placement placement = bunch.placement;
    ObjectState object =
        placement == null
            ? make(layout)
            : host.levelMember(
                placement.loadId(), replica.guid - placement.index(), placement.index());
    if (object instanceof ActorState actor && actor.layout() == layout && !actor.isEnded()) {
      mirrors.bind(actor, replica.guid);
      replica.actor.mirror = mirrors.of(actor);
    }
  }

  @Nullable ActorState make(RepLayout layout) {
    try {
      ActorState actor = (ActorState) ObjectState.behind(layout.newInstance());
      Lifecycle.checkMadeAs(world, actor, layout);
      Lifecycle.adopt(world, actor);
      mirrors.beginLater(actor);
      return actor;
    } catch (Throwable error) {
      world.errors().report(null, "constructing " + layout.name(), error);
      return null;
    }
  }

  private void receive(ActorMirror mirror, Bunch bunch) {
    ObjectReplicator object = bunch.replica.actor;
    if (!object.initialized) {
      object.initialized = true;
      mirror.receive(bunch.initial);
    }
    if (bunch.predicted) {
      mirror.receivePredicted(bunch.row);
    }
    mirror.receive(bunch.changes);
    if (bunch.view != null) {
      mirror.receive(bunch.view);
    }
    if (bunch.relations != null) {
      mirror.receive(bunch.relations);
    }
    mirrors.touch(mirror);
  }

  private static void keepStaleParts(Bunch bunch) {
    for (Bunch.Part part : bunch.parts) {
      ObjectReplicator known = bunch.replica.components.get(part.guid());
      if (known != null) {
        known.keep(part.changes(), bunch.tick);
      }
    }
  }
}
