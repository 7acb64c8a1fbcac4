package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;

/** Packs one flush's operations into messages of the ordered lane, so that they share framing. */
public final class Outbox {
  /** A message is cut once it is this long, so it exceeds this by at most one operation. */
  public static final int BATCH_BYTES = 4_096;

  private final PacketLink link;
  private final BitWriter batch = new BitWriter();
  private long enqueued;
  private long lastTick;
  private boolean begun;

  /** Makes the outbox of a link. */
  public Outbox(PacketLink link) {
    this.link = link;
  }

  /** Starts an operation, and returns where to write its content. */
  public BitWriter begin(Op op) {
    if (batch.byteLength() >= BATCH_BYTES) {
      flush();
    }
    begun = true;
    op.write(batch);
    return batch;
  }

  /** Hands what was written to the link. */
  public void flush() {
    if (begun) {
      begun = false;
      Op.END.write(batch);
      enqueued = link.enqueue(Lane.ORDERED, batch.array(), batch.byteLength());
      batch.resetAndShrinkTo(2 * BATCH_BYTES);
    }
  }

  /** Returns whether the peer is known to have all that was written so far. */
  public boolean isDelivered() {
    return link.deliveredCount(Lane.ORDERED) == countSoFar();
  }

  /**
   * Starts an operation on a slot at a tick, which is written as a step from the last such tick.
   */
  BitWriter begin(Op op, long tick, int slot) {
    BitWriter out = begin(op);
    out.writeGamma(tick - lastTick);
    out.writeVarUnsigned(slot);
    lastTick = tick;
    return out;
  }

  /**
   * Returns how many messages must be delivered for all that was written so far to have arrived.
   */
  long countSoFar() {
    return enqueued + (begun ? 1 : 0);
  }
}
