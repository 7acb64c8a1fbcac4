package dev.replication.testing;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetExplanation;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.NetServer;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.RepCondition;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a client has with what the server has and lets it see. It reads the game's objects
 * on both ends, not the server's record of what it sent, so a fault in that record cannot hide.
 */
final class Convergence {
  private final World world;
  private final NetServer server;
  private final NetConnection connection;
  private final NetClient client;
  private final FieldComparison fields;
  private final List<String> differences = new ArrayList<>();

  Convergence(NetServer server, NetConnection connection, NetClient client) {
    world = DriverCore.of(server).world;
    this.server = server;
    this.connection = connection;
    this.client = client;
    fields = new FieldComparison(client);
  }

  /** Returns a sentence for each actor or field that differs. */
  List<String> differences() {
    Set<Long> permitted = new HashSet<>();
    for (Actor actor : server.actors(Actor.class)) {
      NetExplanation explanation = server.explain(actor, connection);
      if (explanation.reason().isRelevant() || explanation.isHeld()) {
        permitted.add(actor.netGuid());
        compareActor(actor, explanation);
      }
    }
    for (ActorState state : world.objects().snapshot()) {
      if (state.level() == null) {
        continue;
      }
      NetObject original = state.object();
      permitted.add(original.netGuid()); // A level's actor stays when it turns irrelevant.
      if (!(original instanceof Actor) && original.netGroup() == null) {
        client.find(original.netGuid()).ifPresent(copy -> compareFields(original, copy, null));
      }
    }
    for (Actor replica : client.actors(Actor.class)) {
      if (!replica.hasAuthority()
          && replica.netGuid() > 0
          && !permitted.contains(replica.netGuid())) {
        differences.add(name(replica) + " is still on the client");
      }
    }
    return differences;
  }

  private void compareActor(Actor actor, NetExplanation explanation) {
    if (!(replicaOf(actor) instanceof Actor replica)) {
      return;
    }
    if (replica.isLocallyOwned() != isOwned(actor)
        || (replica.netRole() == NetRole.AUTONOMOUS_PROXY) != isAutonomous(actor)) {
      differences.add(name(actor) + " has the wrong role or ownership on the client");
    }
    compareLinks(actor, replica);
    if (actor.replicatesMovement() && holds(actor.movementCondition(), actor)) {
      Actor base = ActorState.of(actor).sentBase() == null ? null : actor.netBase();
      // A rider whose base the client lacks is placed by a pose that is up to a second old.
      if (base == null || fields.guidOf(base) != 0) {
        compareMovement(actor, replica, 0, "location", Actor::location);
        compareMovement(actor, replica, 3, "rotation", Actor::rotation);
      }
      if (base != null) {
        compareLink(actor, "base", base, replica.netBase());
      }
      compareMovement(actor, replica, 6, "velocity", Actor::velocity);
    }
    // The client is not owed what was written to a dormant actor since its last flush.
    if (!explanation.isDormant()) {
      compareFields(actor, replica, actor);
      compareComponents(actor, explanation);
    }
  }

  private void compareLinks(Actor actor, Actor replica) {
    compareLink(actor, "owner", actor.owner(), replica.owner());
    compareLink(actor, "instigator", actor.instigator(), replica.instigator());
    compareLink(actor, "attach parent", actor.attachParent(), replica.attachParent());
    if (actor instanceof Pawn pawn && replica instanceof Pawn copy) {
      compareLink(actor, "controller", pawn.controller(), copy.controller());
    }
    if (actor instanceof PlayerController player && replica instanceof PlayerController copy) {
      compareLink(actor, "pawn", player.pawn(), copy.pawn());
      if (fields.guidOf(player.viewTarget()) != 0) {
        compareLink(actor, "view target", player.viewTarget(), copy.viewTarget());
      }
    }
  }

  private void compareLink(Actor actor, String link, @Nullable Actor owed, @Nullable Actor held) {
    if ((owed == null ? 0 : fields.guidOf(owed)) != (held == null ? 0 : held.netGuid())) {
      differences.add(name(actor) + " has another " + link + " on the client");
    }
  }

  private void compareMovement(
      Actor actor, Actor replica, int from, String field, Function<Actor, Object> getter) {
    long[] owed = movementInSteps(actor);
    long[] held = movementInSteps(replica);
    if (!Arrays.equals(owed, from, from + 3, held, from, from + 3)) {
      noteField(actor, field, getter.apply(actor), getter.apply(replica));
    }
  }

  /** Returns location, rotation and velocity, three numbers each, in the server's steps. */
  private long[] movementInSteps(Actor actor) {
    long[] steps = new long[9];
    ActorState.of(actor).quantizeMovement(world.precision(), steps);
    return steps;
  }

  private void compareComponents(NetObject parent, NetExplanation explanation) {
    for (ActorComponent component : parent.netComponents(ActorComponent.class)) {
      if (!explanation.withheldComponents().contains(component)
          && world.layouts().find(component.getClass()) != null) {
        NetObject replica = replicaOf(component);
        if (replica != null) {
          compareFields(component, replica, component.actor());
          compareComponents(component, explanation);
        }
      }
    }
  }

  private void compareFields(NetObject original, NetObject replica, @Nullable Actor root) {
    RepLayout layout = world.layouts().find(original.getClass());
    for (int i = 0; layout != null && i < layout.fieldCount(); i++) {
      RepField field = layout.field(i);
      String name = field.equals(layout.field(field.name())) ? field.name() : field.qualifiedName();
      if (holds(original.netCondition(name), root) && !fields.same(field, original, replica)) {
        noteField(original, name, fields.show(field, original), fields.show(field, replica));
      }
    }
  }

  /** Returns whether a condition holds for a replica that exists. A plain object has no actor. */
  private boolean holds(RepCondition condition, @Nullable Actor actor) {
    boolean owned = actor != null && isOwned(actor);
    boolean autonomous = actor != null && isAutonomous(actor);
    return switch (condition) {
      case NONE, SKIP_REPLAY -> true;
      case NEVER, INITIAL_ONLY, REPLAY_ONLY -> false;
      case OWNER_ONLY, INITIAL_OR_OWNER, REPLAY_OR_OWNER -> owned;
      case SKIP_OWNER -> !owned;
      case AUTONOMOUS_ONLY -> autonomous;
      case SIMULATED_ONLY, SIMULATED_ONLY_NO_REPLAY -> !autonomous;
      case SIMULATED_OR_PHYSICS, SIMULATED_OR_PHYSICS_NO_REPLAY ->
          !autonomous || (actor != null && actor.simulatesPhysics());
    };
  }

  private boolean isOwned(Actor actor) {
    return actor.owningConnection().filter(connection::equals).isPresent();
  }

  private boolean isAutonomous(Actor actor) {
    return isOwned(actor) && actor.remoteNetRole() == NetRole.AUTONOMOUS_PROXY;
  }

  private @Nullable NetObject replicaOf(NetObject original) {
    NetObject replica = client.find(original.netGuid()).orElse(null);
    if (replica == null) {
      differences.add(name(original) + " is missing on the client");
    }
    return replica;
  }

  private void noteField(NetObject original, String field, Object owed, Object held) {
    differences.add(
        "%s.%s is %s on the client, and %s on the server"
            .formatted(name(original), field, held, owed));
  }

  private static String name(NetObject object) {
    return object.getClass().getSimpleName() + "#" + object.netGuid();
  }
}
