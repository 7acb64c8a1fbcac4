package dev.replication;

import dev.replication.internal.replay.RecordingWriter;
import java.util.concurrent.CompletableFuture;

/**
 * A recording that a server is making, from {@link NetServer#record}. It ends when it is stopped,
 * when the server closes, or when the disk is full or too slow; such a failure also goes to the
 * server's error handler. What was written until then can be played. Safe from any thread.
 */
public final class Recording implements AutoCloseable {
  private final RecordingWriter writer;

  Recording(RecordingWriter writer) {
    this.writer = writer;
  }

  /** Returns whether flushes are still being recorded. */
  public boolean isActive() {
    return writer.isActive();
  }

  /**
   * Ends the recording with the last flush, and returns at once. The future completes, on another
   * thread, when the file is written and closed. It fails with the {@link java.io.IOException} that
   * ended the recording early, if one did.
   */
  public CompletableFuture<Void> stop() {
    return writer.stop();
  }

  /**
   * Stops, and waits up to ten seconds for the file. In a running game's loop use {@link #stop()}.
   *
   * @throws java.io.UncheckedIOException if the recording failed, or is still not written
   */
  @Override
  public void close() {
    writer.stopAndWait();
  }
}
