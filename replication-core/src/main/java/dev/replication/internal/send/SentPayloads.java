package dev.replication.internal.send;

import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.wire.PayloadClock;

/**
 * One connection's payloads in flight, each with its slots and where their states are logged. An
 * acknowledgement makes those the baselines, and a loss makes the slots pending again.
 */
final class SentPayloads {
  // A payload is a stretch of the ring, and is named by its position, which only rises.
  private static final int NUMBER = 0;
  private static final int TICK = 1;
  private static final int MICROS = 2;
  private static final int FRAME_START = 3;
  private static final int NEXT = 4;

  /** From here on, for each bunch: its place in the frame's log, and in the low half its slot. */
  private static final int BUNCHES = 5;

  /** In place of a number: the payload is no longer in flight. */
  private static final long LANDED = -1;

  private static final int LEAST_CELLS = 64;

  /** The newest acknowledged payload. */
  final PayloadClock.Stamp reference = new PayloadClock.Stamp();

  long lastSentMicros = Long.MIN_VALUE / 2;

  private final SendConnection connection;
  private long[] ring = new long[LEAST_CELLS];
  private long start;
  private long end;
  private long newest;

  // Those of one acknowledgement land in rising order.
  private long afterLastLanded;
  private long lastLandedNumber;

  SentPayloads(SendConnection connection) {
    this.connection = connection;
  }

  long bytes() {
    return (end - start) * Long.BYTES;
  }

  /** Starts a payload with room for at most so many bunches. */
  void begin(PayloadClock.Stamp stamp, long frameStart, int mostBunches) {
    long wanted = end - start + BUNCHES + mostBunches;
    if (wanted > ring.length || (ring.length > LEAST_CELLS && wanted < ring.length / 64)) {
      long[] old = ring;
      ring = new long[Math.max(LEAST_CELLS, 2 * Integer.highestOneBit((int) wanted))];
      for (long position = start; position < end; position++) {
        set(position, old[(int) position & (old.length - 1)]);
      }
    }
    newest = end;
    end += BUNCHES;
    set(newest + NUMBER, stamp.packet);
    set(newest + TICK, stamp.tick);
    set(newest + MICROS, stamp.micros);
    set(newest + FRAME_START, frameStart);
    set(newest + NEXT, end);
    lastSentMicros = stamp.micros;
  }

  /** Adds a bunch to the payload that was begun. */
  void add(int slot, int loggedAt) {
    set(end++, (long) loggedAt << 32 | slot);
    set(newest + NEXT, end);
  }

  void delivered(long packetNumber) {
    long payload = land(packetNumber);
    if (payload < 0) {
      return;
    }
    long tick = get(payload + TICK);
    long frameStart = get(payload + FRAME_START);
    for (long at = payload + BUNCHES, next = get(payload + NEXT); at < next; at++) {
      long offset = get(at) >> 32;
      connection.acknowledge(
          (int) get(at), tick, offset < 0 ? FrameLog.NOWHERE : frameStart + offset);
    }
    if (packetNumber >= reference.packet) {
      reference.set(packetNumber, tick, get(payload + MICROS));
    }
  }

  void lost(long packetNumber) {
    long payload = land(packetNumber);
    if (payload < 0) {
      return;
    }
    for (long at = payload + BUNCHES; at < get(payload + NEXT); at++) {
      int slot = (int) get(at);
      if (!connection.slots.has(slot, Slots.FREE)
          && connection.slots.lastSent(slot) == get(payload + TICK)) {
        connection.pending().add(slot);
      }
    }
  }

  /** Ends a packet's flight, and returns its position, valid until the next is begun; or -1. */
  private long land(long packetNumber) {
    long payload = packetNumber > lastLandedNumber ? Math.max(afterLastLanded, start) : start;
    while (payload < end && get(payload + NUMBER) != packetNumber) {
      payload = get(payload + NEXT);
    }
    if (payload == end) {
      return -1;
    }
    set(payload + NUMBER, LANDED);
    lastLandedNumber = packetNumber;
    afterLastLanded = get(payload + NEXT);
    while (start < end && get(start + NUMBER) == LANDED) {
      start = get(start + NEXT);
    }
    return payload;
  }

  private long get(long position) {
    return ring[(int) position & (ring.length - 1)];
  }

  private void set(long position, long value) {
    ring[(int) position & (ring.length - 1)] = value;
  }
}
