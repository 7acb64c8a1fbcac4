package dev.replication.internal.receive;

import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's mirrors, and the order in which the game hears of changes: first everything is applied
 * and its references resolved, then RepNotifies run, then {@code beginPlay}.
 */
public final class Mirrors {
  private final World world;
  private final Resolver resolver;
  private final Consumer<ActorState> onBegun;
  private final Runnable onSettled;
  private final IdentityHashMap<ObjectState, Mirror> byState = new IdentityHashMap<>();
  private final Long2ObjectOpenHashMap<Set<Mirror>> byMention = new Long2ObjectOpenHashMap<>();
  private final ArrayDeque<Mirror> toApply = new ArrayDeque<>();
  private final Set<Mirror> toResolve = new LinkedHashSet<>();
  private final Set<Mirror> toKey = new LinkedHashSet<>();
  private final ArrayDeque<ComponentState> toRemove = new ArrayDeque<>();
  private final ArrayDeque<Mirror> toNotify = new ArrayDeque<>();
  private final ArrayDeque<ObjectState> toBegin = new ArrayDeque<>();

  private Runnable afterApply = () -> {};

  /** Whether any set or map has found its keys by the fields of other objects. */
  private boolean anyKeysByState;

  /**
   * Makes the mirrors of a client's world; the callbacks hear of each new replica and each batch.
   */
  public Mirrors(World world, Consumer<ActorState> onBegun, Runnable onSettled) {
    this.onSettled = onSettled;
    this.world = world;
    this.onBegun = onBegun;
    resolver =
        guid -> {
          ObjectState state = guid > 0 ? world.objects().find(guid) : null;
          return state == null ? null : state.object();
        };
  }

  /** Names what runs each time that states have been applied, before their callbacks. */
  public void setAfterApply(Runnable action) {
    afterApply = action;
  }

  /** Returns what finds this client's objects. */
  public Resolver resolver() {
    return resolver;
  }

  /** Remembers a level object's values as constructed, before the game can write to it. */
  public void prepare(ObjectState state) {
    if (state.layout() != null && of(state) instanceof ActorMirror actor) {
      actor.roleSeen();
    }
  }

  /** Gives an object the server's guid, so that references to it resolve. */
  public void bind(ObjectState state, long guid) {
    ObjectState holder = world.objects().find(guid);
    if (holder != null && holder != state) {
      throw new MalformedDataException("two objects have one guid");
    }
    if (holder == null && !state.isEnded()) {
      world.objects().bind(state, guid);
      for (Mirror mirror : byMention.getOrDefault(guid, Set.of())) {
        mirror.fields.referencesChanged();
        touch(mirror);
      }
    }
  }

  /** Forgets an ended object, and nulls the references to it. */
  public void ended(ObjectState state) {
    forget(state);
    for (Mirror mirror : byMention.getOrDefault(state.guid(), Set.of())) {
      mirror.fields.directReferencesChanged();
      touch(mirror);
      toResolve.add(mirror);
    }
  }

  /** Applies everything received, and runs the callbacks. */
  public void settle() {
    settle(true);
  }

  /**
   * Settles before another object ends. Structs and collections keep the objects that have ended
   * until the next {@link #settle()}, so that a long list is resolved once for a run of closes.
   */
  void settleBeforeClose() {
    settle(false);
  }

  private void settle(boolean resolveValues) {
    while (!toApply.isEmpty()
        || !toRemove.isEmpty()
        || !toBegin.isEmpty()
        || (resolveValues && !toResolve.isEmpty())) {
      applyAll(resolveValues);
      afterApply.run();
      while (!toRemove.isEmpty()) {
        ComponentState component = toRemove.remove();
        component.parent().components().detach(component);
      }
      applyAll(resolveValues);
      notifyAllMirrors();
      beginAll();
      onSettled.run();
    }
  }

  Mirror of(ObjectState state) {
    Mirror mirror = byState.get(state);
    if (mirror == null) {
      StateLayout layout = world.stateLayout(Objects.requireNonNull(state.layout()));
      mirror =
          state instanceof ActorState actor
              ? new ActorMirror(world, actor, layout)
              : new Mirror(world, state, layout);
      byState.put(state, mirror);
    }
    return mirror;
  }

  void touch(Mirror mirror) {
    if (!mirror.awaitsApply) {
      mirror.awaitsApply = true;
      toApply.add(mirror);
    }
  }

  /** Has an object begin at the next settling. */
  public void beginLater(ObjectState state) {
    toBegin.add(state);
  }

  /** Has a component removed at the next settling. */
  public void removeLater(ComponentState component) {
    toRemove.add(component);
  }

  /** Leaves a replica to the client. */
  public void tearOff(ActorState actor) {
    ActorMirror mirror = (ActorMirror) of(actor);
    forget(actor);
    actor.allComponents().forEach(this::forget);
    Lifecycle.takeOver(actor);
    mirror.notifyRole();
  }

  /** Makes an actor, which begins at the next settling; null if its constructor failed. */
  @Nullable ActorState makeActor(RepLayout layout) {
    return make(layout, ActorState.class, actor -> Lifecycle.adopt(world, actor));
  }

  void spawnAhead(ActorState actor, Runnable prepare) {
    Lifecycle.adopt(world, actor);
    prepare.run();
    Lifecycle.begin(actor);
    onBegun.accept(actor);
  }

  /** Does the same for any object, which {@code enter} takes into the world. */
  <S extends ObjectState> @Nullable S make(RepLayout layout, Class<S> kind, Consumer<S> enter) {
    try {
      S made = kind.cast(ObjectState.behind(layout.newInstance()));
      Lifecycle.checkMadeAs(world, made, layout);
      enter.accept(made);
      beginLater(made);
      return made;
    } catch (Throwable error) {
      world.errors().report(null, "constructing " + layout.name(), error);
      return null;
    }
  }

  /** Stops the server's values and references from reaching an object. */
  private void forget(ObjectState state) {
    Mirror mirror = byState.remove(state);
    if (mirror != null) {
      mirror.fields.stopNotifying();
      toResolve.remove(mirror);
      relist(mirror, new LongOpenHashSet(0));
    }
  }

  private void applyAll(boolean resolveValues) {
    if (resolveValues && !toResolve.isEmpty()) {
      toResolve.forEach(mirror -> mirror.fields.referencesChanged());
      toResolve.forEach(this::touch);
      toResolve.clear();
    }
    while (!toApply.isEmpty()) {
      Mirror mirror = toApply.remove();
      mirror.awaitsApply = false;
      if (mirror.state.isEnded()) {
        continue;
      }
      mirror.apply(world, resolver);
      noteKeys(mirror);
      if (mirror.mentionsChanged()) {
        LongOpenHashSet mentions = new LongOpenHashSet(2);
        mirror.forEachReference(mentions::add);
        relist(mirror, mentions);
      }
      if (!mirror.awaitsNotify) {
        mirror.awaitsNotify = true;
        toNotify.add(mirror);
      }
    }
    if (!toKey.isEmpty()) {
      toKey.forEach(mirror -> anyKeysByState |= mirror.fields.applyKeyed(resolver, world.errors()));
      toKey.clear();
    }
  }

  /** A key may be hashed or ordered by its fields, so sets and maps of objects are filled last. */
  private void noteKeys(Mirror applied) {
    if (applied.fields.hasKeysDue()) {
      toKey.add(applied);
    }
    if (anyKeysByState && applied.fields.wasWritten()) {
      for (ObjectState key = applied.state;
          key != null;
          key = key instanceof ComponentState part ? part.parent() : null) {
        for (Mirror holder : byMention.getOrDefault(key.guid(), Set.of())) {
          if (holder.fields.referentWritten()) {
            toKey.add(holder);
          }
        }
      }
    }
  }

  private void notifyAllMirrors() {
    while (!toNotify.isEmpty()) {
      Mirror mirror = toNotify.remove();
      mirror.awaitsNotify = false;
      if (!mirror.state.isEnded()) {
        mirror.runNotifies(world);
      }
    }
  }

  private void beginAll() {
    while (!toBegin.isEmpty()) {
      ObjectState state = toBegin.remove();
      Lifecycle.begin(state);
      if (state instanceof ActorState actor && actor.hasBegun()) {
        onBegun.accept(actor);
      }
    }
  }

  private void relist(Mirror mirror, LongOpenHashSet mentions) {
    mirror.mentions.forEach(
        (long guid) -> {
          Set<Mirror> listed = byMention.get(guid);
          if (!mentions.contains(guid) && listed.remove(mirror) && listed.isEmpty()) {
            byMention.remove(guid);
          }
        });
    mentions.forEach(
        (long guid) -> byMention.computeIfAbsent(guid, key -> new LinkedHashSet<>(2)).add(mirror));
    mirror.mentions = mentions;
  }
}
