package dev.replication.internal.driver;

import dev.replication.NetCounter;
import dev.replication.NetStats;
import dev.replication.internal.world.CostMeter;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What stands behind a {@link NetStats}. Immutable throughout. */
public record DriverStats(
    List<Long> counts,
    int actorCount,
    List<NetStats.Connection> connections,
    Frames frames,
    CostMeter.Totals costs) {
  static final DriverStats NONE =
      new DriverStats(
          Collections.nCopies(NetCounter.values().length, 0L),
          0,
          List.of(),
          Frames.NONE,
          CostMeter.Totals.NONE);

  /** The mean time of each stage in recent frames, and the slowest of those frames. */
  public record Frames(List<Duration> stages, Duration longest) {
    /** No frames. */
    public static final Frames NONE =
        new Frames(
            Collections.nCopies(NetStats.Stage.values().length, Duration.ZERO), Duration.ZERO);
  }

  /** Takes the figures of a world. */
  public static DriverStats of(World world, List<NetStats.Connection> connections, Frames frames) {
    return new DriverStats(
        Arrays.stream(NetCounter.values()).map(world.counters()::get).toList(),
        world.objects().actorCount(),
        connections,
        frames,
        world.costs().totals());
  }

  /** Returns these figures with a frame that has taken this long so far. */
  DriverStats withFrameOf(long nanos) {
    Duration longest = Duration.ofNanos(Math.max(nanos, frames.longest.toNanos()));
    return new DriverStats(
        counts, actorCount, connections, new Frames(frames.stages, longest), costs);
  }
}
