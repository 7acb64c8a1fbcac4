package dev.replication.internal.driver;

import dev.replication.NetCounter;
import dev.replication.NetStats;
import dev.replication.internal.support.Counters;
import dev.replication.internal.world.CostMeter;
import dev.replication.internal.world.World;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What stands behind a {@link NetStats}. Immutable throughout. */
public record DriverStats(
    List<Long> counts,
    int actorCount,
    List<NetStats.Connection> connections,
    Frames frames,
    CostMeter.Totals costs) {
  /** The figures of a driver that has done nothing. */
  public static final DriverStats NONE =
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

  /** Returns the figures of several drivers as one, on top of the counts of {@code base}. */
  public static DriverStats sum(DriverStats base, List<DriverStats> parts) {
    List<Long> counts =
        IntStream.range(0, base.counts.size())
            .mapToObj(
                i ->
                    base.counts.get(i) + parts.stream().mapToLong(each -> each.counts.get(i)).sum())
            .toList();
    List<Duration> meanStages =
        IntStream.range(0, Frames.NONE.stages.size())
            .mapToObj(
                i ->
                    parts.stream().mapToLong(each -> each.frames.stages.get(i).toNanos()).average())
            .map(mean -> Duration.ofNanos((long) mean.orElse(0)))
            .toList();
    Duration longest =
        parts.stream()
            .map(each -> each.frames.longest)
            .max(Duration::compareTo)
            .orElse(Duration.ZERO);
    return new DriverStats(
        counts,
        parts.stream().mapToInt(DriverStats::actorCount).sum(),
        parts.stream().flatMap(each -> each.connections.stream()).toList(),
        new Frames(meanStages, longest),
        NONE.costs);
  }

  /** Returns these figures with further counts added. */
  public DriverStats plus(Counters more) {
    List<Long> sums =
        Arrays.stream(NetCounter.values())
            .map(each -> counts.get(each.ordinal()) + more.get(each))
            .toList();
    return new DriverStats(sums, actorCount, connections, frames, costs);
  }

  /** Returns what outlasts a driver. */
  public DriverStats countsOnly() {
    return new DriverStats(counts, 0, List.of(), Frames.NONE, NONE.costs);
  }

  /** Returns these figures with a frame that has taken this long so far. */
  DriverStats withFrameOf(long nanos) {
    Duration longest = Duration.ofNanos(Math.max(nanos, frames.longest.toNanos()));
    return new DriverStats(
        counts, actorCount, connections, new Frames(frames.stages, longest), costs);
  }
}
