package dev.replication.internal.layout.value;

import dev.replication.NetLimits;

/** What freezing a value needs from its driver. */
public interface Freezer {
  /** Returns the limits on elements and nesting. */
  NetLimits limits();

  /**
   * Returns the guid under which an object travels, or 0 if it travels as null. A client's freezer
   * never throws.
   *
   * @param object a {@code NetObject}
   * @throws ValueException if the object was never spawned
   */
  long guidOf(Object object);

  /** Notes that a quantized member was out of range. */
  void clamped(String member, double value);

  /** Returns whether the value is an argument of a client's call, which has a limit of its own. */
  default boolean isForServerRpc() {
    return false;
  }
}
