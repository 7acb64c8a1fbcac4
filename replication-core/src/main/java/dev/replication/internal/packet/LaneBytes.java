package dev.replication.internal.packet;

import dev.replication.internal.bits.BitReader;
import java.util.Map;
import java.util.TreeMap;

/** The bytes of a lane that are not yet acknowledged: its own, and the shared runs between them. */
final class LaneBytes {
  /** A shared run, with how many shared bytes the stream has had before it. */
  private record Run(long start, long sharedBefore, Message.Splice splice) {
    long end() {
      return start + splice.length();
    }
  }

  private final ByteQueue own = new ByteQueue();
  private final TreeMap<Long, Run> runs = new TreeMap<>();
  private long sharedAppended;
  private long sharedReleased;
  private long start;

  long start() {
    return start;
  }

  long end() {
    return own.end() + sharedAppended;
  }

  long ownBytes() {
    return own.end() - own.start();
  }

  void append(byte value) {
    own.append(value);
  }

  void append(Message message) {
    byte[] bytes = message.bits().array();
    int from = 0;
    for (int i = 0; i < message.splices.size(); i++) {
      Message.Splice splice = message.splices.get(i);
      own.append(bytes, from, splice.at() - from);
      from = splice.at();
      splice.source().hold();
      runs.put(end(), new Run(end(), sharedAppended, splice));
      sharedAppended += splice.length();
    }
    own.append(bytes, from, message.bits().byteLength() - from);
  }

  /** Copies a stretch of the stream. */
  void read(long offset, int length, byte[] into) {
    for (int done = 0; done < length; ) {
      long at = offset + done;
      Map.Entry<Long, Run> before = runs.isEmpty() ? null : runs.floorEntry(at);
      Run run = before == null ? null : before.getValue();
      if (run != null && at < run.end()) {
        int bit = run.splice.fromBit() + 8 * (int) (at - run.start);
        for (long left = run.end() - at; left > 0 && done < length; left--, bit += 8) {
          into[done++] = (byte) BitReader.peek(run.splice.source().array(), bit);
        }
      } else {
        Long next = runs.isEmpty() ? null : runs.higherKey(at);
        int count = (int) Math.min(length - done, (next == null ? end() : next) - at);
        long shared = run == null ? sharedReleased : run.sharedBefore + run.splice.length();
        System.arraycopy(own.array(), own.indexOf(at - shared), into, done, count);
        done += count;
      }
    }
  }

  void releaseBefore(long offset) {
    start = offset;
    while (!runs.isEmpty() && runs.firstEntry().getValue().end() <= offset) {
      Message.Splice splice = runs.pollFirstEntry().getValue().splice;
      splice.source().release();
      sharedReleased += splice.length();
    }
    own.releaseBefore(Math.min(offset, runs.isEmpty() ? offset : runs.firstKey()) - sharedReleased);
  }
}
