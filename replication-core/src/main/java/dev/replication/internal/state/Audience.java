package dev.replication.internal.state;

import dev.replication.NetConnection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A connection as the world sees it: its players, what it may see and what it is owed. */
public final class Audience {
  private final World world;
  private final @Nullable NetConnection connection;
  private final boolean replay;
  private final List<ActorState> players = new ArrayList<>(1);
  private final Set<String> groups = new HashSet<>();
  private final IdentityHashMap<Level, Integer> loadIds = new IdentityHashMap<>();
  private final SlotSet pending = new SlotSet();
  private final SlotSet moving = new SlotSet();
  private @Nullable Holdings holdings;

  /** Makes one with no players yet. */
  public Audience(World world, @Nullable NetConnection connection, boolean replay) {
    this.world = world;
    this.connection = connection;
    this.replay = replay;
  }

  /** Returns the public handle. A recording has none. */
  public NetConnection connection() {
    return Objects.requireNonNull(connection);
  }

  /** Returns whether this is a recording. */
  public boolean isReplay() {
    return replay;
  }

  /** Returns the controllers, in the order of joining. */
  public List<ActorState> players() {
    return players;
  }

  /** Makes a controller one of this connection's players. */
  public void addPlayer(ActorState controller) {
    players.add(controller);
    controller.set(ActorFlag.HAS_LOGGED_IN, true);
    Ownership.assign(controller, this);
    viewChanged();
  }

  /** Undoes {@link #addPlayer}. */
  public void removePlayer(ActorState controller) {
    if (players.remove(controller)) {
      Ownership.assign(controller, null);
      viewChanged();
    }
  }

  /** Returns whether this connection has joined a group. */
  public boolean isInGroup(String group) {
    return groups.contains(group);
  }

  /** Joins or leaves a group, and returns whether that changed anything. */
  public boolean setInGroup(String group, boolean member) {
    boolean changed = member ? groups.add(group) : groups.remove(group);
    if (changed) {
      viewChanged();
    }
    return changed;
  }

  /** Returns whether the client has this level loaded. */
  public boolean hasLoaded(Level level) {
    return loadIds.containsKey(level);
  }

  /** Returns the number that the client gave to its load of this level. */
  public int loadId(Level level) {
    return Objects.requireNonNull(loadIds.get(level));
  }

  /** Notes that the client has loaded a level. */
  public void addLevel(Level level, int loadId) {
    loadIds.put(level, loadId);
    viewChanged();
  }

  /** Notes that the client no longer has a level. */
  public void removeLevel(Level level) {
    if (loadIds.remove(level) != null) {
      viewChanged();
    }
  }

  /** Returns the slots whose actors have something to send. */
  public SlotSet pending() {
    return pending;
  }

  /** Returns the slots whose actors are in {@link Courses}, and so have news in every flush. */
  public SlotSet moving() {
    return moving;
  }

  /** Returns the actors that this connection holds. */
  public Holdings holdings() {
    return Objects.requireNonNull(holdings);
  }

  /** Names the keeper of this connection's actors. */
  public void setHoldings(Holdings holdings) {
    this.holdings = holdings;
  }

  void viewChanged() {
    world.listener().viewChanged(this);
  }
}
