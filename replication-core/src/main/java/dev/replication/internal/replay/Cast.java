package dev.replication.internal.replay;

import dev.replication.ActorComponent;
import dev.replication.EndPlayReason;
import dev.replication.PlayerController;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.receive.ReplicaFeed;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The client's objects that play the parts in a scene: makes, updates, calls and ends them. */
final class Cast {
  private final World world;
  private final ReplicaFeed feed;
  private final TypeMatcher types;

  /** The actors shown since the last settling, whose components are yet to be checked. */
  private final List<SceneObject> fresh = new ArrayList<>();

  private final Set<ComponentState> removedDefaults = new HashSet<>();

  /** For the objects of levels: what puts each field that was written back as it was loaded. */
  private final IdentityHashMap<ObjectState, Map<Integer, Runnable>> undos =
      new IdentityHashMap<>();

  Cast(World world, ReplicaFeed feed, TypeMatcher types) {
    this.world = world;
    this.feed = feed;
    this.types = types;
  }

  /** Finds or makes the object for a part, and gives it all the fields known so far. */
  void show(SceneObject part, boolean inLevel) {
    TypeMatcher.Match match = types.of(part);
    if (match == null
        || ActorComponent.class.isAssignableFrom(match.layout().type()) != (part.place != null)
        || PlayerController.class.isAssignableFrom(match.layout().type())) {
      return;
    }
    if (!inLevel && world.objects().find(part.guid) == null) {
      make(part, match.layout());
      part.removed.forEach(component -> removeDefault(part, component));
    }
    if (part.place == null) {
      fresh.add(part);
    }
    for (int field = 0; field < part.fields.length; field++) {
      byte[] value = part.fields[field];
      if (value != null) {
        update(part, field, value);
      }
    }
  }

  void update(SceneObject part, int field, byte[] value) {
    ObjectState object = playing(part.guid);
    TypeMatcher.Match match = object == null ? null : types.of(part);
    if (object == null || match == null || object.layout() != match.layout()) {
      return;
    }
    BitReader in = new BitReader(value);
    int index = field - Catalog.FIRST_DECLARED_FIELD;
    if (index >= 0) {
      TypeMatcher.Link link = match.fields().get(index);
      if (link != null) {
        updateDeclared(object, field, link.field(), () -> types.readField(link, in));
      }
    } else if (object instanceof ActorState actor && field == Catalog.RELATIONS) {
      remember(actor, field, () -> () -> feed.receive(actor, Relations.NONE));
      feed.receive(actor, readRelations(in));
    } else if (object instanceof ActorState actor) {
      remember(actor, field, () -> movementRestorer(actor, field));
      long[] words = new long[StateLayout.AXES];
      Arrays.setAll(words, axis -> ByteFormat.readSigned(in));
      feed.receiveMovement(actor, field, words);
    }
  }

  void call(long guid, int call, byte[] arguments) {
    settle();
    ObjectState target = playing(guid);
    RepLayout layout = target == null ? null : target.layout();
    TypeMatcher.Call match = layout == null ? null : types.call(layout, call);
    if (target == null || match == null) {
      return;
    }
    RpcMethod method = match.method();
    try {
      @Nullable Object[] frozen = types.readArguments(match, new BitReader(arguments));
      method.invoke(target.object(), method.thawArguments(frozen, feed.mirrors().resolver()));
    } catch (Throwable error) {
      world.errors().report(target.object(), method.qualifiedName(), error);
    }
  }

  /** Acts on an entry that takes an object away. */
  void remove(long guid, int code) {
    if (playing(guid) instanceof ComponentState component) {
      feed.mirrors().removeLater(component);
    } else if (playing(guid) instanceof ActorState actor) {
      settle();
      if (code == Entry.TORN_OFF) {
        feed.mirrors().tearOff(actor);
      } else if (code == Entry.DESTROYED) {
        Lifecycle.end(actor, EndPlayReason.DESTROYED);
      } else if (actor.level() == null) {
        Lifecycle.end(actor, EndPlayReason.IRRELEVANT);
      }
    }
  }

  /** Removes the twin of a default component that the server had removed. */
  void removeDefault(SceneObject part, SceneObject.Removed removed) {
    ObjectState parent = playing(part.guid);
    RepLayout layout = types.layoutOf(removed.classIndex());
    for (ComponentState child : parent == null ? List.<ComponentState>of() : parent.children()) {
      if (isUnmatchedDefault(child)
          && child.layout() == layout
          && Objects.equals(child.name(), removed.name())
          && child.ordinal() == removed.ordinal()) {
        feed.mirrors().removeLater(child);
        removedDefaults.add(child);
      }
    }
  }

  /** Returns a level's manifest with the names that its classes were recorded under. */
  List<String> manifestOf(Level level) {
    return level.manifestAs(types::recordedNameOf);
  }

  /** Ends everything that the recording has made, torn off or not. */
  void dismiss() {
    for (ActorState actor : world.objects().snapshot()) {
      if (actor.level() == null && actor.guid() > 0) {
        Lifecycle.end(actor, EndPlayReason.IRRELEVANT);
      } else if (actor.level() != null) {
        actor.allComponents().stream()
            .filter(component -> component.guid() > 0 && !component.isDefault())
            .forEach(component -> component.parent().components().detach(component));
      }
    }
  }

  /** Takes back all that the recording has written into an object of a level. */
  void restore(ObjectState member) {
    undos.getOrDefault(member, Map.of()).values().forEach(Runnable::run);
  }

  void forget(ObjectState member) {
    undos.remove(member);
  }

  /** Applies what was handed over, and runs the game's callbacks. */
  void settle() {
    for (SceneObject part : fresh) {
      if (playing(part.guid) instanceof ActorState actor) {
        removeThoseTheSceneLacks(actor, part);
      }
    }
    fresh.clear();
    removedDefaults.clear();
    feed.mirrors().settle();
  }

  /**
   * An actor of a level stays while it is not recorded, and may come back with fewer components.
   */
  private void removeThoseTheSceneLacks(ActorState actor, SceneObject part) {
    LongSet recorded = new LongOpenHashSet();
    part.withComponents().forEach(object -> recorded.add(object.guid));
    for (ComponentState component : actor.allComponents()) {
      boolean lacking =
          isUnmatchedDefault(component)
              ? actor.level() == null && wasRemovedUnsaid(component)
              : component.guid() > 0
                  && !component.isDefault()
                  && !recorded.contains(component.guid());
      if (lacking) {
        feed.mirrors().removeLater(component);
      }
    }
  }

  private boolean wasRemovedUnsaid(ComponentState component) {
    RepLayout owner = component.parent().layout();
    return owner != null
        && component.parent().guid() > 0
        && !removedDefaults.contains(component)
        && types.wasRemoved(owner, Objects.requireNonNull(component.layout()));
  }

  private static boolean isUnmatchedDefault(ComponentState component) {
    return component.guid() < 0
        && component.isDefault()
        && component.replicates()
        && component.layout() != null;
  }

  private @Nullable ObjectState playing(long guid) {
    ObjectState object = world.objects().find(guid);
    return object != null && Objects.requireNonNull(object.root()).isProxy() ? object : null;
  }

  private void make(SceneObject part, RepLayout layout) {
    SceneObject.Place place = part.place;
    if (place == null) {
      feed.spawn(layout, part.guid);
      return;
    }
    ObjectState parent = playing(place.parentGuid());
    if (parent != null) {
      feed.findOrMake(
          parent,
          layout,
          part.guid,
          place.isDefault(),
          place.name(),
          place.ordinal(),
          place.visible());
    }
  }

  private void updateDeclared(
      ObjectState object, int field, FrozenField stored, Supplier<@Nullable Object> value) {
    try {
      remember(
          object,
          field,
          () -> {
            Object loaded = stored.currentValue(object.object(), world.freezer());
            return () -> feed.receive(object, stored, loaded);
          });
      feed.receive(object, stored, value.get());
    } catch (MalformedDataException damaged) {
      throw damaged;
    } catch (RuntimeException error) {
      types.report(stored.field() + " cannot take its recorded value: " + error.getMessage());
    }
  }

  private void remember(ObjectState object, int field, Supplier<Runnable> undo) {
    if (Objects.requireNonNull(object.root()).level() != null
        && !(object instanceof ComponentState component && !component.isDefault())) {
      undos
          .computeIfAbsent(object, any -> new HashMap<>())
          .computeIfAbsent(field, any -> undo.get());
    }
  }

  private Runnable movementRestorer(ActorState actor, int field) {
    long[] all = new long[3 * StateLayout.AXES];
    actor.quantizeMovement(world.precision(), all);
    long[] words =
        Arrays.copyOfRange(all, field * StateLayout.AXES, (field + 1) * StateLayout.AXES);
    return () -> feed.receiveMovement(actor, field, words);
  }

  private static Relations readRelations(BitReader in) {
    Map<Link, Long> guids = new HashMap<>();
    Catalog.LINKS.forEach(link -> guids.put(link, ByteFormat.readNumber(in)));
    boolean physics = ByteFormat.readFlag(in);
    int teleports = (int) ByteFormat.readSigned(in);
    boolean throttled = in.remainingBits() > 0 && ByteFormat.readFlag(in);
    Relations.Base base =
        in.remainingBits() == 0
            ? null
            : new Relations.Base(
                ByteFormat.readNumber(in),
                LongStream.range(0, Pose.WORDS)
                    .mapToObj(word -> ByteFormat.readSigned(in))
                    .toList());
    return Relations.of(guids, physics, teleports, throttled, base);
  }
}
