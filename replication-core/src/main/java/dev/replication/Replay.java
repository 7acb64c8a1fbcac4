package dev.replication;

import dev.replication.internal.replay.Playhead;
import dev.replication.internal.replay.ReplayFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * A recording opened for playing, and its controls. Hand it to {@link NetClient.Builder#play}, and
 * tick that client as usual. It plays in real time from the first tick, and rests at its end.
 *
 * <p>The controls belong to the thread that ticks. They take effect in the client's next tick.
 */
public final class Replay implements AutoCloseable {
  final ReplayFile file;
  final Playhead playhead;

  private Replay(ReplayFile file) {
    this.file = file;
    playhead = new Playhead(file.endNanos() - file.startNanos());
  }

  /**
   * Opens a file that {@link NetServer#record} wrote. One that was cut short plays up to the cut.
   * Damage further inside is found when playing reaches it, and disconnects the client.
   *
   * @throws IOException if the file cannot be read, is no recording, has a damaged start, or is in
   *     a newer format
   */
  public static Replay open(Path file) throws IOException {
    return new Replay(ReplayFile.open(Objects.requireNonNull(file, "file")));
  }

  /** Like {@link #open(Path)}, for a recording kept elsewhere. The replay owns the channel. */
  public static Replay open(SeekableByteChannel channel) throws IOException {
    return new Replay(ReplayFile.open(Objects.requireNonNull(channel, "channel"), "The input"));
  }

  /** Returns the time from the first recorded flush to the last. */
  public Duration duration() {
    return Duration.ofNanos(playhead.durationNanos());
  }

  /** Returns how far it has played, from zero to {@link #duration()}. */
  public Duration position() {
    return Duration.ofNanos(playhead.positionNanos());
  }

  /** Returns whether it is paused. */
  public boolean isPaused() {
    return playhead.isPaused();
  }

  /** Stops or resumes following real time. */
  public void setPaused(boolean paused) {
    playhead.setPaused(paused);
  }

  /** Returns how many recorded seconds pass in a real one. */
  public double speed() {
    return playhead.speed();
  }

  /** Sets how many recorded seconds pass in a real one; above zero. Default 1. */
  public void setSpeed(double speed) {
    if (!(speed > 0) || Double.isInfinite(speed)) {
      throw new IllegalArgumentException(
          "speed must be above zero and finite, but is " + speed + ". To stop, use setPaused.");
    }
    playhead.setSpeed(speed);
  }

  /**
   * Jumps to a position, which is clamped to the recording. Multicasts on the way do not run. Every
   * spawned replica ends as {@link EndPlayReason#IRRELEVANT}, and those of that moment begin as new
   * objects; {@link NetDriver#find} gets one by its guid. Objects of levels stay the same objects.
   */
  public void seek(Duration position) {
    playhead.seek(clamp(Objects.requireNonNull(position, "position")));
  }

  /**
   * Plays on by this much, with every callback and multicast, even while paused. Use it on a paused
   * replay to step, or to play by a clock of your own.
   */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Cannot advance by " + time + ". To go back, use seek.");
    }
    playhead.advance(clamp(time));
  }

  /** Closes the file. Closing the client that plays it does that too. */
  @Override
  public void close() {
    file.close();
  }

  private long clamp(Duration time) {
    if (time.isNegative()) {
      return 0;
    }
    return time.compareTo(duration()) > 0 ? playhead.durationNanos() : time.toNanos();
  }
}
