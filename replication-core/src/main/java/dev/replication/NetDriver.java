package dev.replication;

import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One end of a game's network: a {@link NetServer} or a {@link NetClient}. Call {@link
 * #tickFlush()} once per frame.
 *
 * <p>A driver has no thread of its own. The game's callbacks run inside the tick, or inside a call
 * such as {@code spawn}, on the calling thread, and the driver and its objects belong to that
 * thread. Only {@link #execute}, {@link #stats} and {@link #close} are safe from others.
 */
public abstract sealed class NetDriver implements AutoCloseable permits NetServer, NetClient {

  private final DriverCore core;

  NetDriver(DriverCore core) {
    this.core = core;
    core.world.setDriver(this);
  }

  /** Starts setting up a server. */
  public static NetServer.Builder server(NetTypes types) {
    return new NetServer.Builder(types);
  }

  /** Starts setting up a client. */
  public static NetClient.Builder client(NetTypes types) {
    return new NetClient.Builder(types);
  }

  /**
   * Reads packets, applies them and runs callbacks. Call it at the start of a frame to act on input
   * in that same frame; otherwise {@link #tickFlush()} alone is enough.
   *
   * @throws IllegalStateException if called from a callback, or while another thread is ticking
   */
  public final void tickDispatch() {
    core.tickDispatch();
  }

  /**
   * Compares, schedules and sends, after dispatching if that has not happened since the last flush.
   * On a closed driver it does nothing.
   *
   * @throws IllegalStateException if called from a callback, or while another thread is ticking
   */
  public final void tickFlush() {
    core.tickFlush();
  }

  /**
   * Runs a task in the next dispatch. Safe from any thread. A task that is accepted always runs:
   * {@link #close()} runs those that are still waiting, before anything ends.
   *
   * @throws java.util.concurrent.RejectedExecutionException if the driver is closed or closing, or
   *     a million tasks are already waiting
   */
  public final void execute(Runnable task) {
    core.execute(Objects.requireNonNull(task, "task"));
  }

  /**
   * Tells the peers, ends every object and frees the transports. Safe from any thread and from a
   * callback: if a tick is under way, this returns at once and that tick finishes the job.
   *
   * <p>Reliable calls that were made before this run first. While a peer has yet to acknowledge
   * them and still answers, closing blocks, for at most two seconds.
   */
  @Override
  public final void close() {
    core.close(null);
  }

  /** Returns the part that this driver plays at the moment. */
  public final NetMode netMode() {
    return core.netMode();
  }

  /** Returns the time since the server started; on a client an estimate that never goes back. */
  public final Duration serverTime() {
    return Duration.ofNanos(core.serverTimeNanos());
  }

  /**
   * Puts an actor into play and runs its {@code beginPlay}. Clients get it as it is at the next
   * flush. A client may only spawn actors that do not replicate.
   *
   * @throws NetTypeException if the actor replicates and its class is not registered
   */
  public final <A extends Actor> A spawn(A actor) {
    Lifecycle.spawn(core.world, actor.actorState());
    return actor;
  }

  /** Returns a snapshot of the live actors of a type, oldest first. */
  public final <A extends Actor> List<A> actors(Class<A> type) {
    return core.world.objects().actors(type);
  }

  /** Returns the live object with this guid, if this end has it. */
  public final Optional<NetObject> find(long netGuid) {
    return Optional.ofNullable(core.world.objects().find(netGuid)).map(ObjectState::object);
  }

  /**
   * Puts a level's objects into play. Each end makes its own, with the same names and classes, and
   * a client gets the level's state while both ends have it loaded.
   */
  public final void loadLevel(String name, Map<String, ? extends NetObject> objects) {
    core.loadLevel(Objects.requireNonNull(name, "name"), objects);
  }

  /** Ends a level's objects. When the server does this, they end on its clients too. */
  public final void unloadLevel(String name) {
    core.unloadLevel(name);
  }

  /**
   * Returns the current figures. Safe from any thread: during another thread's tick it waits for
   * that to end. Once the tick is 100 ms old it returns the figures last taken, with the tick's age
   * as their {@link NetStats#longestFrameTime()}.
   */
  public final NetStats stats() {
    return new NetStats(core.stats());
  }

  final DriverCore core() {
    return core;
  }
}
