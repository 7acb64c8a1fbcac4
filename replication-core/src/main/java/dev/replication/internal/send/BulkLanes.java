package dev.replication.internal.send;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.wire.BunchKey;
import dev.replication.internal.wire.Op;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * The states that one connection gets outside the packets: those too large for one, and those that
 * calls wait for while the lanes are busy.
 *
 * <p>A lane keeps its order, so a message waits for all before it. There are therefore several,
 * which share the bandwidth: one for the actors that the player controls, and the others by the
 * size of the actor. A state waits only behind its own kind, and a large one is never starved. An
 * actor keeps its lane while it has a state under way, because each builds on the one before.
 */
final class BulkLanes {
  private static final int MOST_SMALL_BYTES = 16 * 1_024;
  private static final int MOST_MEDIUM_BYTES = 256 * 1_024;

  /** While the lanes hold more than this, the states that calls need are only promised. */
  private static final int MOST_BUSY_BYTES = 1 << 20;

  /** Or more than this share of the server's limit, as that many players may be joining. */
  private static final int JOINERS = 256;

  private final SendConnection connection;
  private final BunchCache bunches;
  private final Consumer<ActorChannel> gates;

  /** Only the lanes that have been used, which for most connections is none. */
  private final Map<Lane, BulkLane> lanes = new EnumMap<>(Lane.class);

  /** The messages that the ordered lane still waits for, oldest first: a number over a lane. */
  private final LongArrayFIFOQueue awaited = new LongArrayFIFOQueue();

  private long awaitCount;
  private boolean idle = true;

  /** Makes idle lanes; {@code gates} hears of each channel that starts or stops using one. */
  BulkLanes(SendConnection connection, BunchCache bunches, Consumer<ActorChannel> gates) {
    this.connection = connection;
    this.bunches = bunches;
    this.gates = gates;
  }

  boolean isBusy() {
    NetLimits limits = connection.world().limits();
    long share = Math.min(limits.maxConnectionBytes() / 4, limits.maxServerBytes() / JOINERS);
    return connection.link().heldBytes() + encodedBytes() > Math.min(MOST_BUSY_BYTES, share);
  }

  boolean isDelivered() {
    return idle;
  }

  /** Returns the bytes of the states that are encoded and wait for their turn. */
  long encodedBytes() {
    return sum(BulkLane::encodedBytes);
  }

  long ownBytes() {
    return idle ? 0 : sum(BulkLane::ownBytes) + (long) awaited.size() * Long.BYTES;
  }

  /** Has a channel's next state sent when its lane has time for it. */
  void queue(ActorChannel channel) {
    laneOf(channel).queue(channel);
  }

  /** Gives a channel a message that a call can wait for. */
  void promise(ActorChannel channel) {
    boolean atOnce = !isBusy() && bunches.hasRoomFor(channel.actor);
    laneOf(channel).promise(channel);
    if (atOnce) {
      keepPromise(channel);
    }
  }

  void keepPromise(ActorChannel channel) {
    laneOf(channel).encode(channel, BunchKey.FOR_CALLS);
  }

  /** Pauses the client's ordered lane until it has a channel's newest message, if there is one. */
  void await(ActorChannel channel) {
    BulkLane.Transfer transfer = channel.transfer;
    if (transfer != null && laneOf(channel).awaitAnew(transfer)) {
      BitWriter out = connection.outbox().begin(Op.AWAIT_BULK);
      out.writeBits(channel.lane.ordinal(), Lane.BULK_BITS);
      out.writeVarUnsigned(transfer.number);
      awaited.enqueue(transfer.number << Lane.BULK_BITS | channel.lane.ordinal());
      awaitCount++;
    }
  }

  /** Returns how many pauses the ordered lane has had. */
  long awaitCount() {
    return awaitCount;
  }

  /** Returns how many of them, from the first on, were over at the last {@link #takeDeliveries}. */
  long awaitsPassed() {
    return awaitCount - awaited.size();
  }

  void takeDeliveries() {
    while (!idle && !awaited.isEmpty() && isDelivered(awaited.firstLong())) {
      awaited.dequeueLong();
    }
  }

  void feed() {
    if (idle) {
      return;
    }
    lanes.values().forEach(BulkLane::advance);
    idle = awaited.isEmpty() && lanes.values().stream().allMatch(BulkLane::isDelivered);
  }

  void abandon() {
    lanes.values().forEach(BulkLane::abandon);
  }

  private boolean isDelivered(long message) {
    Lane lane = Lane.BULK.get((int) (message % Lane.BULK.size()));
    return connection.link().deliveredCount(lane) >= message >>> Lane.BULK_BITS;
  }

  private BulkLane laneOf(ActorChannel channel) {
    idle = false;
    if (channel.transfer == null && !channel.queued) {
      channel.lane = choose(channel);
    }
    return lanes.computeIfAbsent(
        channel.lane, lane -> new BulkLane(connection, lane, bunches, gates));
  }

  private Lane choose(ActorChannel channel) {
    long bytes = connection.snapshots.at(channel.actor.index()).totalWeight();
    // Each lane may hold one message of any size, and two of these could pass the limit.
    if (bytes > connection.world().limits().maxConnectionBytes() / 4) {
      return Lane.BULK_LARGE;
    }
    if (channel.actor.owningConnection() == connection && channel.actor.isAutonomousAtOwner()) {
      return Lane.BULK_OWN;
    }
    return bytes <= MOST_SMALL_BYTES
        ? Lane.BULK_SMALL
        : bytes <= MOST_MEDIUM_BYTES ? Lane.BULK_MEDIUM : Lane.BULK_LARGE;
  }

  private long sum(ToLongFunction<BulkLane> figure) {
    return idle ? 0 : lanes.values().stream().mapToLong(figure).sum();
  }
}
