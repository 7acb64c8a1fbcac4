package dev.replication.internal.interest;

import dev.replication.Actor;
import dev.replication.NetExplanation.Reason;
import dev.replication.NetViewer;
import dev.replication.internal.state.ActorFlag;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Hook;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.Lifecycle;
import dev.replication.internal.state.Link;
import dev.replication.internal.state.NetObjectAccess;
import dev.replication.internal.support.Log;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether an actor is relevant to a connection, and why. This is the only place that decides;
 * the rest of the package only works out when the answer may have changed.
 */
final class RelevancyRule {
  private static final Log LOG = new Log(RelevancyRule.class);

  /** The actor and those whose answer it takes, each of which may veto. */
  private final List<ActorState> chain = new ArrayList<>();

  private final Set<Class<?>> keptFromRecordings = new HashSet<>();
  private @Nullable ActorState decidedBy;
  private boolean askedVeto;

  /**
   * Returns the answer of the viewer that comes closest to getting the actor.
   *
   * @param vetoWhenFar whether to ask the veto about an actor that is out of range anyway
   */
  Reason judge(ActorState actor, Watcher watcher, boolean vetoWhenFar) {
    askedVeto = false;
    decidedBy = actor;
    if (!actor.replicates() || actor.layout() == null) {
      return Reason.NOT_REPLICATED;
    }
    if (actor.has(ActorFlag.UNFLUSHED)) {
      return Reason.NEVER_FLUSHED;
    }
    if (watcher.audience.isReplay()) {
      return judge(actor, watcher.audience, null, false);
    }
    Reason best = Reason.NO_PLAYER;
    ActorState bestDecidedBy = actor;
    List<Viewer> viewers = watcher.viewers();
    for (int i = 0; i < viewers.size() && !best.isRelevant(); i++) {
      Reason reason = judge(actor, watcher.audience, viewers.get(i), vetoWhenFar);
      if (i == 0 || reason.isRelevant() || reason == Reason.OUT_OF_RANGE) {
        best = reason;
        bestDecidedBy = decidedBy;
      }
    }
    decidedBy = bestDecidedBy;
    return best;
  }

  /** Returns the actor that the last answer is about. */
  @Nullable ActorState decidedBy() {
    return decidedBy;
  }

  /** Returns whether the last answer depended on the game's veto. */
  boolean askedVeto() {
    return askedVeto;
  }

  /** Returns the owner or attach parent whose answer an actor would take, or null. */
  static @Nullable ActorState leaderOf(ActorState actor) {
    ActorState owner = followedOwner(actor);
    return owner != null ? owner : spawned(actor, Link.ATTACH_PARENT);
  }

  /** A recording has no viewer: it is a spectator to whom everything is in range. */
  private Reason judge(
      ActorState actor, Audience audience, @Nullable Viewer viewer, boolean vetoWhenFar) {
    chain.clear();
    Reason reason = followChain(actor, audience, viewer);
    if (reason.isRelevant() || (vetoWhenFar && reason == Reason.OUT_OF_RANGE)) {
      for (int i = chain.size() - 1; i >= 0; i--) {
        if (vetoes(chain.get(i), viewer != null ? viewer : new RecordingViewer(chain.get(i)))) {
          decidedBy = chain.get(i);
          return Reason.VETOED;
        }
      }
    }
    return reason;
  }

  private Reason followChain(ActorState start, Audience audience, @Nullable Viewer viewer) {
    ActorState actor = start;
    while (true) {
      decidedBy = actor;
      Reason settled = beyondVeto(actor, audience, viewer);
      if (settled != null) {
        return settled;
      }
      chain.add(actor);
      if (actor.has(ActorFlag.ALWAYS_RELEVANT)) {
        return Reason.ALWAYS_RELEVANT;
      }
      if (followedOwner(actor) == null) {
        if (actor.has(ActorFlag.ONLY_RELEVANT_TO_OWNER)) {
          return Reason.ONLY_RELEVANT_TO_OWNER;
        }
        if (actor.has(ActorFlag.HIDDEN)) {
          return Reason.HIDDEN;
        }
      }
      ActorState leader = leaderOf(actor);
      if (leader == null) {
        return byDistance(actor, viewer);
      }
      if (chain.contains(leader)) {
        decidedBy = leader;
        return byDistance(leader, viewer);
      }
      actor = leader;
    }
  }

  /** Applies the rules that an actor's own veto has no say in; null if none of them applies. */
  private static @Nullable Reason beyondVeto(
      ActorState actor, Audience audience, @Nullable Viewer viewer) {
    if (!hasLevelOf(actor, audience)) {
      return Reason.LEVEL_NOT_LOADED;
    }
    String group = actor.group();
    if (group != null && !audience.isInGroup(group)) {
      return Reason.NOT_IN_GROUP;
    }
    if (actor.owningAudience() == audience) {
      return Reason.OWNED;
    }
    if (actor.isController()) {
      return Reason.ONLY_RELEVANT_TO_OWNER;
    }
    if (viewer == null) {
      return null;
    }
    if (isOrBelongsTo(actor, viewer.target)) {
      return Reason.VIEW_TARGET;
    }
    return actor.linked(Link.INSTIGATOR) == viewer.target ? Reason.INSTIGATED : null;
  }

  private static Reason byDistance(ActorState actor, @Nullable Viewer viewer) {
    if (viewer == null) {
      return Reason.RECORDED;
    }
    if (viewer.eye.reaches(actor.movement(), actor.cullDistance())) {
      return Reason.IN_RANGE;
    }
    return viewer.graphAdds(actor) ? Reason.ADDED_BY_GRAPH : Reason.OUT_OF_RANGE;
  }

  private boolean vetoes(ActorState actor, NetViewer viewer) {
    if (!actor.overrides(Hook.RELEVANCY_VETO) || !(actor.object() instanceof Actor handle)) {
      return false;
    }
    askedVeto = true;
    try {
      return !NetObjectAccess.get().isNetRelevantFor(handle, viewer);
    } catch (RecordingViewer.NoPlayer asked) {
      if (keptFromRecordings.add(handle.getClass())) {
        LOG.warn(
            "{}.isNetRelevantFor asks which player is looking, so such actors are not recorded."
                + " Let it answer first if viewer.isRecording().",
            actor.className());
      }
      return true;
    } catch (Throwable error) {
      Lifecycle.report(actor, "isNetRelevantFor", error);
      return true; // A broken wall must not reveal what is behind it.
    }
  }

  private static boolean hasLevelOf(ActorState actor, Audience audience) {
    Level level = actor.level();
    return level == null || audience.hasLoaded(level);
  }

  private static boolean isOrBelongsTo(ActorState actor, ActorState target) {
    ActorState above = actor;
    while (above != null && above != target && !above.isController()) {
      above = above.linked(Link.OWNER);
    }
    return above == target;
  }

  private static @Nullable ActorState followedOwner(ActorState actor) {
    return actor.has(ActorFlag.USES_OWNER_RELEVANCY) ? spawned(actor, Link.OWNER) : null;
  }

  private static @Nullable ActorState spawned(ActorState actor, Link link) {
    ActorState target = actor.linked(link);
    return target != null && target.world() == actor.world() ? target : null;
  }
}
