package dev.replication.internal.interest;

import dev.replication.Actor;
import dev.replication.NetExplanation.Reason;
import dev.replication.NetViewer;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.SlotSet;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Hook;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.NetObjectAccess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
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
  private final SlotSet inChain = new SlotSet();
  private final Answers answers = new Answers();
  private int question;
  private boolean metCycle;
  private @Nullable ActorState decidedBy;
  private boolean askedVeto;

  /**
   * Returns the answer of the viewer that comes closest to getting the actor.
   *
   * @param vetoWhenFar whether to ask the veto about an actor that is out of range anyway
   */
  Reason judge(ActorState actor, ConnectionView view, boolean vetoWhenFar) {
    askedVeto = false;
    decidedBy = actor;
    if (!actor.replicates() || actor.layout() == null) {
      return Reason.NOT_REPLICATED;
    }
    if (actor.has(ActorFlag.UNFLUSHED)) {
      return Reason.NEVER_FLUSHED;
    }
    if (view.connection.isReplay()) {
      return judge(actor, view.connection, null, 0, false);
    }
    Reason best = Reason.NO_PLAYER;
    ActorState bestDecidedBy = actor;
    List<Viewer> viewers = view.viewers();
    for (int i = 0; i < viewers.size() && !best.isRelevant(); i++) {
      Reason reason = judge(actor, view.connection, viewers.get(i), i, vetoWhenFar);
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

  /** Forgets what is remembered of one connection, before the next or after any change. */
  void forgetAnswers() {
    answers.clear();
  }

  /** A recording has no viewer: it is a spectator to whom everything is in range. */
  private Reason judge(
      ActorState actor,
      Connection connection,
      @Nullable Viewer viewer,
      int seat,
      boolean vetoWhenFar) {
    question = Answers.question(seat, vetoWhenFar);
    chain.clear();
    long changes = answers.changes();
    Reason reason = followChain(actor, connection, viewer);
    for (int i = 0; i < chain.size(); i++) {
      inChain.remove(chain.get(i).index());
    }
    for (int i = chain.size() - 1; i >= 0; i--) {
      ActorState link = chain.get(i);
      if ((reason.isRelevant() || (vetoWhenFar && reason == Reason.OUT_OF_RANGE))
          && vetoes(link, viewer != null ? viewer : new RecordingViewer(link))) {
        decidedBy = link;
        reason = Reason.VETOED;
      }
      // Around a cycle the answer depends on where one starts.
      if (i > 0 && !metCycle && changes == answers.changes()) {
        answers.put(link, question, reason, Objects.requireNonNull(decidedBy), askedVeto);
      }
    }
    return reason;
  }

  private Reason followChain(ActorState start, Connection connection, @Nullable Viewer viewer) {
    ActorState actor = start;
    metCycle = false;
    while (true) {
      long known = actor == start ? Answers.NONE : answers.get(actor, question);
      if (known != Answers.NONE) {
        decidedBy = actor.requireWorld().objects().at(Answers.decidedBy(known));
        askedVeto |= Answers.askedVeto(known);
        return Answers.reason(known);
      }
      decidedBy = actor;
      Reason settled = beyondVeto(actor, connection, viewer);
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
      inChain.add(actor.index());
      if (inChain.contains(leader.index())) {
        metCycle = true;
        decidedBy = leader;
        return byDistance(leader, viewer);
      }
      actor = leader;
    }
  }

  /** Applies the rules that an actor's own veto has no say in; null if none of them applies. */
  private @Nullable Reason beyondVeto(
      ActorState actor, Connection connection, @Nullable Viewer viewer) {
    Level level = actor.level();
    if (level != null && !connection.hasLoaded(level)) {
      return Reason.LEVEL_NOT_LOADED;
    }
    String group = actor.group();
    if (group != null && !connection.isInGroup(group)) {
      return Reason.NOT_IN_GROUP;
    }
    if (actor.owningConnection() == connection) {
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
    if (viewer.eye.distanceTo(actor.movement()) <= actor.cullDistance()) {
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
      return !NetObjectAccess.BRIDGE.isNetRelevantFor(handle, viewer);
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

  private boolean isOrBelongsTo(ActorState actor, ActorState target) {
    if (actor == target || target.dependents().isEmpty() || actor.topOwner() != target.topOwner()) {
      return actor == target;
    }
    return answers.isBelow(actor, target);
  }

  private static @Nullable ActorState followedOwner(ActorState actor) {
    return actor.has(ActorFlag.USES_OWNER_RELEVANCY) ? spawned(actor, Link.OWNER) : null;
  }

  private static @Nullable ActorState spawned(ActorState actor, Link link) {
    ActorState target = actor.linked(link);
    return target != null && target.world() == actor.world() ? target : null;
  }
}
