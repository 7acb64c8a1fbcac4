package dev.replication.internal.world;

import dev.replication.EndPlayReason;
import dev.replication.NetDriver;
import dev.replication.NetLimits;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the stages of one driver share: its objects, types, clock and error handler. */
public final class World {
  /** The cull distance of a server that sets none. */
  public static final double DEFAULT_CULL_DISTANCE = 15_000;

  /** A server's actors that have a base. */
  final Set<ActorState> riders = new LinkedHashSet<>();

  private @Nullable Connection caller;

  private final boolean server;
  private final RepLayoutCache layouts;
  private final NetLimits limits;
  private final Counters counters;
  private final ErrorSink errors;
  private final NetworkObjectList objects;
  private final WorldFreezer freezer = new WorldFreezer(this);

  private final @Nullable StateLayout[] stateLayouts;
  private final CostMeter costs = new CostMeter();
  private @Nullable StateLayout[] sentLayouts;
  private @Nullable ServerBuild serverBuild;
  private @Nullable NetDriver driver;
  private WorldListener listener = WorldListener.NOBODY;
  private MovementPrecision precision = MovementPrecision.DEFAULT;
  private double defaultCullDistance = DEFAULT_CULL_DISTANCE;
  private long tick;
  private boolean closed;

  /** Makes an empty world. */
  public World(
      boolean server,
      RepLayoutCache layouts,
      NetLimits limits,
      Counters counters,
      ErrorSink errors) {
    this.server = server;
    this.layouts = layouts;
    this.limits = limits;
    this.counters = counters;
    this.errors = errors;
    objects = new NetworkObjectList(server);

    stateLayouts = new StateLayout[layouts.classCount()];
    sentLayouts = stateLayouts;
  }

  /** Returns whether this is a server's world. */
  public boolean isServer() {
    return server;
  }

  /** Returns the registered types. */
  public RepLayoutCache layouts() {
    return layouts;
  }

  /** Returns a class's fields together with the built-in ones. */
  public StateLayout stateLayout(RepLayout layout) {
    StateLayout known = stateLayouts[layout.classId()];
    if (known == null) {
      known = new StateLayout(layout);
      stateLayouts[layout.classId()] = known;
    }
    return known;
  }

  /** Returns the server's types if this is a client of another build, or else null. */
  public @Nullable ServerBuild serverBuild() {
    return serverBuild;
  }

  /** Has a client speak in the types of a server of another build from now on. */
  public void setServerBuild(ServerBuild build) {
    serverBuild = build;
    sentLayouts = new StateLayout[build.classCount()];
  }

  /** Returns how many classes the server has. */
  public int sentClassCount() {
    return sentLayouts.length;
  }

  /** Returns how many RPCs the server has. */
  public int sentRpcCount() {
    return serverBuild == null ? layouts.rpcCount() : serverBuild.rpcCount();
  }

  /** Returns the layout in which the server sends the class with one of its ids. */
  public StateLayout sentLayout(int classId) {
    StateLayout known = sentLayouts[classId];
    if (known == null) {
      known =
          serverBuild == null
              ? new StateLayout(Objects.requireNonNull(layouts.byId(classId)))
              : new StateLayout(serverBuild.classAt(classId));
      sentLayouts[classId] = known;
    }
    return known;
  }

  /** Returns the limits. */
  public NetLimits limits() {
    return limits;
  }

  /** Returns the counters. */
  public Counters counters() {
    return counters;
  }

  /** Returns where the game's exceptions go. */
  public ErrorSink errors() {
    return errors;
  }

  /** Returns the registry. */
  public NetworkObjectList objects() {
    return objects;
  }

  /** Returns what freezes this world's values. */
  public WorldFreezer freezer() {
    return freezer;
  }

  /** Returns the count of bytes per class, field and RPC. */
  public CostMeter costs() {
    return costs;
  }

  /** Returns the public driver, to be handed to the game and never called. */
  public NetDriver driver() {
    return Objects.requireNonNull(driver);
  }

  /** Names the public driver. */
  public void setDriver(NetDriver driver) {
    this.driver = driver;
  }

  /** Returns who hears of changes. */
  public WorldListener listener() {
    return listener;
  }

  /** Names who hears of changes. */
  public void setListener(WorldListener listener) {
    this.listener = listener;
  }

  /** Returns how finely movement travels. */
  public MovementPrecision precision() {
    return precision;
  }

  /** Says how finely movement travels. */
  public void setPrecision(MovementPrecision precision) {
    this.precision = precision;
  }

  /** Returns the cull distance of actors that set none. */
  public double defaultCullDistance() {
    return defaultCullDistance;
  }

  /** Sets the cull distance of actors that set none, before any is spawned. */
  public void setDefaultCullDistance(double distance) {
    defaultCullDistance = distance;
  }

  /** Returns the number of the server's current or last flush. The first is 1, so 0 means never. */
  public long tick() {
    return tick;
  }

  /** Starts the next flush. */
  public void advanceTick() {
    tick++;
  }

  /** Returns whether nothing more may be spawned. */
  public boolean isClosed() {
    return closed;
  }

  /** Ends every object, and refuses new ones. */
  public void close() {
    closed = true;
    for (ActorState actor : objects.snapshot()) {
      Lifecycle.end(actor, EndPlayReason.DISCONNECTED);
    }
  }

  /** Returns the connection whose call or input a server is running, or null. */
  public @Nullable Connection caller() {
    return caller;
  }

  /** Runs a connection's call or input. */
  public void runFor(@Nullable Connection connection, Runnable work) {
    Connection before = caller;
    caller = connection;
    try {
      work.run();
    } finally {
      caller = before;
    }
  }
}
