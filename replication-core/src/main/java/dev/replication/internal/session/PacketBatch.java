package dev.replication.internal.session;

import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plaintexts that wait between the cipher and the layer above it. Each of the two is much quicker
 * when it runs for many packets in a row, as its code then stays in the processor's caches.
 */
final class PacketBatch {
  private static final int CAPACITY = 64;

  /** One packet. Instances are reused. */
  static final class Entry {
    final byte[] plaintext = new byte[Wire.MAX_DATAGRAM_BYTES];
    int length;

    /** Of one to be sealed. */
    int kind;

    // Of one that was opened.
    long number;
    int datagramBytes;
    long arrivedNanos;

    private @Nullable SealedSession session;
  }

  private final BiConsumer<SealedSession, Entry> handler;
  private final @Nullable Entry[] entries = new Entry[CAPACITY];
  private int handled;
  private int size;

  PacketBatch(BiConsumer<SealedSession, Entry> handler) {
    this.handler = handler;
  }

  /** Returns the entry that {@link #add} will append, to be filled in first. */
  Entry next() {
    if (size == CAPACITY) {
      drain();
    }
    Entry entry = entries[size];
    if (entry == null) {
      entry = new Entry();
      entries[size] = entry;
    }
    return entry;
  }

  void add(SealedSession session) {
    Objects.requireNonNull(entries[size++]).session = session;
  }

  /** Hands over all that waits, in order. After a throw, the next call goes on with the rest. */
  void drain() {
    while (handled < size) {
      Entry entry = Objects.requireNonNull(entries[handled++]);
      SealedSession session = Objects.requireNonNull(entry.session);
      entry.session = null;
      handler.accept(session, entry);
    }
    handled = 0;
    size = 0;
  }
}
