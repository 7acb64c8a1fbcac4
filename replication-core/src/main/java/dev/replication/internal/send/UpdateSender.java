package dev.replication.internal.send;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.support.SlotSet;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/** The send stage: fills one connection's budget with its pending bunches and unreliable calls. */
public final class UpdateSender {
  /** An idle client still hears the time this often, so that its clock does not drift. */
  private static final long CLOCK_SYNC_MICROS = 10_000_000;

  private static final long CLOCK_RETRY_MICROS = 1_000_000;

  /** About what a bunch's head costs, and its share of the packet's overhead. */
  private static final int HEAD_BITS = 5;

  final Snapshots snapshots;
  final BunchCache bunches;

  private final World world;
  private final PayloadWriter payloads;
  private final WaitingLine line = new WaitingLine();
  private final BitWriter callBits = new BitWriter();
  private long nowNanos;
  private long flushNanos;

  /** The slots that an unreliable call needs a newer state of. */
  private final SlotSet behind = new SlotSet();

  // The bunches chosen for the connection at hand.
  private int[] slots = new int[256];
  private int[] handles = new int[256];
  private int count;
  private long bits;

  /** Makes the stage. */
  public UpdateSender(World world, Snapshots snapshots) {
    this.world = world;
    this.snapshots = snapshots;
    bunches = new BunchCache(world, snapshots);
    payloads = new PayloadWriter(world, snapshots, bunches);
  }

  /** Forgets the last flush's bunches, and takes this one's time on the transport's clock. */
  public void beginFlush(long now) {
    bunches.clear();
    world.costs().forgetBunches();
    flushNanos = world.tick() == 1 ? 1 : Math.max(1, now - nowNanos);
    nowNanos = now;
  }

  /** Returns the memory of the large bunches that lanes hold, each counted once. */
  public long heldBytes() {
    return bunches.heldBytes();
  }

  /** Serves one connection, and returns the longest that an actor left out has been waiting. */
  public long send(SendConnection connection) {
    connection.reliable.advance();
    connection.outbox().flush();
    long budgetBits = connection.link().startFlush(nowNanos) * 8L;
    UnreliableCalls calls = connection.unreliableCalls;
    markWhatCallsNeed(connection);
    long stateBits = Math.max(budgetBits - calls.totalBits(), budgetBits / 2);
    long longestWaitNanos =
        chooseAll(connection, stateBits) ? 0 : chooseSome(connection, stateBits);
    payloads.addBunches(connection, slots, handles, count);
    connection.backlog.retainAll(connection.pending());
    if (calls.count() > 0) {
      writeCalls(
          connection, budgetBits <= 0 ? 0 : Math.max(1, budgetBits - Math.min(bits, stateBits)));
    }
    if (budgetBits > 0 && needsClockSync(connection)) {
      payloads.beginIfNone(connection);
    }
    payloads.end(connection);
    connection.link().endFlush();
    return longestWaitNanos;
  }

  /** Keeps the waits of a connection that is not served in this flush running. */
  public void skip(SendConnection connection) {
    connection.outbox().flush();
    behind.clear();
    line.gather(connection, behind, nowNanos, flushNanos);
  }

  private void markWhatCallsNeed(SendConnection connection) {
    behind.clear();
    if (connection.unreliableCalls.count() == 0) {
      return;
    }
    List<ActorChannel> needs = connection.unreliableCalls.needs();
    for (int i = 0; i < needs.size(); i++) {
      int slot = needs.get(i).slot;
      if (!needs.get(i).closed
          && (connection.slots.has(slot, Slots.GATED)
              || bunches.bitLength(bunches.unreliable(connection, slot)) > 0)) {
        behind.add(slot);
        connection.pending().add(slot);
      }
    }
  }

  /** Chooses everything that is pending, and returns false as soon as that would not fit. */
  private boolean chooseAll(SendConnection connection, long budgetBits) {
    count = 0;
    bits = 0;
    SlotSet pending = connection.pending();
    for (int slot = pending.next(0); slot >= 0; slot = pending.next(slot + 1)) {
      if (bits >= budgetBits) {
        return false;
      }
      choose(connection, slot);
    }
    return true;
  }

  /** Chooses by priority until the budget is spent, and returns the longest wait. */
  private long chooseSome(SendConnection connection, long budgetBits) {
    count = 0;
    bits = 0;
    long longestWaitNanos = line.gather(connection, behind, nowNanos, flushNanos);
    if (budgetBits > 0) {
      RankedSlots ranked = line.rank(connection, behind, nowNanos);
      while (bits < budgetBits && !ranked.isEmpty()) {
        choose(connection, ranked.takeFirst());
      }
      IntArrays.quickSort(slots, handles, 0, count);
    }
    world.counters().add(NetCounter.UPDATES_DEFERRED, connection.pending().size() - count);
    return longestWaitNanos;
  }

  /** Chooses a slot's bunch, or takes the slot off the pending ones if no packet is to carry it. */
  private void choose(SendConnection connection, int slot) {
    if (connection.slots.has(slot, Slots.GATED) || connection.reliable.holdIfUnheardOf(slot)) {
      connection.pending().remove(slot);
      return;
    }
    int bunch = bunches.unreliable(connection, slot);
    int length = bunches.bitLength(bunch);
    if (length == 0) {
      connection.foundComplete(slot);
    } else if (length > SendConnection.MAX_UNRELIABLE_BITS) {
      connection.pending().remove(slot);
      connection.reliable.queueForBulk(slot);
      bits += SendConnection.MAX_UNRELIABLE_BITS;
    } else {
      if (count == slots.length) {
        slots = Arrays.copyOf(slots, 2 * count);
        handles = Arrays.copyOf(handles, 2 * count);
      }
      slots[count] = slot;
      handles[count++] = bunch;
      bits += length + HEAD_BITS;
    }
  }

  private void writeCalls(SendConnection connection, long budgetBits) {
    UnreliableCalls calls = connection.unreliableCalls;
    long left = budgetBits;
    for (int call = 0; call < calls.count(); call++) {
      callBits.reset();
      if (left > 0 && calls.write(call, callBits, connection.slots, behind)) {
        payloads.addCall(connection, callBits);
        left -= callBits.bitLength();
      } else {
        world.counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
      }
    }
    calls.clear();
  }

  private boolean needsClockSync(SendConnection connection) {
    long now = snapshots.timeMicros();
    return now - connection.sent.reference.micros > CLOCK_SYNC_MICROS
        && now - connection.sent.lastSentMicros > CLOCK_RETRY_MICROS
        && connection.openCount() > 0;
  }
}
