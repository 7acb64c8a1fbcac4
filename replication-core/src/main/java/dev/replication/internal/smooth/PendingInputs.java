package dev.replication.internal.smooth;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that a client has given and the server has yet to answer, and when to send them. */
final class PendingInputs {
  /** Keeps a client with a high frame rate from sending a packet in every frame. */
  private static final long SEND_INTERVAL_NANOS = 12_000_000;

  /** How many batches repeat an input. The newest is repeated until it is answered. */
  private static final int COPIES = 10;

  /** Bounds the memory, and the steps run again, when the server falls silent. */
  private static final int MAX_PENDING = 2048;

  private final List<Input> inputs = new ArrayList<>();

  /** The newest number in each of the last batches. */
  private final long[] newestSent = new long[COPIES];

  private long batches;
  private long lastNumber;
  private long lastSendNanos;

  List<Input> all() {
    return inputs;
  }

  @Nullable Object newestValue() {
    return inputs.isEmpty() ? null : inputs.get(inputs.size() - 1).frozen();
  }

  Input add(Object frozen, int micros, long renderMillis) {
    if (inputs.size() == MAX_PENDING) {
      inputs.remove(0);
    }
    Input input = new Input(++lastNumber, frozen, micros, renderMillis);
    inputs.add(input);
    return input;
  }

  /** Drops what the server is done with. A new owner goes on from the last one's numbers. */
  void answered(long number) {
    inputs.removeIf(input -> input.number() <= number);
    lastNumber = Math.max(lastNumber, number);
  }

  /** Returns what to send now, which may be nothing. */
  List<Input> takeBatch(long nowNanos) {
    if (inputs.isEmpty() || (batches > 0 && nowNanos - lastSendNanos < SEND_INTERVAL_NANOS)) {
      return List.of();
    }
    int place = (int) (batches++ % COPIES);
    long fresh = Math.max(1, Math.min(inputs.size(), lastNumber - newestSent[place]));
    newestSent[place] = lastNumber;
    lastSendNanos = nowNanos;
    return inputs.subList(inputs.size() - (int) fresh, inputs.size());
  }
}
