package dev.replication.internal.session;

import dev.replication.Transport;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;

/** Where keys, cookies and ids come from. */
public final class Randomness {

  private Randomness() {}

  /** Returns a new secure generator, or on a simulated network a fresh one made from its seed. */
  public static RandomGenerator of(Transport transport) {
    return transport instanceof SeededTransport seeds ? seeds.newRandom() : new SecureRandom();
  }

  static byte[] bytes(RandomGenerator random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
