package dev.replication.internal.smooth;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The inputs that a client has given and the server has yet to answer, and when to send them. */
final class PendingInputs {
  /** Keeps a client with a high frame rate from sending a packet in every frame. */
  private static final long SEND_INTERVAL_NANOS = 12_000_000;

  /** An input is offered until the later ones cover more time than the server would catch up on. */
  private static final long OFFERED_MICROS =
      (InputQueue.MAX_CREDIT_NANOS + InputQueue.EASY_BACKLOG_NANOS) / 1_000;

  /** Bounds the memory, and the steps run again, when the server falls silent. */
  private static final int MAX_PENDING = 2048;

  private final InputCodec<?> codec;
  private final List<Input> inputs = new ArrayList<>();
  private long batches;
  private long lastNumber;
  private long lastSendNanos;
  private long lastSentInOrder;

  PendingInputs(InputCodec<?> codec) {
    this.codec = codec;
  }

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

  /** Sends a batch if one is due. If not all fit, the older ones take every other turn. */
  void sendIfDue(long nowNanos, Consumer<byte[]> sender) {
    if (inputs.isEmpty() || (batches > 0 && nowNanos - lastSendNanos < SEND_INTERVAL_NANOS)) {
      return;
    }
    lastSendNanos = nowNanos;
    List<byte[]> newestFirst = codec.write(offered(), offered().get(0).number());
    int older = newestFirst.size() - 1;
    long turn = batches++;
    sender.accept(
        newestFirst.get(older == 0 || turn % 2 == 0 ? 0 : older - (int) (turn / 2 % older)));
  }

  /** Sends each input that has not yet gone this way, oldest first. */
  void sendInOrder(Consumer<byte[]> sender) {
    List<Input> due = offered().stream().filter(input -> input.number() > lastSentInOrder).toList();
    if (!due.isEmpty()) {
      lastSentInOrder = lastNumber;
      List<byte[]> newestFirst = codec.write(due, offered().get(0).number());
      for (int i = newestFirst.size() - 1; i >= 0; i--) {
        sender.accept(newestFirst.get(i));
      }
    }
  }

  private List<Input> offered() {
    int first = inputs.size();
    for (long micros = 0; first > 0 && micros < OFFERED_MICROS; ) {
      micros += inputs.get(--first).micros();
    }
    return inputs.subList(first, inputs.size());
  }
}
