package dev.replication.internal.world;

import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.RepCondition;
import dev.replication.RequestFailedException;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.RpcReferences;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What the library keeps for one {@link NetObject}. Owned by the ticking thread. */
public abstract sealed class ObjectState permits ActorState, ComponentState {
  private final NetObject object;
  private final byte overriddenHooks;
  @Nullable World world;
  long guid;
  private @Nullable RepLayout layout;
  private @Nullable String group;
  private @Nullable Components components;
  private @Nullable Map<String, RepCondition> fieldConditions;
  boolean replicates = true;
  boolean begun;
  boolean ended;
  boolean inEndPlay;
  private byte touched;

  ObjectState(NetObject object) {
    this.object = object;
    overriddenHooks = (byte) Hook.overriddenBy(object.getClass());
  }

  /** Makes the state of a new object. Whatever is not a component is scheduled as an actor. */
  public static ObjectState of(NetObject object) {
    return object instanceof ActorComponent ? new ComponentState(object) : new ActorState(object);
  }

  /** Returns the state behind a handle. */
  public static ObjectState behind(NetObject object) {
    return NetObjectAccess.BRIDGE.stateOf(object);
  }

  /** Returns the actor that this is or is part of, or null for a loose component. */
  public abstract @Nullable ActorState root();

  /** Notes that who may see this object has changed. */
  abstract void relevancyChanged();

  /** Returns the game's object. */
  public final NetObject object() {
    return object;
  }

  /** Returns the class's name, for messages. */
  public final String className() {
    String simple = object.getClass().getSimpleName();
    return simple.isEmpty() ? object.getClass().getName() : simple;
  }

  /** Returns whether the game's class overrides a hook. */
  public final boolean overrides(Hook hook) {
    return (overriddenHooks & (1 << hook.ordinal())) != 0;
  }

  /** Returns the world, or null before the spawn. */
  public final @Nullable World world() {
    return world;
  }

  /** Returns the world, or explains that there is none yet. */
  public final World requireWorld() {
    if (world == null) {
      throw new IllegalStateException(
          "This "
              + className()
              + " is not spawned yet. Spawn it first, or move this call from"
              + " the constructor to beginPlay().");
    }
    return world;
  }

  /** Returns the guid, or 0 before the spawn. */
  public final long guid() {
    return guid;
  }

  /** Returns the registered class that this object travels as, or null if it is purely local. */
  public final @Nullable RepLayout layout() {
    return layout;
  }

  /** Returns whether this object is meant to travel. */
  public final boolean replicates() {
    return replicates;
  }

  /** Returns whether {@code beginPlay} has been called. */
  public final boolean hasBegun() {
    return begun;
  }

  /** Returns whether this object's life is over. */
  public final boolean isEnded() {
    return ended;
  }

  /** Returns whether this object is spawned and has not ended. */
  public final boolean isLive() {
    return world != null && !ended;
  }

  /** Returns whether RPCs may be called on it: up to the end of its {@code endPlay}. */
  public final boolean takesCalls() {
    return !ended || inEndPlay;
  }

  /** Returns the group, or null. */
  public final @Nullable String group() {
    return group;
  }

  /** Sets or clears the group. */
  public final void setGroup(@Nullable String group) {
    if (!Objects.equals(this.group, group)) {
      this.group = group;
      relevancyChanged();
    }
  }

  /** Returns this object's own components, for adding and removing. */
  public final Components components() {
    if (components == null) {
      components = new Components(this);
    }
    return components;
  }

  /** Returns this object's own components, in the order of adding. */
  public final List<ComponentState> children() {
    return components == null ? List.of() : components.list();
  }

  /** Returns the components that were added before the spawn, removed ones too. */
  public final List<ComponentState> defaultComponents() {
    return components == null ? List.of() : components.defaults();
  }

  /** Notes a {@link Touch} for the next sample. */
  public final void touch(int what) {
    touched = (byte) (touched | what);
  }

  /** Returns whether a {@link Touch} awaits the next sample. */
  public final boolean isTouched(int what) {
    return (touched & what) != 0;
  }

  /** Returns the same, and forgets the touch. */
  public final boolean takeTouch(int what) {
    boolean was = isTouched(what);
    if (was) {
      touched = (byte) (touched & ~what);
    }
    return was;
  }

  /** Has the push fields compared at the actor's next update. */
  public final void markDirty() {
    touch(Touch.PUSH_FIELDS);
    ActorState root = root();
    if (root != null) {
      root.dirty();
    }
  }

  /** Returns the condition that applies to a field. */
  public final RepCondition fieldCondition(String field) {
    RepCondition replaced = fieldConditions == null ? null : fieldConditions.get(field);
    return replaced != null ? replaced : DeclaredConditions.of(this, field);
  }

  /** Replaces a field's condition. */
  public final void setFieldCondition(String field, RepCondition condition) {
    if (fieldCondition(field) == Objects.requireNonNull(condition, "condition")) {
      return;
    }
    if (fieldConditions == null) {
      fieldConditions = new HashMap<>();
    }
    fieldConditions.put(field, condition);
    fieldConditionsChanged();
  }

  /** Calls the RPC that a method reference names. */
  public final boolean call(Serializable reference, @Nullable Object... arguments) {
    RpcMethod method = rpcNamed(RpcReferences.methodName(reference, object));
    return route(method, arguments);
  }

  /** Calls the RPC that a method reference names, and returns its answer to come. */
  @SuppressWarnings("unchecked") // The compiler took R from the method's own return type.
  public final <R extends @Nullable Object> CompletionStage<R> request(
      Serializable reference, @Nullable Object... arguments) {
    RpcMethod method = rpcNamed(RpcReferences.methodName(reference, object));
    CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
    if (!requireWorld().listener().call(this, method, arguments, answer)) {
      answer.completeExceptionally(
          new RequestFailedException(
              method.qualifiedName(), RequestFailedException.Reason.DROPPED, null));
    }
    return (CompletionStage<R>) answer;
  }

  /** Calls an RPC by name. A null array is how Java passes one null argument. */
  public final boolean callByName(String name, @Nullable Object @Nullable [] arguments) {
    RpcMethod method = rpcNamed(name);
    @Nullable Object[] checked =
        arguments == null
            ? new Object[1]
            : Arrays.copyOf(arguments, arguments.length, Object[].class);
    method.checkArguments(checked);
    return route(method, checked);
  }

  private boolean route(RpcMethod method, @Nullable Object[] arguments) {
    CompletableFuture<@Nullable Object> unread =
        method.answers() ? new CompletableFuture<>() : null;
    return requireWorld().listener().call(this, method, arguments, unread);
  }

  private RpcMethod rpcNamed(String name) {
    RepLayout known =
        layout != null ? layout : requireWorld().layouts().layoutOf(object.getClass());
    RpcMethod method = known.rpc(name);
    if (method == null) {
      throw new IllegalArgumentException(
          className()
              + "."
              + name
              + " is not an RPC. Check the name, and mark the method with"
              + " @ServerRpc, or if it has no answer with @ClientRpc or @MulticastRpc.");
    }
    return method;
  }

  final List<ComponentState> componentsInPlay() {
    return components == null ? List.of() : components.inPlay();
  }

  final void fieldConditionsChanged() {
    touch(Touch.FIELD_CONDITIONS);
    ActorState root = root();
    if (root != null) {
      root.dueNow();
    }
  }

  final void setLayout(@Nullable RepLayout layout) {
    this.layout = layout;
  }
}
