package dev.replication.netty;

import dev.replication.MatchHost;
import dev.replication.NetCounter;
import dev.replication.NetDriver;
import dev.replication.NetStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@link NetStats} to Micrometer. To use it, add {@code io.micrometer:micrometer-core} or one
 * of its registries to the game.
 *
 * <pre>{@code
 * NetMetrics.of(host).bindTo(registry);
 * }</pre>
 *
 * <p>The meters' names start with {@code replication}. Their number is fixed: the only tags are the
 * names of counters and stages, and never that of a match, a player or an address.
 */
@SuppressWarnings("exports") // Micrometer is optional, so a game that uses it requires it itself.
public final class NetMetrics implements MeterBinder {
  /** A scrape reads every meter, and should cost the game one snapshot. */
  private static final long FRESH_NANOS = 100_000_000;

  private final Supplier<NetStats> source;
  private final @Nullable MatchHost host;
  private final Tags tags;
  private @Nullable NetStats latest;
  private long takenAtNanos;

  private NetMetrics(Supplier<NetStats> source, @Nullable MatchHost host, String[] tags) {
    this.source = source;
    this.host = host;
    this.tags = Tags.of(tags);
  }

  /**
   * Measures a server or a client.
   *
   * @param tags keys and values in turn, which tell several drivers in one registry apart
   */
  public static NetMetrics of(NetDriver driver, String... tags) {
    return new NetMetrics(Objects.requireNonNull(driver, "driver")::stats, null, tags);
  }

  /**
   * Measures all matches of a host together.
   *
   * @param tags keys and values in turn, which tell several hosts in one registry apart
   */
  public static NetMetrics of(MatchHost host, String... tags) {
    return new NetMetrics(Objects.requireNonNull(host, "host")::stats, host, tags);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    // A counter holds this object weakly, and the gauges keep it alive.
    for (NetCounter counter : NetCounter.values()) {
      FunctionCounter.builder(
              "replication.events", this, self -> (double) self.stats().count(counter))
          .tags(tags.and("kind", nameOf(counter)))
          .register(registry);
    }
    for (NetStats.Stage stage : NetStats.Stage.values()) {
      time(
          registry, "frame.mean", tags.and("stage", nameOf(stage)), () -> stats().frameTime(stage));
    }
    time(registry, "frame.longest", tags, () -> stats().longestFrameTime());
    time(registry, "rtt.mean", tags, () -> nanos(mean(link -> link.roundTripTime().toNanos())));
    time(
        registry,
        "wait.longest",
        tags,
        () -> nanos(each(link -> link.longestWait().toNanos()).max().orElse(0)));
    gauge(registry, "connections", () -> stats().connections().size());
    gauge(registry, "actors", () -> stats().actorCount());
    gauge(registry, "loss.mean", () -> mean(NetStats.Connection::loss));
    gauge(
        registry,
        "sent.bytes.per.second",
        () -> each(NetStats.Connection::bytesSentPerSecond).sum());
    gauge(
        registry,
        "received.bytes.per.second",
        () -> each(NetStats.Connection::bytesReceivedPerSecond).sum());
    gauge(registry, "held.bytes", () -> each(NetStats.Connection::heldBytes).sum());
    MatchHost matches = host;
    if (matches != null) {
      gauge(registry, "matches", () -> matches.load().matches());
    }
  }

  private void gauge(MeterRegistry registry, String name, Supplier<Number> value) {
    Gauge.builder("replication." + name, value).tags(tags).register(registry);
  }

  private static void time(
      MeterRegistry registry, String name, Tags all, Supplier<Duration> value) {
    TimeGauge.builder("replication." + name, () -> value.get().toNanos(), TimeUnit.NANOSECONDS)
        .tags(all)
        .register(registry);
  }

  private DoubleStream each(ToDoubleFunction<NetStats.Connection> figure) {
    return stats().connections().stream().mapToDouble(figure);
  }

  private double mean(ToDoubleFunction<NetStats.Connection> figure) {
    return each(figure).average().orElse(0);
  }

  private synchronized NetStats stats() {
    if (latest == null || System.nanoTime() - takenAtNanos > FRESH_NANOS) {
      latest = source.get();
      takenAtNanos = System.nanoTime();
    }
    return latest;
  }

  private static Duration nanos(double nanos) {
    return Duration.ofNanos((long) nanos);
  }

  private static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
