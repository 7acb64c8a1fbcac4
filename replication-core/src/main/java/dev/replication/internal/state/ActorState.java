package dev.replication.internal.state;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.RepCondition;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the library keeps for one actor. A plain object of a level has one too: it is scheduled as
 * an always relevant actor that never moves.
 */
public final class ActorState extends ObjectState {
  private final Movement movement = new Movement();
  private NetSettings settings;
  private @Nullable Links links;
  private @Nullable Level level;
  @Nullable ActorShadow shadow;
  private Holders holders = Holders.NONE;
  private List<ComponentState> allComponents = List.of();
  private NetRole role = NetRole.AUTHORITY;
  private boolean locallyOwned;
  private short flags;
  private int index = -1;
  @Nullable ActorState previousInWorld;
  @Nullable ActorState nextInWorld;

  /** Whether it is listed in {@link Courses}, and has kept to its line there. */
  boolean onCourse;

  // What the next compare must look at besides the fields.
  boolean locationTouched;
  boolean orientationTouched;
  boolean conditionsTouched;
  boolean rosterTouched;

  ActorState(NetObject object) {
    super(object);
    boolean player = object instanceof Pawn || object instanceof PlayerController;
    settings = player ? NetSettings.PLAYER_DEFAULTS : NetSettings.ACTOR_DEFAULTS;
    if (!(object instanceof Actor)) {
      flags = (short) (1 << ActorFlag.ALWAYS_RELEVANT.ordinal());
    }
  }

  /** Returns the state behind an actor. */
  public static ActorState of(Actor actor) {
    return (ActorState) behind(actor);
  }

  /** Returns the state behind an actor, or null for null. */
  public static @Nullable ActorState ofNullable(@Nullable Actor actor) {
    return actor == null ? null : of(actor);
  }

  /** Returns the actor in front of a state, or null if there is none. */
  public static @Nullable Actor actorOf(@Nullable ActorState state) {
    return state != null && state.object() instanceof Actor actor ? actor : null;
  }

  @Override
  public ActorState root() {
    return this;
  }

  @Override
  public @Nullable ActorShadow shadow() {
    if (onCourse) {
      requireWorld().courses().catchUp(this, Objects.requireNonNull(shadow));
    }
    return shadow;
  }

  /** Returns a small number that no other actor has, for the stages' flat arrays. */
  public int index() {
    return index;
  }

  /** Returns the level, or null for a spawned actor. */
  public @Nullable Level level() {
    return level;
  }

  /** Returns the connections that hold this actor. */
  public Holders holders() {
    return holders;
  }

  /** Notes that a connection holds this actor in a slot. */
  public void addHolder(Audience audience, int slot) {
    if (isListed() && Objects.requireNonNull(shadow).history == null) {
      leaveCourse(); // Only a compare starts the history that predictions need.
    }
    if (holders == Holders.NONE) {
      holders = new Holders();
    }
    holders.add(audience, slot);
    audience.moving().set(slot, isListed());
  }

  /** Notes that a connection no longer holds this actor. */
  public void removeHolder(Audience audience) {
    holders.remove(audience);
    if (holders.count() == 0) {
      holders = Holders.NONE;
    }
  }

  /** Returns the spawned components at every depth, parents first. The list never changes. */
  public List<ComponentState> allComponents() {
    return allComponents;
  }

  /** Returns whether this is a {@link PlayerController}. */
  public boolean isController() {
    return object() instanceof PlayerController;
  }

  /** Returns whether changes can only be found by comparing regularly. */
  public boolean needsPolling() {
    return ShadowStates.needsPolling(this)
        || allComponents.stream().anyMatch(ShadowStates::needsPolling);
  }

  /** Returns the role on this end. */
  public NetRole role() {
    return role;
  }

  /** Returns whether this is a client's replica. */
  public boolean isProxy() {
    return role != NetRole.AUTHORITY;
  }

  /** Returns whether this is a replica on the client that owns it. */
  public boolean isLocallyOwned() {
    return locallyOwned;
  }

  /** Sets what a client's actor is. */
  public void setRole(NetRole role, boolean locallyOwned) {
    this.role = role;
    this.locallyOwned = locallyOwned;
  }

  /** Returns the role on the other end. */
  public NetRole remoteRole() {
    if (isProxy()) {
      return NetRole.AUTHORITY;
    }
    if (!replicates || has(ActorFlag.TORN_OFF)) {
      return NetRole.NONE;
    }
    return isAutonomousAtOwner() && (isController() || owningAudience() != null)
        ? NetRole.AUTONOMOUS_PROXY
        : NetRole.SIMULATED_PROXY;
  }

  /** Returns whether the owning connection's replica is an autonomous proxy. */
  public boolean isAutonomousAtOwner() {
    return isController() || linked(Link.POSSESSION) != null || has(ActorFlag.AUTONOMOUS_PROXY);
  }

  /**
   * Returns the actor at the end of a link, or null if there is none or it has ended. Actors that
   * end in one tick still see each other, so that their last RPCs find their owner.
   */
  public @Nullable ActorState linked(Link link) {
    ActorState target = rawLink(link);
    return target == null || (target.ended && !ended) ? null : target;
  }

  /** Returns the actors that have any link to this one, spawned or not. */
  public Set<ActorState> dependents() {
    return links == null || links.dependents == null ? Set.of() : links.dependents;
  }

  /** Returns the controller that tops the owner chain, which may be this actor, or null. */
  public @Nullable ActorState owningController() {
    ActorState above = this;
    while (above != null && !above.isController() && !above.isProxy()) {
      above = above.linked(Link.OWNER);
    }
    return above != null && above.isController() ? above : null;
  }

  /** Returns the connection that owns this actor, or null. */
  public @Nullable Audience owningAudience() {
    ActorState controller = links == null ? null : owningController();
    return controller == null || controller.links == null ? null : controller.links.audience;
  }

  /** Returns what a controller looks from: its chosen target, else its pawn, else itself. */
  public ActorState viewTarget() {
    ActorState chosen = linked(Link.VIEW_TARGET);
    ActorState target = chosen != null ? chosen : linked(Link.POSSESSION);
    return target != null ? target : this;
  }

  /** Returns location, rotation and velocity. */
  public Movement movement() {
    return movement;
  }

  /** Sets the location. */
  public void setLocation(double x, double y, double z) {
    Movement.requireFinite(this, "location", x, y, z);
    if (x != movement.x() || y != movement.y() || z != movement.z()) {
      movement.setLocation(x, y, z);
      reportMove();
    }
  }

  /** Returns how often the server has teleported this actor; the count may wrap. */
  public int teleports() {
    return settings.teleports;
  }

  /** Marks the latest move as a jump. */
  public void teleported() {
    if (!isProxy()) {
      editSettings().teleports++;
      conditionsChanged();
    }
  }

  /** Sets the rotation. */
  public void setRotation(Rotator rotation) {
    Movement.requireFinite(this, "rotation", rotation.yaw(), rotation.pitch(), rotation.roll());
    if (!rotation.equals(movement.rotation)) {
      movement.rotation = rotation;
      orientationChanged();
    }
  }

  /** Sets the velocity. */
  public void setVelocity(Vec3 velocity) {
    Movement.requireFinite(this, "velocity", velocity.x(), velocity.y(), velocity.z());
    if (!velocity.equals(movement.velocity)) {
      movement.velocity = velocity;
      orientationChanged();
    }
  }

  /** Says who gets movement after the spawn. */
  public void setMovementCondition(RepCondition condition) {
    if (settings.movementCondition != Objects.requireNonNull(condition, "condition")) {
      editSettings().movementCondition = condition;
      redo(ActorFlag.Effect.FIELD_CONDITIONS);
    }
  }

  /** Returns the settings, for reading. */
  public NetSettings settings() {
    return settings;
  }

  /** Returns the settings, for writing. */
  public NetSettings editSettings() {
    settings = settings.unshared();
    return settings;
  }

  /** Returns whether a switch is on. */
  public boolean has(ActorFlag flag) {
    return (flags & (1 << flag.ordinal())) != 0;
  }

  /** Sets a switch. */
  public void set(ActorFlag flag, boolean on) {
    if (has(flag) != on) {
      flags = (short) (flags ^ (1 << flag.ordinal()));
      redo(flag.effect);
    }
  }

  /** Turns replication on or off. */
  public void setReplicates(boolean on) {
    if (replicates != on) {
      Lifecycle.checkReplicates(this, on);
      replicates = on;
      scheduleChanged();
      relevancyChanged();
      dueNow();
    }
  }

  /** Returns the cull distance in force. */
  public double cullDistance() {
    if (!Double.isNaN(settings.cullDistance)) {
      return settings.cullDistance;
    }
    World world = world();
    return world == null ? World.DEFAULT_CULL_DISTANCE : world.defaultCullDistance();
  }

  /** Sets the cull distance. */
  public void setCullDistance(double distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException(
          className() + ".cullDistance must be zero or more, but is " + distance + ".");
    }
    if (distance != settings.cullDistance) {
      editSettings().cullDistance = distance;
      relevancyChanged();
    }
  }

  /** Puts this actor to sleep or wakes it. */
  public void setDormancy(NetDormancy dormancy) {
    boolean refused = settings.dormancy == NetDormancy.NEVER && dormancy != NetDormancy.AWAKE;
    if (Objects.requireNonNull(dormancy, "dormancy") != settings.dormancy && !refused) {
      editSettings().dormancy = dormancy;
      scheduleChanged();
      dueNow();
    }
  }

  /** Has a dormant actor compared once. */
  public void flushDormancy() {
    if (!settings.isAwake()) {
      dueNow();
    }
  }

  /** Has the next flush compare this actor. */
  public void dueNow() {
    set(ActorFlag.UNFLUSHED, false);
    listener().dueNow(this);
  }

  /** Notes that frequency, dormancy or the need for polling has changed. */
  public void scheduleChanged() {
    leaveCourse();
    listener().scheduleChanged(this);
  }

  @Override
  void groupChanged() {
    relevancyChanged();
  }

  void reportMove() {
    locationTouched = true;
    listener().moved(index, movement);
    dirty();
  }

  /** Returns its row in {@link Courses}, or {@link Places#NONE}. */
  int courseRow() {
    return movement.row;
  }

  boolean isListed() {
    return movement.row != Places.NONE;
  }

  void leaveCourse() {
    if (isListed()) {
      requireWorld().courses().remove(this);
    }
  }

  void dirty() {
    set(ActorFlag.UNFLUSHED, false);
    listener().dirty(this);
  }

  void relevancyChanged() {
    listener().relevancyChanged(this);
  }

  /** Compares at once, so that a newly permitted connection never gets an older, secret value. */
  void conditionsChanged() {
    conditionsTouched = true;
    dueNow();
  }

  void requireAuthority(String action) {
    if (isProxy()) {
      throw new IllegalStateException(
          className()
              + "."
              + action
              + "() was called on a replica, and only the server may do"
              + " that. Ask it with a @ServerRpc, or check hasAuthority() first.");
    }
  }

  @Nullable ActorState rawLink(Link link) {
    return links == null ? null : links.targets[link.ordinal()];
  }

  Links links() {
    if (links == null) {
      links = new Links();
    }
    return links;
  }

  void dropLinks() {
    links = null;
  }

  void setIndex(int index) {
    this.index = index;
  }

  void setLevel(Level level) {
    this.level = level;
  }

  void setAllComponents(List<ComponentState> components) {
    allComponents = List.copyOf(components);
    rosterTouched = true;
  }

  private void orientationChanged() {
    orientationTouched = true;
    dirty();
  }

  private void redo(ActorFlag.Effect effect) {
    switch (effect) {
      case NONE -> {}
      case RELEVANCY -> relevancyChanged();
      case CONDITIONS -> conditionsChanged();
      case FIELD_CONDITIONS -> {
        fieldConditionsChanged = true;
        dueNow();
      }
    }
  }

  /** Returns the world's listener, or a deaf one before the spawn and after the last flush. */
  private WorldListener listener() {
    World world = world();
    return world == null || index < 0 ? Lifecycle.NOBODY : world.listener();
  }
}
