package dev.replication.internal.world;

import dev.replication.Actor;
import dev.replication.EndPlayReason;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.NetTypeException;
import dev.replication.internal.layout.RepLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes objects into a world and out of it, and pairs each {@code beginPlay} with its end. */
public final class Lifecycle {

  private Lifecycle() {}

  /** Spawns an actor for the game. */
  public static void spawn(World world, ActorState actor) {
    checkNew(world, actor);
    if (!world.isServer() && actor.replicates()) {
      throw new IllegalStateException(
          "A client cannot spawn "
              + actor.className()
              + ", because it replicates. Ask the server"
              + " with a @ServerRpc, use Prediction.spawn in a step, or call setReplicates(false) to keep it local.");
    }
    findLayouts(world, actor, actor.replicates());
    enter(world, actor);
    begin(actor);
  }

  /** Takes in a client's new replica, which begins later. */
  public static void adopt(World world, ActorState actor) {
    checkNew(world, actor);
    findLayouts(world, actor, false);
    actor.setRole(NetRole.SIMULATED_PROXY, false);
    enter(world, actor);
  }

  /** Runs {@code beginPlay} for an object and its components, components first. */
  public static void begin(ObjectState object) {
    if (!object.children().isEmpty()) {
      List.copyOf(object.children()).forEach(Lifecycle::begin);
    }
    if (object.begun || object.ended) {
      return;
    }
    object.begun = true;
    try {
      NetObjectAccess.BRIDGE.beginPlay(object.object());
    } catch (Throwable error) {
      report(object, "beginPlay", error);
    }
  }

  /** Destroys an actor for the game. */
  public static void destroy(ActorState actor) {
    actor.requireAuthority("destroy");
    actor.requireWorld();
    end(actor, EndPlayReason.DESTROYED);
  }

  /** Tears an actor off for the game. */
  public static void tearOff(ActorState actor) {
    actor.requireAuthority("tearOff");
    World world = actor.requireWorld();
    if (actor.isController()) {
      throw new IllegalStateException(
          "A PlayerController cannot be torn off. Kick its connection instead.");
    }
    if (!actor.ended && !actor.has(ActorFlag.TORN_OFF) && world.isServer()) {
      actor.set(ActorFlag.TORN_OFF, true);
      actor.dueNow();
      world.listener().departed(actor);
    }
  }

  /** Makes a torn-off replica the client's own. */
  public static void takeOver(ActorState actor) {
    Ownership.adoptLinks(actor);
    actor.replicates = false;
    actor.set(ActorFlag.TORN_OFF, true);
  }

  /** Checks that a constructor or factory made a new object that travels as {@code layout}. */
  public static void checkMadeAs(World world, ObjectState object, RepLayout layout) {
    checkNew(world, object);
    if (layoutOrNull(world, object) != layout) {
      throw new IllegalStateException(
          "The factory of "
              + layout.name()
              + " made a "
              + object.className()
              + ", which travels as another"
              + " class. Make a subclass that is not registered and declares nothing replicated.");
    }
  }

  /** Ends an object and then its components, unless it has ended already. */
  public static void end(ObjectState object, EndPlayReason reason) {
    if (object.ended) {
      return;
    }
    object.ended = true;
    if (object instanceof ActorState actor) {
      Ownership.chainChanged(actor);
    }
    World world = object.world();
    if (world != null) {
      world.objects().remove(object);
    }
    if (object.begun) {
      object.inEndPlay = true;
      try {
        NetObjectAccess.BRIDGE.endPlay(object.object(), reason);
      } catch (Throwable error) {
        report(object, "endPlay", error);
      }
      object.inEndPlay = false;
    }
    for (ComponentState component : object.componentsInPlay()) {
      end(component, reason);
    }
    if (world != null) {
      world.listener().ended(object, reason);
      if (object instanceof ActorState actor) {
        Ownership.targetChanged(actor);
        Bases.ended(actor);
        world.listener().departed(actor);
      }
    }
  }

  /** Forgets an ended actor, once no stage needs it. */
  public static void retire(ActorState actor) {
    if (actor.index() >= 0) {

      Ownership.cut(actor);
      actor.requireWorld().objects().releaseIndex(actor);
    }
  }

  /** Hands an exception from one of an object's methods to the error handler. */
  public static void report(ObjectState object, String method, Throwable error) {
    object
        .requireWorld()
        .errors()
        .report(object.object(), object.className() + "." + method, error);
  }

  static void checkNew(World world, ObjectState object) {
    if (world.isClosed()) {
      throw new IllegalStateException(
          "Cannot spawn " + object.className() + ": the driver is closed. Make a new driver.");
    }
    if (object.world() != null) {
      throw new IllegalArgumentException(
          "This " + object.className() + " was already spawned once. Make a new one.");
    }
  }

  /** Checks a change of {@code replicates} on a spawned object, and finds the layouts it needs. */
  static void checkReplicates(ObjectState object, boolean on) {
    World world = object.world();
    if (world == null) {
      return;
    }
    if (object instanceof ActorState actor) {
      if (!world.isServer() && on && !actor.isProxy()) {
        throw new IllegalStateException(
            "A client's own " + actor.className() + " cannot replicate. Spawn it on the server.");
      }
      if (on && actor.has(ActorFlag.TORN_OFF)) {
        throw new IllegalStateException(
            "This " + actor.className() + " was torn off for good. Spawn a new one.");
      }
      if (!on && actor.isController() && actor.owningConnection() != null) {
        throw new IllegalStateException(
            "A connected PlayerController must replicate. Kick its connection instead.");
      }
    }
    if (on && world.isServer()) {
      lookUpLayout(world, object);
      object.children().forEach(child -> findLayouts(world, child, true));
    }
  }

  /** Returns whether an object and all above it replicate. */
  public static boolean travels(ObjectState object) {
    return object.replicates()
        && (!(object instanceof ComponentState component) || travels(component.parent()));
  }

  /** Finds the layouts of an object and its components; throws if one that travels has none. */
  public static void findLayouts(World world, ObjectState object, boolean parentTravels) {
    boolean travels = parentTravels && object.replicates();
    if (travels) {
      lookUpLayout(world, object);
    } else {
      object.setLayout(layoutOrNull(world, object));
    }
    for (ComponentState child : object.children()) {
      findLayouts(world, child, travels);
    }
  }

  static @Nullable RepLayout layoutOrNull(World world, ObjectState object) {
    try {
      return world.layouts().find(object.object().getClass());
    } catch (NetTypeException unregistered) {
      return null; // It stays local, so no one needs to know its class.
    }
  }

  private static void lookUpLayout(World world, ObjectState object) {
    Class<? extends NetObject> type = object.object().getClass();
    // A component or plain object that declares nothing replicated may go unregistered.
    object.setLayout(
        object.object() instanceof Actor
            ? world.layouts().layoutOf(type)
            : world.layouts().find(type));
    if (object instanceof ComponentState component && component.layout() != null) {
      Components.checkReachable(world, component);
    }
  }

  static void enter(World world, ActorState actor) {
    register(world, actor);
    if (!actor.children().isEmpty()) {
      actor.rosterChanged();
    }
    Bases.enlist(actor);
    world.listener().spawned(actor);
    Ownership.targetChanged(actor);
  }

  static void register(World world, ObjectState object) {
    object.world = world;
    world.objects().add(object);
    if (!object.defaultComponents().isEmpty()) {
      object.components().numberDefaults(world);
      object.children().forEach(child -> register(world, child));
    }
  }
}
