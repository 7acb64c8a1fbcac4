package dev.replication.internal.interest;

import dev.replication.ActorComponent;
import dev.replication.NetExplanation;
import dev.replication.NetExplanation.Reason;
import dev.replication.RepCondition;
import dev.replication.ReplicationGraph;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.snapshot.Dormancy;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds one explanation. It has its own rule and viewers, so that asking changes nothing and is
 * safe in the middle of a flush.
 */
final class Explainer {
  private final World world;
  private final ActorState actor;
  private final Connection connection;
  private final ConnectionView view;
  private final RelevancyRule rule = new RelevancyRule();
  private final Map<String, RepCondition> fields = new LinkedHashMap<>();
  private final List<ActorComponent> components = new ArrayList<>();
  private final List<String> withheld = new ArrayList<>();

  Explainer(
      World world, ActorState actor, Connection connection, @Nullable ReplicationGraph graph) {
    this.world = world;
    this.actor = actor;
    this.connection = connection;
    view = new ConnectionView(connection);
    view.seatPlayers();
    view.look(graph);
  }

  /** Explains; {@code marked} says whether the actor has a change that awaits its compare. */
  NetExplanation explain(boolean marked) {
    Reason reason = judge();
    ActorState decidedBy = Objects.requireNonNullElse(rule.decidedBy(), actor);
    int slot = actor.holders().slotAt(connection);
    boolean held = slot >= 0;
    boolean pending = held && (marked || connection.pending().contains(slot));
    boolean live = actor.world() == world && actor.isLive();
    boolean dormant = live && Dormancy.sleepsFor(actor, view.viewers());
    if (live) {
      findWithheld(actor, "", Conditions.of(actor, connection));
    }
    StringBuilder text = new StringBuilder(nameOf(actor));
    text.append(reason.isRelevant() ? " is relevant" : " is not relevant");
    text.append(" to this connection, because ");
    text.append(decidedBy == actor ? "it " : "it follows " + nameOf(decidedBy) + ", which ");
    text.append(describe(reason, decidedBy)).append(". ").append(describeHolding(reason, held));
    text.append(pending ? " An update is waiting to be sent." : "");
    text.append(dormant ? " It is dormant, so plain writes wait for flushDormancy()." : "");
    text.append(withheld.isEmpty() ? "" : " Withheld: " + String.join(", ", withheld) + ".");
    return new Explanation(
        reason,
        decidedBy.object(),
        held,
        pending,
        dormant,
        Collections.unmodifiableMap(fields),
        List.copyOf(components),
        text.toString());
  }

  private Reason judge() {
    if (actor.world() != world) {
      return Reason.NOT_SPAWNED;
    }
    return actor.isEnded() ? Reason.DESTROYED : rule.judge(actor, view, true);
  }

  private void findWithheld(ObjectState object, String prefix, int conditions) {
    RepLayout declared = object.layout();
    if (declared == null) {
      return;
    }
    StateLayout layout = world.stateLayout(declared);
    for (int field = 0; field < layout.fieldCount(); field++) {
      RepCondition condition =
          layout.isMovement(field)
              ? actor.movementConditionInForce()
              : object.fieldCondition(layout.name(field));
      if (!Conditions.holds(conditions, condition)) {
        fields.put(prefix + layout.name(field), condition);
        withheld.add(prefix + layout.name(field) + " (" + condition + ")");
      }
    }
    for (ComponentState component : object.children()) {
      String path = prefix + Objects.requireNonNullElse(component.name(), component.className());
      String obstacle = obstacleTo(component, conditions);
      if (obstacle == null) {
        findWithheld(component, path + ".", conditions);
      } else {
        components.add((ActorComponent) component.object());
        withheld.add("component " + path + " (" + obstacle + ")");
      }
    }
  }

  private @Nullable String obstacleTo(ComponentState component, int conditions) {
    if (!component.replicates()) {
      return "does not replicate";
    }
    String group = component.group();
    if (group != null && !connection.isInGroup(group)) {
      return "group \"" + group + "\"";
    }
    return Conditions.holds(conditions, component.condition())
        ? null
        : component.condition().name();
  }

  private String describe(Reason reason, ActorState subject) {
    return switch (reason) {
      case OWNED -> "is owned by the connection";
      case VIEW_TARGET -> "is the view target or is owned by it";
      case INSTIGATED -> "was instigated by the view target";
      case ALWAYS_RELEVANT -> "is always relevant";
      case IN_RANGE -> describeDistance(subject, "within");
      case ADDED_BY_GRAPH -> "is added by the ReplicationGraph";
      case RECORDED -> "is being recorded";
      case OUT_OF_RANGE -> describeDistance(subject, "beyond");
      case VETOED -> "is vetoed by " + subject.className() + ".isNetRelevantFor";
      case HIDDEN -> "is hidden";
      case ONLY_RELEVANT_TO_OWNER -> "is only relevant to its owner";
      case NOT_IN_GROUP -> "is in the group \"" + subject.group() + "\" and the connection is not";
      case LEVEL_NOT_LOADED ->
          "belongs to the level \"" + levelName(subject) + "\" and the client has not loaded that";
      case NEVER_FLUSHED -> "has INITIAL dormancy and was never flushed";
      case NOT_REPLICATED ->
          subject.has(ActorFlag.TORN_OFF) ? "was torn off" : "does not replicate";
      case NOT_SPAWNED -> "was not spawned on this server";
      case DESTROYED -> "has been destroyed";
      case NO_PLAYER -> "has no player there to see it";
    };
  }

  private String describeDistance(ActorState subject, String side) {
    double nearest = Double.POSITIVE_INFINITY;
    for (Viewer viewer : view.viewers()) {
      nearest = Math.min(nearest, viewer.location().distanceTo(subject.movement().location()));
    }
    return String.format(
        Locale.ROOT,
        "is %,.1f from the nearest viewer, %s its cull distance of %,.1f",
        nearest,
        side,
        subject.cullDistance());
  }

  private static String describeHolding(Reason reason, boolean held) {
    if (reason.isRelevant()) {
      return held ? "The client has it, or it is on its way." : "The next flush starts sending it.";
    }
    if (!held) {
      return "It is not being sent.";
    }
    return reason == Reason.OUT_OF_RANGE
        ? "The client keeps it until the relevant timeout has passed."
        : "The next flush stops sending it.";
  }

  private static String levelName(ActorState subject) {
    Level level = subject.level();
    return level == null ? "" : level.name();
  }

  private static String nameOf(ActorState actor) {
    return actor.className() + "#" + actor.guid();
  }
}
