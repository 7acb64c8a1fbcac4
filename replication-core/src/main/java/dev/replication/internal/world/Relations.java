package dev.replication.internal.world;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What travels of an actor beside its movement and its fields, and seldom changes.
 *
 * @param guids the end of each {@link Link}, or 0
 * @param teleports how often it has been teleported
 * @param throttled whether it updates so rarely that a long silence need not be a rest
 * @param base what its movement is relative to
 * @param origin the step of a prediction that spawned it
 */
public record Relations(
    List<Long> guids,
    boolean simulatesPhysics,
    int teleports,
    boolean throttled,
    @Nullable Base base,
    @Nullable Origin origin) {

  /** A base, with the words of its anchor; see {@link Bases}. */
  public record Base(long guid, List<Long> anchor) {
    static Base of(ActorState base, MovementPrecision precision) {
      long[] words = new long[Pose.WORDS];
      base.movement().pose().quantize(precision, words);
      return new Base(base.guid(), Arrays.stream(words).boxed().toList());
    }

    /** Returns where the base was, at most a second before. */
    public Pose anchorPose(MovementPrecision precision) {
      return Pose.restore(precision, anchor.stream().mapToLong(word -> word).toArray());
    }
  }

  /** Which spawn of which input of which actor it was, and the server's time then. */
  public record Origin(long spawner, long input, long ordinal, long micros) {}

  /** No references, and nothing else. */
  public static final Relations NONE = of(Map.of(), false, 0, false, null);

  /** Returns an actor's relations now, which is {@code previous} itself if they are the same. */
  public static Relations of(ActorState actor, Relations previous) {
    Ride ride = actor.ride();
    Relations now =
        new Relations(
            actor.links == null
                ? NONE.guids
                : Link.ALL.stream().map(link -> guidAt(actor, link)).toList(),
            actor.has(ActorFlag.SIMULATES_PHYSICS),
            actor.teleports(),
            actor.isThrottled(),
            ride == null ? null : ride.sent,
            actor.links == null ? null : actor.links.origin);
    return now.equals(previous) ? previous : now;
  }

  /** Returns the relations with these guids, and no other links. */
  public static Relations of(
      Map<Link, Long> links,
      boolean physics,
      int teleports,
      boolean throttled,
      @Nullable Base base) {
    List<Long> guids = Link.ALL.stream().map(link -> links.getOrDefault(link, 0L)).toList();
    return new Relations(guids, physics, teleports, throttled, base, null);
  }

  /** Reads what {@link #write} wrote. */
  public static Relations read(BitReader in) {
    List<Long> guids =
        Link.ALL.stream().map(link -> in.readBit() ? in.readVarUnsigned() : 0).toList();
    boolean physics = in.readBit();
    int teleports = in.readBit() ? (int) in.readVarSigned() : 0;
    boolean more = in.readBit();
    return new Relations(
        guids,
        physics,
        teleports,
        more && in.readBit(),
        more && in.readBit() ? readBase(in) : null,
        more && in.readBit() ? readOrigin(in) : null);
  }

  /** Writes these relations. */
  public void write(BitWriter out) {
    for (long guid : guids) {
      out.writeBit(guid != 0);
      if (guid != 0) {
        out.writeVarUnsigned(guid);
      }
    }
    out.writeBit(simulatesPhysics);
    out.writeBit(teleports != 0);
    if (teleports != 0) {
      out.writeVarSigned(teleports);
    }
    boolean more = throttled || base != null || origin != null;
    out.writeBit(more);
    if (more) {
      out.writeBit(throttled);
      out.writeBit(base != null);
      if (base != null) {
        out.writeVarUnsigned(base.guid);
        base.anchor.forEach(out::writeVarSigned);
      }
      out.writeBit(origin != null);
      if (origin != null) {
        LongStream.of(origin.spawner, origin.input, origin.ordinal, origin.micros)
            .forEach(out::writeVarUnsigned);
      }
    }
  }

  /** Returns the guid at the end of a link, or 0. */
  public long guid(Link link) {
    return guids.get(link.ordinal());
  }

  private static long guidAt(ActorState actor, Link link) {
    ActorState target = actor.linked(link);
    return target == null || target.world() != actor.world() ? 0 : target.guid();
  }

  private static Base readBase(BitReader in) {
    return new Base(
        in.readVarUnsigned(),
        LongStream.range(0, Pose.WORDS).mapToObj(word -> in.readVarSigned()).toList());
  }

  private static Origin readOrigin(BitReader in) {
    return new Origin(
        in.readVarUnsigned(), in.readVarUnsigned(), in.readVarUnsigned(), in.readVarUnsigned());
  }
}
