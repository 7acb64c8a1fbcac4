package dev.replication;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The links and seeded worlds that behaviour tests share. Run with -Dseed=n to try another. */
public final class Worlds {
  /** For {@code @MethodSource}: a perfect and a bad link. */
  public static final String LINKS = "dev.replication.Worlds#links";

  public static final long SEED = Long.getLong("seed", 1);

  public static final LinkConditions LOSSY =
      LinkConditions.PERFECT
          .withLatency(Duration.ofMillis(50))
          .withJitter(Duration.ofMillis(60))
          .withLoss(0.2)
          .withDuplication(0.1);

  static {
    System.out.println("Simulated worlds use seed " + SEED);
  }

  private Worlds() {}

  public static Stream<Named<LinkConditions>> links() {
    return Stream.of(Named.of("perfect", LinkConditions.PERFECT), Named.of("lossy", LOSSY));
  }

  public static TestWorld.Builder builder(NetTypes types, LinkConditions conditions) {
    return TestWorld.builder(types).seed(SEED).conditions(conditions);
  }

  public static TestWorld start(NetTypes types, LinkConditions conditions) {
    return builder(types, conditions).build();
  }
}
