package dev.replication.internal.world;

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
  private static final double THROTTLED_HERTZ = 10;

  private final Movement movement = new Movement();
  private NetSettings settings;
  @Nullable Links links;
  @Nullable Level level;

  private Holders holders = Holders.NONE;

  /** Null after a change, until it is next needed. */
  private @Nullable List<ComponentState> allComponents = List.of();

  private boolean hasComponentHooks;
  private NetRole role = NetRole.AUTHORITY;
  private boolean locallyOwned;
  private short flags;
  int index = -1;
  @Nullable ActorState previousInWorld;
  @Nullable ActorState nextInWorld;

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
  public void addHolder(Connection connection, int slot) {
    if (holders == Holders.NONE) {
      holders = new Holders();
    }
    holders.add(connection, slot);
  }

  /** Notes that a connection no longer holds this actor. */
  public void removeHolder(Connection connection) {
    holders.remove(connection);
    if (holders.count() == 0) {
      holders = Holders.NONE;
    }
  }

  /** Returns the spawned components at every depth, parents first. The list never changes. */
  public List<ComponentState> allComponents() {
    if (allComponents == null) {
      allComponents = Components.listAll(this);
      hasComponentHooks =
          allComponents.stream().anyMatch(part -> part.overrides(Hook.PRE_REPLICATION));
    }
    return allComponents;
  }

  /** Returns whether any of them overrides {@code preReplication}. */
  public boolean hasComponentHooks() {
    if (allComponents == null) {
      allComponents();
    }
    return hasComponentHooks;
  }

  /** Returns whether this is a {@link PlayerController}. */
  public boolean isController() {
    return object() instanceof PlayerController;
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
    boolean wasProxy = isProxy();
    this.role = role;
    this.locallyOwned = locallyOwned;
    if (wasProxy != isProxy()) {
      Ownership.chainChanged(this);
    }
  }

  /** Returns the role on the other end. */
  public NetRole remoteRole() {
    if (isProxy()) {
      return NetRole.AUTHORITY;
    }
    if (!replicates || has(ActorFlag.TORN_OFF)) {
      return NetRole.NONE;
    }
    return isAutonomousAtOwner() && (isController() || owningConnection() != null)
        ? NetRole.AUTONOMOUS_PROXY
        : NetRole.SIMULATED_PROXY;
  }

  /** Returns whether the owning connection's replica is an autonomous proxy. */
  public boolean isAutonomousAtOwner() {
    return isController()
        || linked(Link.POSSESSION) != null
        || has(ActorFlag.AUTONOMOUS_PROXY)
        || has(ActorFlag.PILOTED);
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

  /** Returns the end of the chain of owners, which stops at a controller or a replica. */
  public ActorState topOwner() {
    return links == null ? this : links.top != null ? links.top : Ownership.findTop(this);
  }

  /** Returns the controller that tops the owner chain, which may be this actor, or null. */
  public @Nullable ActorState owningController() {
    ActorState top = topOwner();
    return top.isController() ? top : null;
  }

  /** Returns the connection that owns this actor, or null. */
  public @Nullable Connection owningConnection() {
    ActorState controller = links == null ? null : owningController();
    return controller == null || controller.links == null ? null : controller.links.connection;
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
    if (movement.setLocation(x, y, z)) {
      listener().moved(index, movement);
      movementChanged();
      if (links != null) {
        Bases.moved(this, true);
      }
    }
  }

  /** Sets location and rotation, and leaves its ride and its riders to the caller. */
  void setPoseAlone(Pose pose) {
    Vec3 at = pose.location();
    Rotator angles = pose.rotation();
    Movement.requireFinite(this, "location", at.x(), at.y(), at.z());
    if (movement.setLocation(at.x(), at.y(), at.z())) {
      listener().moved(index, movement);
      movementChanged();
    }
    if (movement.setRotation(angles.yaw(), angles.pitch(), angles.roll())) {
      movementChanged();
    }
  }

  /** Writes the nine words of movement as they travel, which may be relative to the base. */
  public void quantizeMovement(MovementPrecision precision, long[] words) {
    movement.quantize(precision, words);
    Ride ride = ride();
    if (ride != null && (ride.sent != null || isProxy())) {
      ride.relative.quantize(precision, words);
    }
  }

  /** Returns the actor that carries this one, or null. */
  public @Nullable ActorState base() {
    Ride ride = ride();
    return ride == null ? null : ride.base;
  }

  /** Returns the base that its movement is relative to as it travels, or null. */
  public Relations.@Nullable Base sentBase() {
    Ride ride = ride();
    return ride == null ? null : ride.sent;
  }

  @Nullable Ride ride() {
    return links == null ? null : links.ride;
  }

  /** Has the movement sampled together with the relations that say what it is relative to. */
  void frameChanged() {
    conditionsChanged();
    movementChanged();
  }

  /** Notes the step that spawns this actor. */
  public void setOrigin(Relations.Origin origin) {
    links().origin = origin;
  }

  /** Returns whether it updates so rarely that a client must be told. */
  public boolean isThrottled() {
    return settings.frequency() < THROTTLED_HERTZ;
  }

  /** Sets the update frequency. */
  public void setFrequency(double hertz) {
    boolean wasThrottled = isThrottled();
    editSettings().setFrequency(hertz);
    if (isThrottled() != wasThrottled) {
      touch(Touch.RELATIONS);
    }
    scheduleChanged();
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
    if (movement.setRotation(rotation.yaw(), rotation.pitch(), rotation.roll())) {
      movementChanged();
      if (links != null) {
        Bases.moved(this, false);
      }
    }
  }

  /** Sets the velocity. */
  public void setVelocity(Vec3 velocity) {
    Movement.requireFinite(this, "velocity", velocity.x(), velocity.y(), velocity.z());
    if (movement.setVelocity(velocity.x(), velocity.y(), velocity.z())) {
      movementChanged();
    }
  }

  /** Says who gets movement after the spawn. */
  public void setMovementCondition(RepCondition condition) {
    if (settings.movementCondition != Objects.requireNonNull(condition, "condition")) {
      editSettings().movementCondition = condition;
      fieldConditionsChanged();
    }
  }

  /** Returns who gets movement after the spawn, which is nobody if it does not replicate. */
  public RepCondition movementConditionInForce() {
    return has(ActorFlag.MOVEMENT_WITHHELD) ? RepCondition.NEVER : settings.movementCondition;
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
      flipped(flag);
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

    listener().scheduleChanged(this);
  }

  void dirty() {
    set(ActorFlag.UNFLUSHED, false);
    listener().dirty(this);
  }

  @Override
  void relevancyChanged() {
    listener().relevancyChanged(this);
  }

  /** Compares at once, so that a newly permitted connection never gets an older, secret value. */
  void conditionsChanged() {
    touch(Touch.RELATIONS);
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

  void rosterChanged() {
    allComponents = null;
    touch(Touch.ROSTER);
  }

  private void movementChanged() {
    if (!isTouched(Touch.MOVEMENT) || has(ActorFlag.UNFLUSHED)) {
      touch(Touch.MOVEMENT);
      set(ActorFlag.UNFLUSHED, false);
      listener().movementChanged(this);
    }
  }

  private void flipped(ActorFlag flag) {
    switch (flag) {
      case ALWAYS_RELEVANT, ONLY_RELEVANT_TO_OWNER, USES_OWNER_RELEVANCY, HIDDEN, UNFLUSHED ->
          relevancyChanged();
      case AUTONOMOUS_PROXY, PILOTED, SIMULATES_PHYSICS -> conditionsChanged();
      case MOVEMENT_WITHHELD -> fieldConditionsChanged();
      case KEPT_ON_LOGOUT, HAS_LOGGED_IN, TORN_OFF -> {}
    }
  }

  /** Returns the world's listener, or a deaf one before the spawn and after the last flush. */
  private WorldListener listener() {
    World world = world();
    return world == null || index < 0 ? WorldListener.NOBODY : world.listener();
  }
}
