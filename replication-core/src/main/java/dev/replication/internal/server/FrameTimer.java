package dev.replication.internal.server;

import dev.replication.NetStats.Stage;
import dev.replication.internal.driver.DriverStats;
import dev.replication.internal.driver.LinkMeter;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times the stages of the server's frame. This is the one use of the real clock, and nothing that
 * is sent depends on it.
 */
final class FrameTimer {
  private static final int STAGES = Stage.values().length;

  private static final class Window {
    final long[] stageNanos = new long[STAGES];
    long frames;
    long longestNanos;
  }

  private final long[] thisFrame = new long[STAGES];
  private Window previous = new Window();
  private Window current = new Window();
  private long windowStartNanos;
  private @Nullable Stage stage;
  private long stageStartNanos;
  private @Nullable Object event;

  FrameTimer(long nowNanos) {
    windowStartNanos = nowNanos;
  }

  /** Ends the running stage, if any, and starts the next, if any. */
  void enter(@Nullable Stage next) {
    long now = System.nanoTime();
    if (stage != null) {
      thisFrame[stage.ordinal()] += now - stageStartNanos;
      if (event != null) {
        FlightEvents.endStage(event, stage);
      }
    }
    stage = next;
    stageStartNanos = now;
    event = next == null ? null : FlightEvents.beginStage();
  }

  /** Stops timing, as the game's own part of the frame follows. */
  void leave() {
    enter(null);
  }

  /** Ends the last stage of a frame that began at {@code nowNanos} on the transport's clock. */
  void endFrame(long nowNanos) {
    leave();
    long total = 0;
    for (int i = 0; i < STAGES; i++) {
      total += thisFrame[i];
      current.stageNanos[i] += thisFrame[i];
      thisFrame[i] = 0;
    }
    current.frames++;
    current.longestNanos = Math.max(current.longestNanos, total);
    if (nowNanos - windowStartNanos >= LinkMeter.WINDOW_NANOS) {
      windowStartNanos = nowNanos;
      Window reused = previous;
      previous = current;
      current = reused;
      Arrays.fill(current.stageNanos, 0);
      current.frames = 0;
      current.longestNanos = 0;
    }
  }

  DriverStats.Frames recent() {
    long frames = Math.max(1, previous.frames + current.frames);
    return new DriverStats.Frames(
        IntStream.range(0, STAGES)
            .mapToObj(
                i -> Duration.ofNanos((previous.stageNanos[i] + current.stageNanos[i]) / frames))
            .toList(),
        Duration.ofNanos(Math.max(previous.longestNanos, current.longestNanos)));
  }
}
