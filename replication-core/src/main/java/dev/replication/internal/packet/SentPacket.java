package dev.replication.internal.packet;

/** What was in a packet that wants an acknowledgement. A {@link SentQueue} keeps a copy. */
final class SentPacket {
  static final long NO_REPORT = -1;

  long number;

  /** Counts only packets that want an acknowledgement, unlike {@link #number}. */
  long ordinal;

  long sentNanos;
  int datagramBytes;

  /** The bytes of all packets that have an ordinal, up to and with this one. */
  long totalBytes;

  boolean hasPayload;

  /** Which of this end's acknowledgements rode along. */
  long report;

  long orderedOffset;
  int orderedLength;
  int bulkLane;
  long bulkOffset;
  int bulkLength;

  /** Whether it was given up because a later one arrived, rather than by the timer. */
  boolean overtaken;
}
