package dev.replication.internal.send;

import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.Message;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.SharedBits;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.wire.BunchKind;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The states that one connection gets by one of its {@link BulkLanes}.
 *
 * <p>A state is encoded only when the lane is about to need it. It is then fresh, and a newcomer to
 * a large world pins little of it at a time. A call can wait for such a state all the same, because
 * the number of its message is <em>promised</em> at once. The lane is ordered, so a state is the
 * baseline of the next from the moment that it is encoded.
 */
final class BulkLane {
  /** The lane is fed while less than this, or a tenth of a second's worth, is unsent. */
  private static final int LEAST_UNSENT_BYTES = 32 * 1_024;

  private static final int TRANSFER_BYTES = 64;

  /** One message of the lane. */
  static final class Transfer {
    final long number;
    final boolean mayBeSpawn;
    private final ActorChannel channel;

    /** What the client must have run before this may be sent. */
    private final @Nullable LaneMark after;

    private @Nullable List<SharedBits> bunch;
    private long tick;
    private boolean isSpawn;

    private Transfer(long number, ActorChannel channel, boolean mayBeSpawn) {
      this.number = number;
      this.channel = channel;
      this.mayBeSpawn = mayBeSpawn;
      after = channel.hold;
    }

    boolean isPromise() {
      return tick == 0;
    }
  }

  private final SendConnection connection;
  private final PacketLink link;
  private final Lane lane;
  private final BunchCache bunches;
  private final Consumer<ActorChannel> gates;

  // A channel is queued, or else its transfer is promised; then that is in the lane.
  private final ArrayDeque<ActorChannel> queued = new ArrayDeque<>(0);
  private final ArrayDeque<Transfer> promised = new ArrayDeque<>(0);
  private final ArrayDeque<Transfer> inLane = new ArrayDeque<>(0);

  private long count;
  private long awaitedCount;
  private long encodedBytes;

  /** Makes an idle lane; {@code gates} hears of each channel that starts or stops using it. */
  BulkLane(SendConnection connection, Lane lane, BunchCache bunches, Consumer<ActorChannel> gates) {
    this.connection = connection;
    link = connection.link();
    this.lane = lane;
    this.bunches = bunches;
    this.gates = gates;
  }

  boolean isDelivered() {
    return queued.isEmpty() && promised.isEmpty() && inLane.isEmpty();
  }

  /** Returns the bytes of the states that are encoded and wait for their turn. */
  long encodedBytes() {
    return encodedBytes;
  }

  long ownBytes() {
    return (long) (promised.size() + inLane.size()) * TRANSFER_BYTES;
  }

  /** Returns whether the ordered lane has yet to be told to wait for a message, and notes it. */
  boolean awaitAnew(Transfer transfer) {
    boolean anew = transfer.number > awaitedCount;
    awaitedCount = Math.max(awaitedCount, transfer.number);
    return anew;
  }

  /** Gives a channel a turn, after all that are promised. */
  void queue(ActorChannel channel) {
    if (!channel.queued && (channel.transfer == null || !channel.transfer.isPromise())) {
      channel.queued = true;
      queued.add(channel);
      gates.accept(channel);
    }
  }

  /** Gives a channel the next number, for a call to wait for. */
  void promise(ActorChannel channel) {
    promised.add(start(channel));
  }

  /** Encodes the state that a channel was promised. */
  void encode(ActorChannel channel, long flags) {
    Transfer transfer = Objects.requireNonNull(channel.transfer);
    int bunch = bunches.reliable(connection, channel.slot, flags);
    transfer.tick = connection.world().tick();
    if (bunches.bitLength(bunch) > 0) {
      transfer.isSpawn = bunches.kind(bunch) == BunchKind.SPAWN;
      transfer.bunch = bunches.pieces(bunch);
      for (SharedBits piece : transfer.bunch) {
        piece.hold();
        encodedBytes += piece.bytes();
      }
      channel.streamedTick = transfer.tick;
      connection.setBaseline(channel, transfer.tick, FrameLog.NOWHERE);
    }
  }

  void advance() {
    while (!inLane.isEmpty() && inLane.element().number <= link.deliveredCount(lane)) {
      Transfer transfer = inLane.remove();
      if (transfer.channel.transfer == transfer) {
        transfer.channel.transfer = null;
        gates.accept(transfer.channel);
      }
    }
    boolean fed = true;
    while (fed && hasRoom()) {
      fed = promised.isEmpty() ? feedQueued() : feedPromised();
    }
  }

  void abandon() {
    promised.forEach(this::release);
    promised.clear();
  }

  private boolean hasRoom() {
    long held = link.backlogBytes(lane);
    int wanted = Math.max(LEAST_UNSENT_BYTES, link.currentBytesPerSecond() / 10);
    return held == 0
        || (link.unsentBytes(lane) < wanted
            && held < connection.world().limits().maxConnectionBytes() / 8);
  }

  private boolean feedPromised() {
    Transfer transfer = promised.element();
    // One that has closed since may have become a secret. Its message is empty.
    boolean encodes = transfer.isPromise() && !transfer.channel.closed;
    if ((transfer.after != null && !connection.reliable.hasRun(transfer.after))
        || (encodes && !bunches.hasRoomFor(transfer.channel.actor))) {
      return false;
    }
    if (encodes) {
      encode(transfer.channel, 0);
    }
    send(promised.remove());
    return true;
  }

  private boolean feedQueued() {
    ActorChannel channel = queued.peek();
    if (channel == null) {
      return false;
    }
    // A promise may have taken it out of the queue, and it may be in another lane's by now.
    boolean waits = channel.queued && channel.lane == lane;
    boolean encodes =
        waits && channel.hold == null && channel.streamedTick < connection.world().tick();
    if (encodes && !bunches.hasRoomFor(channel.actor)) {
      return false;
    }
    queued.remove();
    if (encodes) {
      Transfer transfer = start(channel);
      encode(channel, 0);
      send(transfer);
    } else if (waits) {
      channel.queued = false;
      gates.accept(channel);
    }
    return true;
  }

  private Transfer start(ActorChannel channel) {
    boolean mayBeSpawn =
        connection.slots.baseline(channel.slot) == 0
            || (channel.transfer != null && channel.transfer.mayBeSpawn);
    Transfer transfer = new Transfer(++count, channel, mayBeSpawn);
    channel.transfer = transfer;
    channel.queued = false;
    connection.slots.raise(channel.slot, Slots.SENT);
    gates.accept(channel);
    return transfer;
  }

  private void send(Transfer transfer) {
    Message message = new Message();
    if (transfer.bunch != null) {
      message.bits().writeVarUnsigned(transfer.tick);
      message.bits().writeVarUnsigned(transfer.channel.slot);
      message.bits().writeBit(transfer.isSpawn);
      transfer.bunch.forEach(message::append);
    }
    link.enqueue(lane, message);
    release(transfer);
    inLane.add(transfer);
  }

  private void release(Transfer transfer) {
    if (transfer.bunch != null) {
      for (SharedBits piece : transfer.bunch) {
        piece.release();
        encodedBytes -= piece.bytes();
      }
      transfer.bunch = null;
    }
  }
}
