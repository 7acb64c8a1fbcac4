package dev.replication.internal.replay;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Takes frames from the tick without ever blocking it, and writes them on a thread of its own. */
public final class RecordingWriter {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Frame(long timeNanos, byte[] entries) {
    long heapBytes() {
      return entries.length + 64L;
    }
  }

  private static final Frame END = new Frame(-1, new byte[0]);
  private static final int WAIT_SECONDS = 10;

  private final String name;
  private final long mostWaitingBytes;
  private final BlockingQueue<Frame> queue = new LinkedBlockingQueue<>();
  private final AtomicLong waitingBytes = new AtomicLong();
  private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
  private final CompletableFuture<Void> finished = new CompletableFuture<>();
  private volatile boolean stopped;

  RecordingWriter(String name, long mostWaitingBytes) {
    this.name = name;
    this.mostWaitingBytes = mostWaitingBytes;
  }

  /** Returns whether frames are still taken. */
  public boolean isActive() {
    return !stopped;
  }

  /** Takes no more frames, and returns a future for the writing of the rest. */
  public CompletableFuture<Void> stop() {
    end();
    return finished.copy();
  }

  /** Stops, and waits a bounded time for the file, even on a thread that is interrupted. */
  public void stopAndWait() {
    try {
      stop().orTimeout(WAIT_SECONDS, TimeUnit.SECONDS).join();
    } catch (CompletionException failedOrSlow) {
      fail("it was still being written after " + WAIT_SECONDS + " s. Use a faster disk.", null);
      throw new UncheckedIOException(Objects.requireNonNull(failure()));
    }
  }

  void start(OutputStream out, Catalog catalog) {
    Thread thread = new Thread(() -> run(out, catalog), "replication-recording");
    thread.setDaemon(true);
    thread.start();
  }

  /** Hands a frame over. One that is alone may be of any size. */
  void offer(long timeNanos, byte[] entries) {
    Frame frame = new Frame(timeNanos, entries);
    if (waitingBytes.getAndAdd(frame.heapBytes()) > mostWaitingBytes) {
      fail(
          "the disk is too slow, and more than "
              + mostWaitingBytes
              + " bytes were waiting for it. Use a faster one, or raise"
              + " NetLimits.maxConnectionBytes.",
          null);
    } else {
      queue.add(frame);
    }
  }

  /** Returns what ended the recording early, or null. */
  @Nullable IOException failure() {
    return failure.get();
  }

  boolean isFinished() {
    return finished.isDone();
  }

  /**
   * Ends the recording, unless it has failed before. What was handed over is still written, if the
   * disk allows.
   */
  void fail(String problem, @Nullable Throwable cause) {
    IOException error = new IOException("Recording to " + name + " has ended: " + problem, cause);
    if (failure.compareAndSet(null, error)) {
      end();
      finished.completeExceptionally(error);
    }
  }

  private synchronized void end() {
    if (!stopped) {
      stopped = true;
      queue.add(END);
    }
  }

  @SuppressWarnings("ReferenceEquality") // END is a marker.
  private void run(OutputStream out, Catalog catalog) {
    try (out) {
      ChunkWriter chunks = new ChunkWriter(out, catalog);
      Frame frame;
      while ((frame = queue.poll(1, TimeUnit.SECONDS)) != END) {
        if (frame == null) {
          chunks.finishChunk(); // The server may hang, and its last frames would show why.
        } else {
          waitingBytes.addAndGet(-frame.heapBytes());
          chunks.add(frame.timeNanos(), frame.entries());
        }
      }
      chunks.finishChunk();
    } catch (Throwable error) {
      fail(error + ". Check that the disk has room. The part written so far plays.", error);
    }
    queue.clear();
    if (failure() == null) {
      finished.complete(null);
    }
  }
}
