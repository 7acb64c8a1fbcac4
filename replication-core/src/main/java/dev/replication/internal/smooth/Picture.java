package dev.replication.internal.smooth;

import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Bases;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.World;
import org.jspecify.annotations.Nullable;

/**
 * Where one player sees the actors at one time. A client draws by it and the server rewinds by it,
 * so the two agree.
 *
 * <p>Some actors are seen in the past, by their tracks, and those that the player predicts in the
 * present. A rider is placed on its base wherever that is seen, so the two may be of different
 * times.
 */
abstract class Picture {
  /** An attached actor that rests this long while its parent moves does not follow it. */
  private static final long DETACHED_NANOS = 250_000_000;

  private final World world;

  Picture(World world) {
    this.world = world;
  }

  /** Returns an actor's track, or null if it has none. */
  abstract @Nullable Track trackOf(ActorState actor);

  /** Returns whether an actor is seen as it is now, though it may have a track. */
  abstract boolean isPresent(ActorState actor);

  /** Reads a track at this picture's time. */
  abstract Track.Key read(Track track, boolean extrapolates);

  /** Has the last word on a pose; the key is what its track gave, if one was read. */
  Pose finish(ActorState actor, Track.@Nullable Key key, Pose pose) {
    return pose;
  }

  /** Returns where an actor is seen, in the world. */
  final Pose poseOf(ActorState actor) {
    return poseOf(actor, 0);
  }

  /** Returns where a placement is seen, which depends on where its base is. */
  final Pose inWorld(Placement placement) {
    return inWorld(placement, 0);
  }

  /** Returns where an actor is seen before {@link #finish}. */
  final Pose rawPoseOf(ActorState actor) {
    return rawPoseOf(actor, keyOf(actor), 0);
  }

  /** Returns the base and the pose of a key, with its anchor if there is no such actor here. */
  final Placement placementOf(Track.Key key) {
    Relations.Base base = key.base();
    if (base == null) {
      return new Placement(null, key.pose());
    }
    return world.objects().find(base.guid()) instanceof ActorState carrier
        ? new Placement(carrier, key.pose())
        : new Placement(null, key.pose().onto(base.anchorPose(world.precision())));
  }

  private Pose poseOf(ActorState actor, int depth) {
    if (depth > 2 * Bases.MAX_DEPTH) {
      return actor.movement().pose(); // Replicas arrive one by one, and may loop for a moment.
    }
    Track.Key key = keyOf(actor);
    return finish(actor, key, rawPoseOf(actor, key, depth));
  }

  private Track.@Nullable Key keyOf(ActorState actor) {
    Track track = isPresent(actor) ? null : trackOf(actor);
    return track == null ? null : read(track, followedParent(actor) == null);
  }

  private Pose rawPoseOf(ActorState actor, Track.@Nullable Key key, int depth) {
    if (key == null) {
      return inWorld(Placement.of(actor), depth);
    }
    ActorState parent = key.base() == null ? followedParent(actor) : null;
    if (parent == null) {
      return inWorld(placementOf(key), depth);
    }
    // Both travel in world space, so the offset is found from the states of one server time.
    Pose parentThen = new AtServerTime(key.serverNanos()).poseOf(parent);
    Pose parentSeen = poseOf(parent, depth + 1);
    return parentSeen.equals(parentThen)
        ? key.pose()
        : key.pose().within(parentThen).onto(parentSeen);
  }

  private Pose inWorld(Placement placement, int depth) {
    ActorState base = placement.base();
    return base == null ? placement.pose() : placement.pose().onto(poseOf(base, depth + 1));
  }

  /** Returns the attach parent that the game moves an actor with, or null. */
  @Nullable ActorState followedParent(ActorState actor) {
    ActorState parent = actor.linked(Link.ATTACH_PARENT);
    Track above = parent == null ? null : trackOf(parent);
    Track own = trackOf(actor);
    if (above == null || own == null) {
      return null;
    }
    above.keepHistory();
    long behindNanos = above.changedAtNanos() - own.changedAtNanos();
    return behindNanos > DETACHED_NANOS + own.delayNanos() ? null : parent;
  }

  /** The world as the server had it. */
  private final class AtServerTime extends Picture {
    private final long nanos;

    AtServerTime(long nanos) {
      super(Picture.this.world);
      this.nanos = nanos;
    }

    @Override
    @Nullable Track trackOf(ActorState actor) {
      return Picture.this.trackOf(actor);
    }

    @Override
    boolean isPresent(ActorState actor) {
      return false;
    }

    @Override
    Track.Key read(Track track, boolean extrapolates) {
      track.keepHistory();
      return track.atServerTime(nanos);
    }

    @Override
    @Nullable ActorState followedParent(ActorState actor) {
      return null;
    }
  }
}
