package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.Message;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.SharedBits;

/** Packs one flush's operations into messages of the ordered lane, so that they share framing. */
public final class Outbox {
  /** A message is cut once it is this long, so it exceeds this by at most one operation. */
  public static final int BATCH_BYTES = 4_096;

  private final PacketLink link;
  private final Message batch = new Message();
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
    op.write(batch.bits());
    return batch.bits();
  }

  /** Goes on with an operation by bits that other connections get too. */
  public void append(SharedBits bits) {
    batch.append(bits);
  }

  /** Hands what was written to the link. */
  public void flush() {
    if (begun) {
      begun = false;
      Op.END.write(batch.bits());
      enqueued = link.enqueue(Lane.ORDERED, batch);
      batch.clear(2 * BATCH_BYTES);
    }
  }

  /** Returns whether the peer is known to have all that was written so far. */
  public boolean isDelivered() {
    return link.deliveredCount(Lane.ORDERED) == countSoFar();
  }

  /**
   * Starts an operation on a slot at a tick, which is written as a step from the last such tick.
   */
  public BitWriter begin(Op op, long tick, int slot) {
    BitWriter out = begin(op);
    out.writeGamma(tick - lastTick);
    out.writeVarUnsigned(slot);
    lastTick = tick;
    return out;
  }

  /**
   * Returns how many messages must be delivered for all that was written so far to have arrived.
   */
  public long countSoFar() {
    return enqueued + (begun ? 1 : 0);
  }
}
