package dev.replication;

import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.NetObjectAccess;
import dev.replication.internal.world.ObjectState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Anything that has replicated fields and can be referred to: an {@link Actor}, an {@link
 * ActorComponent}, or a plain object of a level. Use it from the thread that ticks its driver.
 */
public abstract class NetObject {
  @SuppressWarnings("UnusedVariable") // NetObjectAccess reads it.
  private static final NetObjectAccess NET_BRIDGE = new HookBridge();

  private final ObjectState netState = ObjectState.of(this);

  /** Makes an object that no driver knows yet. Setters work from here on. */
  protected NetObject() {}

  final ObjectState netState() {
    return netState;
  }

  /**
   * Returns the id that names this object on every end and is never reused. It is 0 before the
   * spawn, and negative for an object that exists only on a client.
   */
  public final long netGuid() {
    return netState.guid();
  }

  /**
   * Returns the driver that this object lives in.
   *
   * @throws IllegalStateException before the spawn
   */
  public final NetDriver netDriver() {
    return netState.requireWorld().driver();
  }

  /** Says that a {@code push} field was written. Also flushes a dormant actor. */
  public final void markDirty() {
    netState.markDirty();
  }

  /** Returns the condition that applies to one of this object's replicated fields. */
  public final RepCondition netCondition(String field) {
    return netState.fieldCondition(field);
  }

  /** Replaces the condition of one replicated field, for this object alone. */
  public final void setNetCondition(String field, RepCondition condition) {
    netState.setFieldCondition(field, condition);
  }

  /** Returns the group that limits who sees this object, or null. */
  public final @Nullable String netGroup() {
    return netState.group();
  }

  /** Limits this object to the connections that joined {@code group}; null lifts the limit. */
  public final void setNetGroup(@Nullable String group) {
    netState.setGroup(group);
  }

  /**
   * Calls an RPC of this object, as in {@code rpc(this::jump)}. Its annotation and the actor's
   * owner decide where it runs; a run on this end happens at once. Arguments are captured now.
   *
   * @return false if the call was dropped because there is nowhere for it to run
   * @throws IllegalArgumentException if {@code method} is not a reference to this object's RPC, or
   *     an argument cannot be sent
   */
  public final boolean rpc(Rpc.Of0 method) {
    return netState.call(method);
  }

  /** Calls an RPC with one argument. See {@link #rpc(Rpc.Of0)}. */
  public final <A extends @Nullable Object> boolean rpc(Rpc.Of1<A> method, A a) {
    return netState.call(method, new @Nullable Object[] {a});
  }

  /** Calls an RPC with two arguments. See {@link #rpc(Rpc.Of0)}. */
  public final <A extends @Nullable Object, B extends @Nullable Object> boolean rpc(
      Rpc.Of2<A, B> method, A a, B b) {
    return netState.call(method, a, b);
  }

  /** Calls an RPC with three arguments. See {@link #rpc(Rpc.Of0)}. */
  public final <A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>
      boolean rpc(Rpc.Of3<A, B, C> method, A a, B b, C c) {
    return netState.call(method, a, b, c);
  }

  /** Calls an RPC with four arguments. See {@link #rpc(Rpc.Of0)}. */
  public final <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object>
      boolean rpc(Rpc.Of4<A, B, C, D> method, A a, B b, C c, D d) {
    return netState.call(method, a, b, c, d);
  }

  /** Calls an RPC with five arguments. See {@link #rpc(Rpc.Of0)}. */
  public final <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object,
          E extends @Nullable Object>
      boolean rpc(Rpc.Of5<A, B, C, D, E> method, A a, B b, C c, D d, E e) {
    return netState.call(method, a, b, c, d, e);
  }

  /** Calls an RPC with six arguments. See {@link #rpc(Rpc.Of0)}. */
  public final <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object,
          E extends @Nullable Object,
          F extends @Nullable Object>
      boolean rpc(Rpc.Of6<A, B, C, D, E, F> method, A a, B b, C c, D d, E e, F f) {
    return netState.call(method, a, b, c, d, e, f);
  }

  /**
   * Calls an RPC by its name, for code that cannot pass a method reference. The arguments are
   * checked now instead of by the compiler. See {@link #rpc(Rpc.Of0)}.
   */
  public final boolean rpc(String method, @Nullable Object... arguments) {
    return netState.callByName(method, arguments);
  }

  /**
   * Calls a {@link ServerRpc} of this object that returns a value or a {@code CompletionStage}, as
   * in {@code netRequest(this::buy, item)}. It runs like any reliable RPC.
   *
   * @return a stage that completes exactly once, on the thread that ticks: with the answer, once
   *     this object's fields are at least as new, or else with a {@link RequestFailedException}
   * @throws IllegalArgumentException if {@code method} is not a reference to such an RPC of this
   *     object, or an argument cannot be sent
   */
  public final <R extends @Nullable Object> CompletionStage<R> netRequest(Request.Of0<R> method) {
    return netState.request(method);
  }

  /** Calls an RPC with no parameters that answers later. See {@link #netRequest(Request.Of0)}. */
  public final <R extends @Nullable Object> CompletionStage<R> netRequest(
      Request.Later0<R> method) {
    return netState.request(method);
  }

  /** Calls an RPC with one parameter that answers at once. See {@link #netRequest(Request.Of0)}. */
  public final <A extends @Nullable Object, R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Of1<A, R> method, A a) {
    return netState.request(method, new @Nullable Object[] {a});
  }

  /** Calls an RPC with one parameter that answers later. See {@link #netRequest(Request.Of0)}. */
  public final <A extends @Nullable Object, R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Later1<A, R> method, A a) {
    return netState.request(method, new @Nullable Object[] {a});
  }

  /**
   * Calls an RPC with two parameters that answers at once. See {@link #netRequest(Request.Of0)}.
   */
  public final <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Of2<A, B, R> method, A a, B b) {
    return netState.request(method, a, b);
  }

  /** Calls an RPC with two parameters that answers later. See {@link #netRequest(Request.Of0)}. */
  public final <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Later2<A, B, R> method, A a, B b) {
    return netState.request(method, a, b);
  }

  /**
   * Calls an RPC with three parameters that answers at once. See {@link #netRequest(Request.Of0)}.
   */
  public final <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Of3<A, B, C, R> method, A a, B b, C c) {
    return netState.request(method, a, b, c);
  }

  /**
   * Calls an RPC with three parameters that answers later. See {@link #netRequest(Request.Of0)}.
   */
  public final <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object>
      CompletionStage<R> netRequest(Request.Later3<A, B, C, R> method, A a, B b, C c) {
    return netState.request(method, a, b, c);
  }

  /**
   * Adds a component. One added in a constructor exists on both ends, and is matched by its class
   * and its order within that class. One that the server adds later is created on clients.
   */
  public final <C extends ActorComponent> C addComponent(C component) {
    netState.components().add(null, component.componentState());
    return component;
  }

  /** Adds a component that the two ends match by {@code name}. */
  public final <C extends ActorComponent> C addComponent(String name, C component) {
    netState.components().add(Objects.requireNonNull(name, "name"), component.componentState());
    return component;
  }

  /** Removes a component for good, and ends it and its own components. */
  public final void removeComponent(ActorComponent component) {
    netState.components().remove(component.componentState());
  }

  /** Returns the first of this object's own components that is a {@code type}. */
  public final <C extends ActorComponent> Optional<C> component(Class<C> type) {
    return netComponents(type).stream().findFirst();
  }

  /** Returns a snapshot of this object's own components of a type, in the order of adding. */
  public final <C extends ActorComponent> List<C> netComponents(Class<C> type) {
    return netState.children().stream()
        .map(ComponentState::object)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /**
   * Runs once when the object enters play: inside {@code spawn} or {@code loadLevel}, or on a new
   * replica after its fields are set and its RepNotifies have run. Components begin before their
   * actor.
   */
  protected void beginPlay() {}

  /** Runs exactly once for each {@link #beginPlay()}. An actor ends before its components. */
  protected void endPlay(EndPlayReason reason) {}

  /** Runs on the server just before this object is compared with what was last sent. */
  protected void preReplication() {}
}
