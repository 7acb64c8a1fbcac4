package dev.replication.internal.packet;

import dev.replication.internal.bits.MalformedDataException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The receiving half of a lane: puts frames in order and cuts the stream into messages. Memory
 * follows the bytes that arrived, never an offset or a length that the peer claims.
 */
final class ReceiveStream {
  /** What keeping one early piece costs beyond its bytes; counted, so tiny pieces are not free. */
  private static final int PIECE_OVERHEAD_BYTES = 80;

  private static final int LAST_LENGTH_SHIFT = 28;
  private static final byte[] EMPTY = {};

  private final int maxMessageBytes;
  private final Consumer<byte[]> messages;

  /** Pieces that came before their turn, by offset. They never overlap. */
  private final TreeMap<Long, byte[]> early = new TreeMap<>();

  private long earlyBytes;
  private long nextOffset;

  private boolean readingLength = true;
  private int lengthShift;
  private long messageLength;
  private byte[] message = EMPTY;
  private int filled;

  ReceiveStream(int maxMessageBytes, Consumer<byte[]> messages) {
    this.maxMessageBytes = maxMessageBytes;
    this.messages = messages;
  }

  long heldBytes() {
    return earlyBytes + filled;
  }

  void accept(StreamFrame frame) {
    if (frame.length == 0 || frame.end() <= nextOffset) {
      return;
    }
    if (frame.end() > nextOffset + SendStream.WINDOW_BYTES) {
      throw new MalformedDataException("reliable data lies too far ahead of what has arrived");
    }
    if (frame.offset > nextOffset) {
      keepForLater(frame);
      return;
    }
    consume(frame.offset, frame.array, frame.index, frame.length);
    while (!early.isEmpty() && early.firstKey() <= nextOffset) {
      Map.Entry<Long, byte[]> piece = early.pollFirstEntry();
      earlyBytes -= piece.getValue().length + PIECE_OVERHEAD_BYTES;
      consume(piece.getKey(), piece.getValue(), 0, piece.getValue().length);
    }
  }

  private void keepForLater(StreamFrame frame) {
    long start = frame.offset;
    while (start < frame.end()) {
      Map.Entry<Long, byte[]> before = early.floorEntry(start);
      if (before != null && before.getKey() + before.getValue().length > start) {
        start = before.getKey() + before.getValue().length;
        continue;
      }
      Long after = early.higherKey(start);
      int length = (int) ((after == null ? frame.end() : Math.min(after, frame.end())) - start);
      int index = frame.index + (int) (start - frame.offset);
      early.put(start, Arrays.copyOfRange(frame.array, index, index + length));
      earlyBytes += length + PIECE_OVERHEAD_BYTES;
      start += length;
    }
  }

  private void consume(long offset, byte[] source, int index, int length) {
    int position = index + (int) (nextOffset - offset);
    int end = index + length;
    nextOffset = Math.max(nextOffset, offset + length);
    while (position < end) {
      if (readingLength) {
        readLength(source[position++]);
      } else {
        position += readBody(source, position, end - position);
      }
      if (!readingLength && filled == messageLength) {
        finishMessage();
      }
    }
  }

  private void readLength(byte part) {
    messageLength |= (part & 0x7fL) << lengthShift;
    readingLength = part < 0;
    if (readingLength && lengthShift == LAST_LENGTH_SHIFT) {
      throw new MalformedDataException("a message's length takes more than five bytes");
    }
    lengthShift += 7;
    if (!readingLength && messageLength > maxMessageBytes) {
      throw new LimitExceededException(
          "A reliable message has "
              + messageLength
              + " bytes, and its receiver allows "
              + maxMessageBytes
              + ". Send less at once, or raise the receiver's NetLimits.");
    }
  }

  private int readBody(byte[] source, int position, int available) {
    int count = (int) Math.min(available, messageLength - filled);
    if (filled + count > message.length) {
      message = Arrays.copyOf(message, (int) Math.min(messageLength, 2L * (filled + count)));
    }
    System.arraycopy(source, position, message, filled, count);
    filled += count;
    return count;
  }

  private void finishMessage() {
    byte[] whole = message;
    message = EMPTY;
    filled = 0;
    messageLength = 0;
    lengthShift = 0;
    readingLength = true;
    messages.accept(whole);
  }
}
