package dev.replication.internal.driver;

import dev.replication.NetException;
import dev.replication.NetLimits;
import dev.replication.NetTypes;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.wire.Outbox;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What both builders collect. A driver copies what it needs when it starts. */
public abstract class DriverSettings {
  final NetTypes types;
  final BiFunction<String, Throwable, NetException> exceptions;

  /** The limits. */
  public NetLimits limits = NetLimits.DEFAULT;

  /** How long the other end may be silent. */
  public long timeoutNanos = Duration.ofSeconds(15).toNanos();

  /** A connection's byte budget. */
  public int maxBytesPerSecond = 100_000;

  /** The error handler, or null for the log. */
  public @Nullable Consumer<Throwable> onError;

  /** Makes the defaults; {@code exceptions} makes what the error handler gets. */
  protected DriverSettings(NetTypes types, BiFunction<String, Throwable, NetException> exceptions) {
    this.exceptions = exceptions;
    this.types = types;
  }

  /** Makes a copy. */
  protected DriverSettings(DriverSettings other) {
    this(other.types, other.exceptions);
    limits = other.limits;
    timeoutNanos = other.timeoutNanos;
    maxBytesPerSecond = other.maxBytesPerSecond;
    onError = other.onError;
  }

  /** Returns the settings of a link whose peer may send single operations of this size. */
  public PacketLink.Settings link(long largestOperationBytes) {
    int largestMessage =
        (int) Math.min(Integer.MAX_VALUE / 8, largestOperationBytes + 2 * Outbox.BATCH_BYTES);
    return new PacketLink.Settings(
        maxBytesPerSecond, largestMessage, limits.maxConnectionBytes(), timeoutNanos);
  }
}
