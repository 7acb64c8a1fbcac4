package dev.replication.internal.session;

/**
 * The clear part of a sealed packet, all of which is authenticated.
 *
 * <pre>
 * short:  0 | low 15 bits of the number | connection id (4, towards the server only)
 * long:   kind (1) | number (8)         | connection id (4, towards the server only)
 * </pre>
 */
final class SealedHeader {
  private static final int SHORT_BYTES = 2;
  private static final int LONG_BYTES = 9;
  private static final int ID_BYTES = 4;
  private static final long SHORT_RANGE = 1 << 15;

  private SealedHeader() {}

  static int size(int kind, boolean toServer) {
    return (kind == Wire.SHORT_DATA ? SHORT_BYTES : LONG_BYTES) + (toServer ? ID_BYTES : 0);
  }

  /**
   * Returns whether a peer that has {@code seenByPeer} can rebuild the number from its low bits.
   */
  static boolean fitsShortForm(long number, long seenByPeer) {
    return number - seenByPeer <= SHORT_RANGE / 2;
  }

  /** Writes a header at the start of the array and returns its size. */
  static int write(byte[] out, int kind, long number, boolean toServer, int connectionId) {
    if (kind == Wire.SHORT_DATA) {
      Wire.write(out, 0, SHORT_BYTES, number % SHORT_RANGE);
    } else {
      out[0] = (byte) kind;
      Wire.write(out, 1, Long.BYTES, number);
    }
    int size = size(kind, toServer);
    if (toServer) {
      Wire.write(out, size - ID_BYTES, ID_BYTES, connectionId);
    }
    return size;
  }

  static int connectionId(int kind, byte[] data, int offset) {
    return (int) Wire.read(data, offset + size(kind, false), ID_BYTES);
  }

  /** Returns the packet number: for the short form, the match nearest to the one expected next. */
  static long number(int kind, byte[] data, int offset, long newestReceived) {
    if (kind != Wire.SHORT_DATA) {
      return Wire.read(data, offset + 1, Long.BYTES);
    }
    long lowest = Math.max(0, newestReceived + 1 - SHORT_RANGE / 2);
    return lowest + Math.floorMod(Wire.read(data, offset, SHORT_BYTES) - lowest, SHORT_RANGE);
  }
}
