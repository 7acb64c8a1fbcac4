package dev.replication;

/**
 * The game's own encoding of one type, registered with {@code NetTypes.Builder.serializer}. It
 * applies wherever that type is declared: in fields, RPC parameters, structs and collections.
 *
 * <p>The library handles null, so neither method sees or returns it. A value has changed when it
 * writes different bits, so equal values must write the same ones. Drivers on several threads may
 * share a serializer: keep no state in it.
 *
 * @param <T> the type that it encodes
 */
public interface NetSerializer<T> {
  /** Writes a value. Runs each time that the value is compared, so keep it quick. */
  void write(NetOutput out, T value);

  /**
   * Reads all that {@link #write} wrote into a new value. May run more than once for the same bits.
   * They come from the peer, so size arrays with {@link NetInput#readCount}.
   */
  T read(NetInput in);

  /**
   * Returns a number that names this encoding. Raise it whenever the bits change their meaning, so
   * that no other build or replay misreads them. Default 0.
   */
  default int version() {
    return 0;
  }
}
