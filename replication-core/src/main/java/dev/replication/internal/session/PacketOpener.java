package dev.replication.internal.session;

import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** The receiving half of a session. Nothing in it moves until a packet has proved authentic. */
final class PacketOpener {
  private final Aead aead = new Aead();
  private final ReplayWindow window = new ReplayWindow();
  private @Nullable SecretKey previousKey;
  private SecretKey key;
  private @Nullable SecretKey nextKey;
  private long keyIndex;

  PacketOpener(SecretKey key) {
    this.key = key;
  }

  long newestNumber() {
    return window.newest();
  }

  boolean isFresh(long number) {
    return window.isFresh(number);
  }

  /** Decrypts a packet with a fresh number, and returns whether it is authentic. */
  boolean open(long number, byte[] data, int offset, int length, int headerBytes, byte[] out) {
    long keysAhead = number / PacketSealer.PACKETS_PER_KEY - keyIndex;
    SecretKey used = keyAt(keysAhead);
    if (used == null || !aead.open(used, number, data, offset, length, headerBytes, out)) {
      return false;
    }
    if (keysAhead == 1) {
      previousKey = key;
      key = used;
      nextKey = null;
      keyIndex++;
    }
    window.mark(number);
    return true;
  }

  /** Looks only one key ahead, so that a forged number cannot buy a long chain of derivations. */
  private @Nullable SecretKey keyAt(long keysAhead) {
    if (keysAhead == 0) {
      return key;
    }
    if (keysAhead == 1) {
      if (nextKey == null) {
        nextKey = Aead.rekey(key);
      }
      return nextKey;
    }
    return keysAhead == -1 ? previousKey : null;
  }
}
