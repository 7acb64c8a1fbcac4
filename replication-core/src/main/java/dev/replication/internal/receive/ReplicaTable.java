package dev.replication.internal.receive;

import dev.replication.EndPlayReason;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.wire.BunchKind;
import dev.replication.internal.wire.BunchReader;
import dev.replication.internal.wire.CloseReason;
import dev.replication.internal.wire.StaleBunchException;
import dev.replication.internal.wire.View;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's replicas, by slot. It applies decoded bunches and ends replicas. */
public final class ReplicaTable {
  /** What the table needs from the client around it. */
  public interface Host {
    /** Returns a level's object, having bound the level, or null if that level is gone. */
    @Nullable ObjectState levelMember(int loadId, long firstGuid, int index);
  }

  private final World world;
  private final Mirrors mirrors;
  private final Host host;
  private final Consumer<String> lacksController;
  private final ComponentBinder components;
  private final BunchReader reader;
  private final Int2ObjectOpenHashMap<Replica> bySlot = new Int2ObjectOpenHashMap<>();
  private final LongOpenHashSet guids = new LongOpenHashSet();
  private final Long2LongOpenHashMap closedAtBySlot = new Long2LongOpenHashMap();
  private ReceivedState.@Nullable Observer observer;
  private long latestMicros;

  /** Makes an empty table. The last hears the name of a class without which there is no player. */
  public ReplicaTable(World world, Mirrors mirrors, Host host, Consumer<String> lacksController) {
    this.lacksController = lacksController;
    this.world = world;
    this.mirrors = mirrors;
    this.host = host;
    components = new ComponentBinder(world, mirrors);
    reader = new BunchReader(world);
  }

  /** Names who hears of each newest state. */
  public void setObserver(ReceivedState.Observer observer) {
    this.observer = observer;
  }

  /** Returns the live actor in a slot, or null. */
  public @Nullable ActorState actorAt(int slot) {
    Replica replica = bySlot.get(slot);
    return replica == null ? null : replica.liveActor();
  }

  /** Returns whether something from {@code tick} concerns an incarnation that is over. */
  boolean wasClosedSince(int slot, long tick) {
    return closedAtBySlot.get(slot) >= tick;
  }

  boolean hasStateOf(int slot, long tick) {
    Replica replica = bySlot.get(slot);
    return replica != null && replica.history.newestTick() >= tick;
  }

  /**
   * Decodes a bunch, and changes nothing.
   *
   * @throws StaleBunchException if it builds on something that is gone
   */
  Bunch read(BitReader in, BunchKind kind, int slot, long tick, long micros, long age) {
    if (wasClosedSince(slot, tick)) {
      throw new StaleBunchException();
    }
    Replica replica = bySlot.get(slot);
    Bunch bunch =
        reader.read(in, kind, replica == null ? null : replica.history, tick, micros, age);
    if (replica == null && guids.contains(bunch.actor.guid())) {
      throw new StaleBunchException();
    }
    return bunch;
  }

  /** Decodes and keeps a bunch of a lane, unless its slot has a newer state or has closed since. */
  void commitReliable(BitReader in, boolean isSpawn, int slot, long tick) {
    if (tick <= 0) {
      throw new MalformedDataException("a bunch's tick is impossible");
    }
    if (wasClosedSince(slot, tick) || hasStateOf(slot, tick)) {
      return;
    }
    try {
      commit(
          slot, read(in, isSpawn ? BunchKind.SPAWN : BunchKind.WHOLE, slot, tick, latestMicros, 0));
    } catch (StaleBunchException stale) {
      throw new MalformedDataException("a reliable bunch builds on a state that this client lacks");
    }
  }

  /** Notes a payload's time. A bunch of a lane has none, and is kept as if it had the latest. */
  void timeIsAtLeast(long micros) {
    latestMicros = Math.max(latestMicros, micros);
  }

  /** Keeps a bunch as a baseline, and passes it on to the game's objects if it is the newest. */
  void commit(int slot, Bunch bunch) {
    boolean first = bunch.actor.newestTick() == 0;
    Replica replica = first ? open(slot, bunch) : bySlot.get(slot);
    ActorMirror mirror = replica.mirror;
    if (!bunch.actor.commit(bunch) || mirror == null) {
      return;
    }
    if (!mirror.actor.isEnded()) {
      receive(mirror, bunch, first);
      components.apply(replica, mirror.actor, bunch);
    }
    if (observer != null) {
      observer.updated(mirror.actor, bunch.tick, first);
    }
  }

  /** Removes a component that has had its last call. */
  void endComponent(int slot, long guidAfterActor) {
    Replica replica = bySlot.get(slot);
    if (replica != null) {
      long guid = replica.history.guid() + guidAfterActor;
      replica.history.forgetComponent(guid);
      replica.initialized.remove(guid);
      replica.components.remove(guid);
      if (world.objects().find(guid) instanceof ComponentState component
          && component.root() == replica.liveActor()) {
        mirrors.removeLater(component);
      }
    }
  }

  void close(int slot, long tick, CloseReason reason) {
    closedAtBySlot.put(slot, tick);
    ActorState actor = actorAt(slot);
    Replica replica = bySlot.remove(slot);
    if (replica != null) {
      guids.remove(replica.history.guid());
    }
    if (actor == null) {
      return;
    }
    switch (reason) {
      case DESTROYED -> Lifecycle.end(actor, EndPlayReason.DESTROYED);
      case LEVEL_UNLOADED -> Lifecycle.end(actor, EndPlayReason.LEVEL_UNLOADED);
      case TORN_OFF -> mirrors.tearOff(actor);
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

  private Replica open(int slot, Bunch bunch) {
    Replica replica = new Replica(bunch.actor);
    long guid = bunch.actor.guid();
    if (!guids.add(guid)) {
      throw new MalformedDataException("one actor is in two slots");
    }
    bySlot.put(slot, replica);
    RepLayout layout = bunch.actor.layout().own();
    if (layout == null) {
      ClassMatch lacking = Objects.requireNonNull(bunch.actor.layout().match());
      if (lacking.base() == Schema.Base.PLAYER_CONTROLLER
          && Objects.requireNonNull(bunch.view).owned()) {
        lacksController.accept(lacking.name());
      }
      return replica;
    }
    Bunch.Placement placement = bunch.placement;
    ObjectState object =
        placement == null
            ? claimOrMake(bunch, layout)
            : host.levelMember(placement.loadId(), guid - placement.index(), placement.index());
    if (object instanceof ActorState actor && actor.layout() == layout && !actor.isEnded()) {
      mirrors.bind(actor, guid);
      replica.mirror = (ActorMirror) mirrors.of(actor);
    }
    return replica;
  }

  private @Nullable ActorState claimOrMake(Bunch bunch, RepLayout layout) {
    Relations.Origin origin = bunch.relations == null ? null : bunch.relations.origin();
    ActorState ahead = origin == null || observer == null ? null : observer.claim(origin, layout);
    if (ahead == null) {
      return mirrors.makeActor(layout);
    }
    mirrors.prepare(ahead);
    return ahead;
  }

  private void receive(ActorMirror mirror, Bunch bunch, boolean first) {
    if (first) {
      mirror.receive(bunch.actor.layout(), bunch.initial);
    }

    mirror.receive(bunch.actor.layout(), bunch.changes);
    if (bunch.view != null) {
      mirror.receive(bunch.view);
    }
    if (bunch.relations != null) {
      mirror.receive(bunch.relations);
    }
    mirrors.touch(mirror);
  }
}
