package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import org.jspecify.annotations.Nullable;

/** The limits on a value. Sender and reader apply the same ones, each with its own exception. */
final class Bounds {
  private Bounds() {}

  static void checkDepth(int depth, NetLimits limits) {
    if (depth >= limits.maxNesting()) {
      throw Refusal.tooDeep(limits);
    }
  }

  static void checkReceivedDepth(int depth, NetLimits limits) {
    BitReader.atMost(depth + 1L, limits.maxNesting(), "a value's nesting");
  }

  static void checkCount(int count, NetLimits limits) {
    if (count > limits.maxElements()) {
      throw new Refusal(
          "has "
              + count
              + " elements, and the limit is "
              + limits.maxElements()
              + ". Split it among actors, or raise NetLimits.maxElements on both ends.");
    }
  }

  /** Also stops a value that holds the same part many times from growing without end. */
  static Node checkSize(Node node, Freezer freezer) {
    checkSize(node.bits, node, freezer);
    return node;
  }

  static void checkSize(long bits, @Nullable Object frozen, Freezer freezer) {
    boolean isCall = freezer.isForServerRpc();
    int most = isCall ? freezer.limits().maxClientRpcBytes() : mostBytes(freezer.limits());
    if (bits / 8 > most) {
      String fix =
          isCall
              ? "Send less in one call, or raise NetLimits.maxClientRpcBytes"
              : "Split it among actors, or raise NetLimits.maxStateBytes";
      throw new Refusal(
              "takes at least "
                  + bits / 8
                  + " bytes, and the limit is "
                  + most
                  + ". "
                  + fix
                  + " on both ends.")
          .after(frozen);
    }
  }

  /** Stops a value from outgrowing the limit one small delta at a time. */
  static void checkReceivedSize(long bits, NetLimits limits) {
    BitReader.atMost(bits / 8, mostBytes(limits), "a value's size in bytes");
  }

  static int mostBytes(NetLimits limits) {
    return Math.max(limits.maxStateBytes(), limits.maxClientRpcBytes());
  }
}
