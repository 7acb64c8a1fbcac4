package dev.replication.internal.wire;

import dev.replication.RequestFailedException.Reason;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * The head of an answer to a client's request. Without a failure, the value follows.
 *
 * <pre>
 * answer = varUnsigned(request), 0 value | 1 0 for dropped | 1 1 for threw
 * </pre>
 *
 * @param request its place among the connection's calls that have an answer, from 1
 */
public record Answer(long request, @Nullable Reason failure) {
  /** Reads one. */
  public static Answer read(BitReader in) {
    long request = in.readVarUnsigned();
    return new Answer(request, !in.readBit() ? null : in.readBit() ? Reason.THREW : Reason.DROPPED);
  }

  /** Writes this. */
  public void write(BitWriter out) {
    out.writeVarUnsigned(request);
    out.writeBit(failure != null);
    if (failure != null) {
      out.writeBit(failure == Reason.THREW);
    }
  }
}
