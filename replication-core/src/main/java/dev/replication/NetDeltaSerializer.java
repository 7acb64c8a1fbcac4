package dev.replication;

/**
 * A {@link NetSerializer} that can also write just the difference from the state that a connection
 * has acknowledged. Register it as you would any other.
 *
 * <p>Every value passed to these methods is a private copy made by {@link #read}. The whole value
 * is sent when a connection has no earlier state, or when the delta is no smaller. It is also sent,
 * with one warning in the log, when the delta throws or fails to reproduce the value.
 *
 * @param <T> the type that it encodes
 */
public interface NetDeltaSerializer<T> extends NetSerializer<T> {
  /** Writes what a reader that has {@code base} needs to arrive at {@code value}. */
  void writeDelta(NetOutput out, T base, T value);

  /** Reads what {@link #writeDelta} wrote. May change {@code base} and return it. */
  T readDelta(NetInput in, T base);
}
