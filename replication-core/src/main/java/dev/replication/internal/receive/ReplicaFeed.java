package dev.replication.internal.receive;

import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.World;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and updates a client's replicas from a source that has no packets: a replay. */
public final class ReplicaFeed {
  /** Hears of each frame. */
  @FunctionalInterface
  public interface Observer {
    /** Takes the actors that a frame or a jump changed, and the recorded time. */
    void played(Collection<ActorState> changed, long serverNanos, boolean jumped);
  }

  private final Mirrors mirrors;
  private final ComponentBinder components;
  private final Set<ActorState> changed = new LinkedHashSet<>();
  private @Nullable Observer observer;

  /** Makes the feed of a client. */
  public ReplicaFeed(World world, Mirrors mirrors) {
    this.mirrors = mirrors;
    components = new ComponentBinder(world, mirrors);
  }

  /** Names who hears of each frame. */
  public void setObserver(Observer observer) {
    this.observer = observer;
  }

  /** Says that what was handed over since the last call is the state at a recorded time. */
  public void endFrame(long serverNanos, boolean jumped) {
    if (observer != null) {
      observer.played(changed, serverNanos, jumped);
      changed.clear();
    }
  }

  /** Returns the client's mirrors. */
  public Mirrors mirrors() {
    return mirrors;
  }

  /** Makes a replica, which begins at the next settling; null if its constructor failed. */
  public @Nullable ActorState spawn(RepLayout layout, long guid) {
    ActorState actor = mirrors.makeActor(layout);
    if (actor != null) {
      mirrors.bind(actor, guid);
    }
    return actor;
  }

  /** Returns the twin of a default component, or else a new one if it is visible. */
  public @Nullable ComponentState findOrMake(
      ObjectState parent,
      RepLayout layout,
      long guid,
      boolean isDefault,
      @Nullable String name,
      int ordinal,
      boolean visible) {
    return components.findOrMake(
        Objects.requireNonNull(parent.root()),
        layout,
        guid,
        new Bunch.Description(parent.guid(), isDefault, name, ordinal, visible));
  }

  /** Hands over one of the game's fields. */
  public void receive(ObjectState object, FrozenField stored, @Nullable Object frozen) {
    touch(object).fields.receive(stored, frozen);
  }

  /** Hands over the location, the rotation or the velocity. */
  public void receiveMovement(ActorState actor, int field, long[] words) {
    touch(actor).receiveWords(field, words);
  }

  /** Hands over the built-in references. */
  public void receive(ActorState actor, Relations relations) {
    ((ActorMirror) touch(actor)).receive(relations);
  }

  private Mirror touch(ObjectState object) {
    Mirror mirror = mirrors.of(object);
    mirrors.touch(mirror);
    ActorState actor = object.root();
    if (observer != null && actor != null) {
      changed.add(actor);
    }
    return mirror;
  }
}
