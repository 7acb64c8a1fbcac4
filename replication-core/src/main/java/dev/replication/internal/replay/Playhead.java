package dev.replication.internal.replay;

/** Where a replay should be, as its controls and the passing of time decide. */
public final class Playhead {
  private static final long MAX_OVERRUN_NANOS = 5_000_000_000L;

  private final long durationNanos;
  private long overrunNanos;
  private long positionNanos;
  private double speed = 1;
  private boolean paused;
  private boolean claimed;

  /** Where the player must jump before it plays on, or -1. */
  private long jumpNanos;

  private boolean running;
  private long lastTickNanos;

  /** Makes one at the start. */
  public Playhead(long durationNanos) {
    this.durationNanos = durationNanos;
  }

  /** Returns the length of the recording. */
  public long durationNanos() {
    return durationNanos;
  }

  /** Returns the position. */
  public long positionNanos() {
    return positionNanos;
  }

  /** Returns whether time is ignored. */
  public boolean isPaused() {
    return paused;
  }

  /** Pauses or resumes. */
  public void setPaused(boolean paused) {
    this.paused = paused;
    running &= !paused;
  }

  /** Returns the speed. */
  public double speed() {
    return speed;
  }

  /** Sets the speed. */
  public void setSpeed(double speed) {
    this.speed = speed;
  }

  /** Asks for a jump to a position within the recording. */
  public void seek(long nanos) {
    positionNanos = nanos;
    overrunNanos = 0;
    jumpNanos = nanos;
    running = false;
  }

  /** Moves on, at most to the end. */
  public void advance(long nanos) {
    long step = Math.min(nanos, durationNanos - positionNanos);
    positionNanos += step;
    overrunNanos += Math.min(nanos - step, MAX_OVERRUN_NANOS - overrunNanos);
  }

  /** Returns for how long it has been played on past the end, up to a few seconds. */
  long overrunNanos() {
    return overrunNanos;
  }

  /** Notes that a client plays this replay, which only one may. */
  public void claim() {
    if (claimed) {
      throw new IllegalStateException(
          "This replay was already given to a client. Open the file again for another.");
    }
    claimed = true;
  }

  /** Moves on by the real time since the last call. */
  void follow(long nowNanos) {
    if (running) {
      advance((long) ((nowNanos - lastTickNanos) * speed));
    }
    running = !paused;
    lastTickNanos = nowNanos;
  }

  /** Has the time until the next {@link #follow} not count. */
  void hold() {
    running = false;
  }

  boolean wantsJump() {
    return jumpNanos >= 0;
  }

  long takeJump() {
    long nanos = jumpNanos;
    jumpNanos = -1;
    return nanos;
  }
}
