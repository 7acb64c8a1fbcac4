package dev.replication.internal.send;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.wire.BunchHeads;
import dev.replication.internal.wire.PayloadClock;
import dev.replication.internal.world.World;

/**
 * Lays bunches and calls out in as many payloads as they take. Reused for each connection.
 *
 * <pre>
 * payload = {@link PayloadClock clock}, ({@link BunchHeads head}, bunch)*, the end, [call]*
 * </pre>
 */
final class PayloadWriter {
  /** Leaves room for a head and the two ends. */
  private static final int MAX_BITS = PacketLink.MAX_PAYLOAD_BYTES * 8 - BunchHeads.MAX_BITS - 8;

  /** No bunch is shorter, with its head. */
  private static final int LEAST_BUNCH_BITS = 6;

  private final World world;
  private final Snapshots snapshots;
  private final BunchCache bunches;
  private final BitWriter out = new BitWriter(2 * PacketLink.MAX_PAYLOAD_BYTES);
  private final BunchHeads heads = new BunchHeads();
  private final PayloadClock.Stamp stamp = new PayloadClock.Stamp();
  private boolean begun;
  private boolean inCalls;

  PayloadWriter(World world, Snapshots snapshots, BunchCache bunches) {
    this.world = world;
    this.snapshots = snapshots;
    this.bunches = bunches;
  }

  /** Starts on a connection, and sends the first {@code count} of these bunches, by rising slot. */
  void addBunches(SendConnection connection, int[] slots, int[] handles, int count) {
    begun = false; // A send that threw has left another connection's payload behind.
    long tick = world.tick();
    int meanGap = count == 0 ? 0 : (int) ((slots[count - 1] + 1L - count) * 3 / (4L * count));
    for (int i = 0; i < count; i++) {
      int slot = slots[i];
      int bunch = handles[i];
      if (!begun || out.bitLength() + bunches.bitLength(bunch) > MAX_BITS) {
        end(connection);
        begin(connection, meanGap, Math.min(count - i, MAX_BITS / LEAST_BUNCH_BITS));
      }
      heads.write(out, bunches.kind(bunch), tick - connection.slots.baseline(slot), slot);
      bunches.copy(bunch, out);
      connection.sent.add(slot, bunches.loggedAt(bunch));
      connection.slots.setLastSent(slot, tick);
      connection.slots.raise(slot, Slots.SENT);
      connection.pending().remove(slot);
    }
  }

  /** Adds a call, after all the bunches. */
  void addCall(SendConnection connection, BitWriter call) {
    if (out.bitLength() + call.bitLength() > MAX_BITS) {
      end(connection);
    }
    beginIfNone(connection);
    endBunches();
    out.writeBit(true);
    out.append(call);
  }

  /** Makes sure that a payload goes out, if only to tell the time. */
  void beginIfNone(SendConnection connection) {
    if (!begun) {
      begin(connection, 0, 0);
    }
  }

  /** Sends the last payload, if one was begun. */
  void end(SendConnection connection) {
    if (begun) {
      begun = false;
      endBunches();
      out.writeBit(false);
      long number = connection.link().send(out);
      assert number == stamp.packet;
    }
  }

  private void begin(SendConnection connection, int meanGap, int mostBunches) {
    begun = true;
    inCalls = false;
    out.reset();
    stamp.set(connection.link().nextPacketNumber(), world.tick(), snapshots.timeMicros());
    heads.startWriting(out, meanGap, PayloadClock.write(out, stamp, connection.sent.reference));
    connection.sent.begin(stamp, snapshots.log().frameStart(), mostBunches);
  }

  private void endBunches() {
    if (!inCalls) {
      inCalls = true;
      heads.writeEnd(out);
    }
  }
}
