package dev.replication;

import dev.replication.internal.interest.ViewPriority;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Bases;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Ownership;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A thing in the world that the server spawns and clients get replicas of.
 *
 * <p>Settings for relevancy and scheduling matter on the server and do not travel. Movement, owner,
 * instigator, attach parent, base and {@code simulatesPhysics} do travel.
 */
public abstract class Actor extends NetObject {

  /** Makes an actor that is not yet spawned. */
  protected Actor() {}

  final ActorState actorState() {
    return (ActorState) netState();
  }

  /** Returns what this actor is on this end. */
  public final NetRole netRole() {
    return actorState().role();
  }

  /** Returns what it is on the other end; on the server, at its owner's client. */
  public final NetRole remoteNetRole() {
    return actorState().remoteRole();
  }

  /** Returns whether this is the original, whose writes count. */
  public final boolean hasAuthority() {
    return netRole() == NetRole.AUTHORITY;
  }

  /** Returns whether this is a replica on the client that owns it. False on the server. */
  public final boolean isLocallyOwned() {
    return actorState().isLocallyOwned();
  }

  /** Returns the owner, or null if there is none or this client lacks it. */
  public final @Nullable Actor owner() {
    return ActorState.actorOf(actorState().linked(Link.OWNER));
  }

  /**
   * Sets the owner. The controller at the top of the chain of owners gives the actor its
   * connection.
   *
   * @throws IllegalArgumentException if that would make a cycle
   */
  public final void setOwner(@Nullable Actor owner) {
    Ownership.setOwner(actorState(), ActorState.ofNullable(owner));
  }

  /** Returns the actor that caused this one, or null. */
  public final @Nullable Actor instigator() {
    return ActorState.actorOf(actorState().linked(Link.INSTIGATOR));
  }

  /** Names the cause, such as a projectile's shooter, for whom this actor is always relevant. */
  public final void setInstigator(@Nullable Actor instigator) {
    Ownership.link(actorState(), Link.INSTIGATOR, ActorState.ofNullable(instigator));
  }

  /** Returns the actor that this one is attached to, or null. */
  public final @Nullable Actor attachParent() {
    return ActorState.actorOf(actorState().linked(Link.ATTACH_PARENT));
  }

  /**
   * Makes this actor relevant wherever {@code parent} is. Attaching moves nothing, but while the
   * game moves the two together, {@link Interpolation} draws them together. To have an actor
   * carried, use {@link #setNetBase}.
   *
   * @throws IllegalArgumentException if that would make a cycle
   */
  public final void setAttachParent(@Nullable Actor parent) {
    Ownership.link(actorState(), Link.ATTACH_PARENT, ActorState.ofNullable(parent));
  }

  /** Returns the actor that carries this one, or null if there is none or this client lacks it. */
  public final @Nullable Actor netBase() {
    return ActorState.actorOf(actorState().base());
  }

  /**
   * Stands this actor on another, or with null takes it off, and leaves it where it is. From then
   * on it moves and turns with {@code base}, and is sent, predicted, drawn and rewound relative to
   * it. {@link #location()} and {@link #rotation()} stay in world space, and setting them moves it
   * on the base. The velocity is not changed. When the base ends, the actor stays behind.
   *
   * @throws IllegalArgumentException if that would make a cycle, or be over 32 bases deep
   */
  public final void setNetBase(@Nullable Actor base) {
    Bases.setBase(actorState(), ActorState.ofNullable(base));
  }

  /** Returns the player who steers this actor, or null. A client sees only its own players. */
  public final @Nullable PlayerController netPilot() {
    ActorState state = actorState();
    boolean piloted =
        state.isProxy()
            ? netRole() == NetRole.AUTONOMOUS_PROXY && state.linked(Link.POSSESSION) == null
            : state.has(ActorFlag.PILOTED);
    return piloted && owner() instanceof PlayerController player ? player : null;
  }

  /**
   * Lends this actor, such as a vehicle, to a player, who keeps their pawn. The player owns it and
   * can give it inputs with a {@link Prediction}. Null, another owner or the player's logout ends
   * that. Null and the logout leave it unowned, and never destroy it or what it owns. Server only.
   *
   * @throws IllegalStateException if this is a pawn that a player possesses
   */
  public final void setNetPilot(@Nullable PlayerController player) {
    Ownership.setPilot(actorState(), ActorState.ofNullable(player));
  }

  /** Returns, on the server, the connection that owns this actor. Empty on clients. */
  public final Optional<NetConnection> owningConnection() {
    return Optional.ofNullable(actorState().owningConnection()).map(Connection::handle);
  }

  /** Returns whether {@link #setAutonomousProxy} is on. */
  public final boolean isAutonomousProxy() {
    return actorState().has(ActorFlag.AUTONOMOUS_PROXY);
  }

  /** Makes this actor an autonomous proxy at its owner, as a possessed pawn is. */
  public final void setAutonomousProxy(boolean on) {
    actorState().set(ActorFlag.AUTONOMOUS_PROXY, on);
  }

  /** Returns whether this actor outlives its owner's logout. */
  public final boolean isKeptOnLogout() {
    return actorState().has(ActorFlag.KEPT_ON_LOGOUT);
  }

  /** Keeps this actor, and what it owns, when its owner logs out. */
  public final void setKeptOnLogout(boolean on) {
    actorState().set(ActorFlag.KEPT_ON_LOGOUT, on);
  }

  /** Returns the location in world space. */
  public final Vec3 location() {
    return actorState().movement().location();
  }

  /** Sets the location, which must be finite. */
  public final void setLocation(double x, double y, double z) {
    actorState().setLocation(x, y, z);
  }

  /** Sets the location, which must be finite. */
  public final void setLocation(Vec3 location) {
    setLocation(location.x(), location.y(), location.z());
  }

  /**
   * Sets the location and marks the move as a jump, which {@link Interpolation} and {@link
   * LagCompensation} do not slide across. The actor is due in the next flush.
   */
  public final void netTeleport(Vec3 location) {
    setLocation(location);
    actorState().teleported();
  }

  /** Returns the rotation. */
  public final Rotator rotation() {
    return actorState().movement().rotation();
  }

  /**
   * Sets the rotation, which must be finite. Angles arrive in steps of the server's {@linkplain
   * NetServer.Builder#rotationPrecision precision}, and are not wrapped.
   */
  public final void setRotation(Rotator rotation) {
    actorState().setRotation(rotation);
  }

  /** Returns the velocity. */
  public final Vec3 velocity() {
    return actorState().movement().velocity();
  }

  /**
   * Sets the velocity, in units a second, which must be finite. It moves nothing, and arrives in
   * steps of the server's {@linkplain NetServer.Builder#velocityPrecision precision}.
   */
  public final void setVelocity(Vec3 velocity) {
    actorState().setVelocity(velocity);
  }

  /** Returns who gets movement after the spawn. Default {@code NONE}: everyone. */
  public final RepCondition movementCondition() {
    return actorState().settings().movementCondition();
  }

  /** Says who gets movement after the spawn. */
  public final void setMovementCondition(RepCondition condition) {
    actorState().setMovementCondition(condition);
  }

  /** Returns whether clients get this actor. Default true. */
  public final boolean replicates() {
    return actorState().replicates();
  }

  /** Turns replication on or off. When it goes off, replicas end as {@code IRRELEVANT}. */
  public final void setReplicates(boolean on) {
    actorState().setReplicates(on);
  }

  /** Returns whether movement travels after the spawn. Default true. */
  public final boolean replicatesMovement() {
    return !actorState().has(ActorFlag.MOVEMENT_WITHHELD);
  }

  /** Says whether movement travels after the spawn. It always comes with the spawn. */
  public final void setReplicatesMovement(boolean on) {
    actorState().set(ActorFlag.MOVEMENT_WITHHELD, !on);
  }

  /** Returns whether the {@code …_OR_PHYSICS} conditions hold for everyone. */
  public final boolean simulatesPhysics() {
    return actorState().has(ActorFlag.SIMULATES_PHYSICS);
  }

  /** Makes the {@code …_OR_PHYSICS} conditions hold for everyone. */
  public final void setSimulatesPhysics(boolean on) {
    actorState().set(ActorFlag.SIMULATES_PHYSICS, on);
  }

  /** Returns whether this actor is relevant at any distance. */
  public final boolean isAlwaysRelevant() {
    return actorState().has(ActorFlag.ALWAYS_RELEVANT);
  }

  /** Makes this actor relevant at any distance. Its level, group and veto still apply. */
  public final void setAlwaysRelevant(boolean on) {
    actorState().set(ActorFlag.ALWAYS_RELEVANT, on);
  }

  /** Returns whether only the owner gets this actor. */
  public final boolean isOnlyRelevantToOwner() {
    return actorState().has(ActorFlag.ONLY_RELEVANT_TO_OWNER);
  }

  /** Keeps this actor from everyone but its owner. */
  public final void setOnlyRelevantToOwner(boolean on) {
    actorState().set(ActorFlag.ONLY_RELEVANT_TO_OWNER, on);
  }

  /** Returns whether this actor is relevant wherever its owner is. */
  public final boolean usesOwnerRelevancy() {
    return actorState().has(ActorFlag.USES_OWNER_RELEVANCY);
  }

  /** Makes this actor relevant wherever its owner is, while it has one. */
  public final void setUsesOwnerRelevancy(boolean on) {
    actorState().set(ActorFlag.USES_OWNER_RELEVANCY, on);
  }

  /** Returns whether this actor is hidden. */
  public final boolean isNetHidden() {
    return actorState().has(ActorFlag.HIDDEN);
  }

  /** Takes this actor away from everyone but its owner, from the next flush on. */
  public final void setNetHidden(boolean on) {
    actorState().set(ActorFlag.HIDDEN, on);
  }

  /** Returns how far away this actor is still relevant. Default: the server's, 15,000. */
  public final double cullDistance() {
    return actorState().cullDistance();
  }

  /** Says how far away, in three dimensions and inclusive, this actor is still relevant. */
  public final void setCullDistance(double distance) {
    actorState().setCullDistance(distance);
  }

  /** Returns this actor's weight when not everything fits. Default 1; pawns and controllers 3. */
  public final double netPriority() {
    return actorState().settings().priority();
  }

  /** Sets the weight, above zero, that this actor has when not everything fits. */
  public final void setNetPriority(double priority) {
    actorState().editSettings().setPriority(priority);
  }

  /** Returns how often a second this actor is compared. Default: infinity, for every flush. */
  public final double netUpdateFrequency() {
    return actorState().settings().frequency();
  }

  /** Says how often a second this actor is compared, at most. */
  public final void setNetUpdateFrequency(double hertz) {
    actorState().setFrequency(hertz);
  }

  /** Returns the frequency that an unchanging actor slows to; its usual one unless set. */
  public final double minNetUpdateFrequency() {
    return actorState().settings().minFrequency();
  }

  /** Lets an actor that has not changed for 2 s slow to this frequency over the next 5 s. */
  public final void setMinNetUpdateFrequency(double hertz) {
    actorState().editSettings().setMinFrequency(hertz);
    actorState().scheduleChanged();
  }

  /** Returns whether this actor sleeps. Default {@code AWAKE}. */
  public final NetDormancy dormancy() {
    return actorState().settings().dormancy();
  }

  /**
   * Puts this actor to sleep or wakes it. What was written up to the next flush is still sent.
   * While it is {@code NEVER}, requests to sleep are ignored.
   */
  public final void setDormancy(NetDormancy dormancy) {
    actorState().setDormancy(dormancy);
  }

  /** Sends what has changed in a dormant actor, which stays dormant. */
  public final void flushDormancy() {
    actorState().flushDormancy();
  }

  /** Has the next flush compare this actor, whatever its frequency or dormancy. */
  public final void forceNetUpdate() {
    actorState().dueNow();
  }

  /** Sends the last state and stops replicating for good. Clients then own their copies. */
  public final void tearOff() {
    Lifecycle.tearOff(actorState());
  }

  /**
   * Ends this actor here and, after the reliable RPCs already called, on clients. Destroying it
   * again does nothing.
   *
   * @throws IllegalStateException on a proxy, and before the spawn
   */
  public final void destroy() {
    Lifecycle.destroy(actorState());
  }

  /** Returns whether this object's life is over, for any {@link EndPlayReason}. */
  public final boolean isDestroyed() {
    return actorState().isEnded();
  }

  /**
   * Returns false to keep this actor from a viewer that would otherwise get it, for walls and fog
   * of war. It is asked each flush, but not about the actor's owner or instigator.
   */
  protected boolean isNetRelevantFor(NetViewer viewer) {
    return true;
  }

  /** Returns whether a {@code DORMANT_PARTIAL} actor sleeps for this viewer. Default false. */
  protected boolean isDormantFor(NetViewer viewer) {
    return false;
  }

  /**
   * Returns this actor's rank when not everything fits; higher goes first. The default is {@link
   * #netPriority()} times the wait times a factor for view and distance.
   */
  protected double netPriorityFor(NetViewer viewer, double secondsWaited) {
    return ViewPriority.of(actorState(), viewer, secondsWaited);
  }

  /** Runs on a client when a new location, rotation or velocity has been applied. */
  protected void onRepMovement() {}

  /** Runs on a client when {@link #owner()} has changed. */
  protected void onOwnerChanged() {}

  /** Runs on a client when {@link #netRole()} has changed since the replica began. */
  protected void onNetRoleChanged(NetRole old) {}
}
