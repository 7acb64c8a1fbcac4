package dev.replication.internal.session;

import dev.replication.Transport;
import java.security.SecureRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Where keys, cookies and ids come from. */
public final class Randomness {
  private static volatile Function<Transport, @Nullable SeededTransport> simulatedLinks =
      transport -> null;

  private Randomness() {}

  /** For the simulated link, which is public and so must not show an internal interface. */
  public static void recognizeSimulatedLinks(Function<Transport, @Nullable SeededTransport> seeds) {
    simulatedLinks = seeds;
  }

  /** Returns a new secure generator, or on a simulated network a fresh one made from its seed. */
  public static RandomGenerator of(Transport transport) {
    SeededTransport seeds =
        transport instanceof SeededTransport seeded ? seeded : simulatedLinks.apply(transport);
    return seeds != null ? seeds.newRandom() : new SecureRandom();
  }

  static byte[] bytes(RandomGenerator random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
