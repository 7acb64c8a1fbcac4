package dev.replication.scheduling;

import dev.replication.Actor;
import dev.replication.PlayerController;
import dev.replication.Vec3;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The relevancy rules read literally, through the public API, with no grid and no memory. */
final class BruteForceRelevancy {
  private final Map<Actor, String> groupOfActor;
  private final Set<String> joinedGroups;
  private final Set<Actor> addedByGraph;
  private final Scene.Player player;

  BruteForceRelevancy(
      Scene.Player player,
      Map<Actor, String> groupOfActor,
      Set<String> joinedGroups,
      Set<Actor> addedByGraph) {
    this.player = player;
    this.groupOfActor = groupOfActor;
    this.joinedGroups = joinedGroups;
    this.addedByGraph = addedByGraph;
  }

  boolean isRelevant(Actor actor, Set<Actor> vetoed) {
    return actor.replicates() && answer(actor, vetoed, new HashSet<>());
  }

  private boolean answer(Actor actor, Set<Actor> vetoed, Set<Actor> met) {
    if (!met.add(actor)) {
      return isInRange(actor);
    }
    String group = groupOfActor.get(actor);
    if (group != null && !joinedGroups.contains(group)) {
      return false;
    }
    if (actor instanceof PlayerController) {
      return actor == player.controller();
    }
    Actor target = player.controller().viewTarget();
    if (isOrBelongsTo(actor, player.controller())
        || isOrBelongsTo(actor, target)
        || actor.instigator() == target) {
      return true;
    }
    return !vetoed.contains(actor) && answerBeforeVeto(actor, vetoed, met);
  }

  private boolean answerBeforeVeto(Actor actor, Set<Actor> vetoed, Set<Actor> met) {
    Actor owner = actor.owner();
    Actor parent = actor.attachParent();
    if (actor.isAlwaysRelevant()) {
      return true;
    }
    if (actor.usesOwnerRelevancy() && owner != null) {
      return answer(owner, vetoed, met);
    }
    if (actor.isOnlyRelevantToOwner() || actor.isNetHidden()) {
      return false;
    }
    return parent != null ? answer(parent, vetoed, met) : isInRange(actor);
  }

  private boolean isInRange(Actor actor) {
    Vec3 eye = player.controller().viewLocation();
    return actor.location().distanceTo(eye) <= actor.cullDistance() || addedByGraph.contains(actor);
  }

  private static boolean isOrBelongsTo(@Nullable Actor actor, Actor top) {
    return actor != null && (actor == top || isOrBelongsTo(actor.owner(), top));
  }
}
