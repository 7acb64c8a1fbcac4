package dev.replication.internal.world;

import dev.replication.NetConnection;
import dev.replication.NetViewer;
import dev.replication.RepCondition;
import dev.replication.internal.support.SlotSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection, or a recording, as the world sees it: its players, what it may see, and
 * the actors that it holds, each in a numbered slot. A subclass gets those actors to their
 * destination.
 */
public abstract class Connection {
  private final World world;
  private final List<ActorState> players = new ArrayList<>(1);
  private final Set<String> groups = new HashSet<>();
  private final IdentityHashMap<Level, Integer> loadIds = new IdentityHashMap<>();
  private final SlotSet pending = new SlotSet();
  private List<? extends NetViewer> viewers = List.of();

  /** Makes one with no players yet. */
  protected Connection(World world) {
    this.world = world;
  }

  /** Returns the world. */
  public final World world() {
    return world;
  }

  /** Returns the controllers, in the order of joining. */
  public final List<ActorState> players() {
    return players;
  }

  /** Makes a controller one of this connection's players. */
  public final void addPlayer(ActorState controller) {
    players.add(controller);
    controller.set(ActorFlag.HAS_LOGGED_IN, true);
    assign(controller, this);
  }

  /** Undoes {@link #addPlayer}. */
  public final void removePlayer(ActorState controller) {
    if (players.remove(controller)) {
      assign(controller, null);
    }
  }

  /** Returns the players' points of view as of the last flush. */
  public final List<? extends NetViewer> viewers() {
    return viewers;
  }

  /** Names them. */
  public final void setViewers(List<? extends NetViewer> viewers) {
    this.viewers = viewers;
  }

  /** Returns whether this connection has joined a group. */
  public final boolean isInGroup(String group) {
    return groups.contains(group);
  }

  /** Joins or leaves a group, and returns whether that changed anything. */
  public final boolean setInGroup(String group, boolean member) {
    boolean changed = member ? groups.add(group) : groups.remove(group);
    if (changed) {
      viewChanged();
    }
    return changed;
  }

  /** Returns whether the client has this level loaded. */
  public final boolean hasLoaded(Level level) {
    return loadIds.containsKey(level);
  }

  /** Returns the number that the client gave to its load of this level. */
  public final int loadId(Level level) {
    return Objects.requireNonNull(loadIds.get(level));
  }

  /** Notes that the client has loaded a level. */
  public final void addLevel(Level level, int loadId) {
    loadIds.put(level, loadId);
    viewChanged();
  }

  /** Notes that the client no longer has a level. */
  public final void removeLevel(Level level) {
    if (loadIds.remove(level) != null) {
      viewChanged();
    }
  }

  /** Returns the slots whose actors have something to send. */
  public final SlotSet pending() {
    return pending;
  }

  /** Returns what the game knows this connection as. A recording has no players, and so none. */
  public abstract NetConnection handle();

  /** Returns whether this is a recording. */
  public abstract boolean isReplay();

  /** Returns one more than the highest slot in use. */
  public abstract int slotLimit();

  /** Returns the actor in a slot, or null if the slot is free. */
  public abstract @Nullable ActorState actorAt(int slot);

  /** Starts sending an actor that is not held yet, and returns its slot. */
  public abstract int open(ActorState actor);

  /** Ends a replica at once. The actor may have become a secret, so nothing more of it is sent. */
  public abstract void close(int slot);

  /** Closes the slot of an actor that was destroyed or torn off while it was still relevant. */
  public abstract void depart(int slot);

  /** Returns the tick at which the slot was last sent or found to lack nothing, or 0 for never. */
  public abstract long lastServedTick(int slot);

  /** Looks again at which conditions hold for a slot, and makes it pending if they changed. */
  public abstract void refreshConditions(int slot);

  /** Takes a call on the actor in a slot, or on one of its components. */
  public abstract void call(int slot, OutgoingCall call);

  /** Sends the answer to one of this connection's calls, whether or not it holds the actor. */
  public void answer(OutgoingCall answer) {}

  /**
   * Hears, after this flush's calls, that the actor in a slot has lost components that had some.
   */
  public void componentsLeft(int slot) {}

  /** Offers the value that a field had until this tick, in case a delta is to build on it. */
  public void offer(int slot, ValueVersion version, RepCondition condition) {}

  /** Returns whether a call waits for the state of the actor in a slot. */
  public boolean isAwaited(int slot) {
    return false;
  }

  private void assign(ActorState controller, @Nullable Connection connection) {
    controller.links().connection = connection;
    Ownership.chainChanged(controller);
    viewChanged();
  }

  final void viewChanged() {
    world.listener().viewChanged(this);
  }
}
