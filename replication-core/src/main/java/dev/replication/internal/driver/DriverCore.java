package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetDriver;
import dev.replication.NetMode;
import dev.replication.NetObject;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.packet.Workbench;
import dev.replication.internal.smooth.SmoothPlay;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.Internals;
import dev.replication.internal.world.World;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the two ends share: one thread at a time in the tick, tasks from others, and closing. */
public abstract class DriverCore {
  private static final int MAX_TASKS = 1_000_000;
  private static final VarHandle OF_DRIVER = Internals.field(NetDriver.class, "core");

  /** The world. */
  public final World world;

  /** Where the links take packets apart. */
  public final Workbench workbench = new Workbench();

  /** Null until the game asks for interpolation, prediction or lag compensation. */
  protected @Nullable SmoothPlay smoothPlay;

  private final ReentrantLock turn = new ReentrantLock();
  private final StatsGate statsGate = new StatsGate(this::takeStats);

  /** Guarded by itself, as is the step to {@link #closeRequested}, after which it takes no more. */
  private final Queue<Runnable> tasks = new ArrayDeque<>();

  private @Nullable String closeMessage;
  private volatile boolean closeRequested;
  private volatile boolean closed;
  private boolean dispatchedSinceFlush;

  /** Makes the world of a server or a client. */
  protected DriverCore(DriverSettings settings, boolean isServer) {
    Counters counters = new Counters();
    world =
        new World(
            isServer,
            RepLayoutCache.of(settings.types),
            settings.limits,
            counters,
            new ErrorReporter(settings, counters));
  }

  /** Returns what stands behind a driver. */
  public static DriverCore of(NetDriver driver) {
    return (DriverCore) OF_DRIVER.get(driver);
  }

  /** Returns the stage for smooth play, which runs in every frame from now on. */
  public final SmoothPlay smoothPlay() {
    if (smoothPlay == null) {
      smoothPlay = startSmoothPlay();
    }
    return smoothPlay;
  }

  /** Dispatches. */
  public final void tickDispatch() {
    if (beginTurn("tickDispatch")) {
      try {
        dispatchedSinceFlush = true;
        dispatch();
      } finally {
        endTurn();
      }
    }
  }

  /** Flushes, after dispatching if that is still due. */
  public final void tickFlush() {
    if (beginTurn("tickFlush")) {
      try {
        if (!dispatchedSinceFlush) {
          dispatch();
        }
        dispatchedSinceFlush = false;
        flush();
      } finally {
        endTurn();
      }
    }
  }

  /** Queues a task for the next dispatch. Safe from any thread. */
  public final void execute(Runnable task) {
    synchronized (tasks) {
      if (closeRequested) {
        throw new RejectedExecutionException("The driver is closed, so the task would never run.");
      }
      if (tasks.size() == MAX_TASKS) {
        throw new RejectedExecutionException(
            MAX_TASKS + " tasks are waiting. Is the driver still being ticked?");
      }
      tasks.add(task);
    }
  }

  /** Closes now, or has the tick that is under way do it. Safe from any thread. */
  public final void close(@Nullable String message) {
    synchronized (tasks) {
      if (!closeRequested) {
        closeMessage = message;
        closeRequested = true;
      }
    }
    if (!turn.isHeldByCurrentThread()) {
      closeIfNobodyTicks();
    }
  }

  /** Returns whether {@link #close} has been called. Safe from any thread. */
  public final boolean isClosing() {
    return closeRequested;
  }

  /** Returns the part that this end plays. */
  public abstract NetMode netMode();

  /** Returns the time since the server started. */
  public abstract long serverTimeNanos();

  /** Loads a level. */
  public abstract void loadLevel(String name, Map<String, ? extends NetObject> objects);

  /** Unloads a level. */
  public abstract void unloadLevel(String name);

  /** Returns the figures. Safe from any thread. */
  public final DriverStats stats() {
    return statsGate.read();
  }

  /** Takes the figures, between two ticks. */
  protected abstract DriverStats takeStats();

  /** Makes the stage for smooth play. */
  protected abstract SmoothPlay startSmoothPlay();

  /** Reads and applies what has arrived. */
  protected abstract void dispatch();

  /** Sends. */
  protected abstract void flush();

  /** Ends everything, with the game's message for the peers if it gave one. */
  protected abstract void shutDown(@Nullable String message);

  /** Returns the reason to give the other end for an ending on this one. */
  public static Disconnect asThePeerSeesIt(Disconnect why) {
    return why.cause() == Disconnect.Cause.CLOSED
        ? new Disconnect(Disconnect.Cause.CLOSED_BY_PEER, why.message())
        : why;
  }

  /** Runs the tasks that were waiting when it was called. */
  protected final void runTasks() {
    int left;
    synchronized (tasks) {
      left = tasks.size();
    }
    for (; left > 0; left--) {
      Runnable task;
      synchronized (tasks) {
        task = tasks.remove();
      }
      guard("a task from execute", task);
    }
  }

  /** Runs the game's code, and reports what it throws. */
  public final void guard(String member, Runnable code) {
    try {
      code.run();
    } catch (Throwable error) {
      world.errors().report(null, member, error);
    }
  }

  private boolean beginTurn(String method) {
    if (turn.isHeldByCurrentThread()) {
      throw new IllegalStateException(
          method
              + "() was called from inside a callback of the same driver. Tick only from the game's loop.");
    }
    if (closeRequested) {
      return false;
    }
    if (turn.tryLock()) {
      statsGate.tickBegins();
      if (closed) {
        endTurn();
        return false;
      }
      return true;
    }
    if (closeRequested) {
      return false;
    }
    throw new IllegalStateException(
        method
            + "() was called while another thread is ticking this driver. Tick from one thread, and use execute() from others.");
  }

  private void endTurn() {
    statsGate.tickEnded();
    turn.unlock();
    // Asked after letting go, so that a request which found the turn taken is never missed.
    if (closeRequested) {
      closeIfNobodyTicks();
    }
  }

  private void closeIfNobodyTicks() {
    if (turn.tryLock()) {
      statsGate.tickBegins();
      try {
        if (!closed) {
          closed = true;
          runTasks();
          shutDown(closeMessage);
        }
      } finally {
        statsGate.tickEnded();
        turn.unlock();
      }
    }
  }
}
