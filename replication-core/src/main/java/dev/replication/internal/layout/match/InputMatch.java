package dev.replication.internal.layout.match;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueCodec;
import java.util.Objects;
import java.util.stream.IntStream;

/** Sends the inputs of a {@code Prediction} as the server's type. */
public record InputMatch(ValueCodec server, Adapter out, Adapter back) {
  /** Returns whether two structs have no member in common, so that no input would say anything. */
  static boolean areUnrelated(Shape one, Shape other) {
    return one.kind() == Shape.Kind.STRUCT
        && !one.labels().isEmpty()
        && IntStream.of(NameMatch.members(one.fullLabels(), other.fullLabels()))
            .allMatch(place -> place < 0);
  }

  /**
   * Returns an input with the members that both ends have as the server will see them.
   *
   * @throws UnsendableException if the server's type cannot hold it
   */
  public Object asItArrives(Object frozen) {
    Object seen = back.adaptOver(out.adapt(frozen), frozen);
    return seen == Adapter.LOST ? frozen : Objects.requireNonNull(seen);
  }

  /** Writes an input that {@link #asItArrives} returned. */
  public void write(BitWriter bits, Object frozen) {
    server.write(bits, out.adapt(frozen));
  }
}
