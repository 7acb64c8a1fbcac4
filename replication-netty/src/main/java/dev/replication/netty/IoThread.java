package dev.replication.netty;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The event loop that serves one socket: borrowed from the game's group, or the socket's own. */
final class IoThread {
  /** Bounds each wait for the loop, which may be busy with the game's own tasks. */
  static final long PATIENCE_MILLIS = 10_000;

  private static final ThreadFactory DAEMONS = new DefaultThreadFactory("replication-udp", true);

  private final EventLoop loop;
  private volatile @Nullable Thread ownThread;

  private IoThread() {
    ThreadFactory remembering = task -> ownThread = DAEMONS.newThread(task);
    loop = new SingleThreadIoEventLoop(null, remembering, NioIoHandler.newFactory());
  }

  private IoThread(EventLoop borrowed) {
    loop = borrowed;
  }

  static IoThread of(@Nullable EventLoopGroup shared) {
    if (shared == null) {
      return new IoThread();
    }
    // A game that ticks on one of its loops stays on it, so that no loop ever waits for another.
    for (EventExecutor executor : shared) {
      if (executor.inEventLoop() && executor instanceof EventLoop current) {
        return new IoThread(current);
      }
    }
    return new IoThread(shared.next());
  }

  EventLoop loop() {
    return loop;
  }

  /** Runs a task on the loop, and returns false if that has stopped and closed its channels. */
  boolean run(Runnable task) {
    if (loop.inEventLoop()) {
      task.run();
      return true;
    }
    try {
      loop.execute(task);
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  /** Runs a task that closes sockets, waits until their ports are free, and releases the thread. */
  void finish(Runnable closing) {
    if (run(closing) && !loop.inEventLoop()) {
      try {
        // NIO frees a port only when its selector next runs, which a scheduled task waits for.
        loop.submit(() -> {}).awaitUninterruptibly(PATIENCE_MILLIS);
        loop.schedule(() -> {}, 1, TimeUnit.MILLISECONDS).awaitUninterruptibly(PATIENCE_MILLIS);
      } catch (RejectedExecutionException stopped) {
        // A loop closes its channels as it shuts down.
      }
    }
    release();
  }

  /** Ends the thread and waits for it, unless it is borrowed. */
  @SuppressWarnings("FutureReturnValueIgnored") // The future completes before the thread has ended.
  void release() {
    Thread thread = ownThread;
    if (thread == null) {
      return;
    }
    loop.shutdownGracefully(0, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    try {
      thread.join(PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
