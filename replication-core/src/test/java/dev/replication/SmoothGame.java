package dev.replication;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/** A server at 30 Hz and a client at 144 Hz, with 150 ms round trip, 30 ms jitter and 5% loss. */
final class SmoothGame implements AutoCloseable {
  static final LinkConditions LINK =
      LinkConditions.PERFECT
          .withLatency(Duration.ofMillis(75))
          .withJitter(Duration.ofMillis(30))
          .withLoss(0.05);

  private static final int BEATS_PER_SECOND = 720;
  private static final Duration BEAT = Duration.ofSeconds(1).dividedBy(BEATS_PER_SECOND);
  static final Duration FRAME = BEAT.multipliedBy(5);

  final List<Throwable> errors = new ArrayList<>();
  final TestWorld world;
  final NetServer server;
  final TestClient player;

  /** Takes the server's time in seconds, between its dispatch and its flush. */
  DoubleConsumer onTick = seconds -> {};

  private long beats;

  SmoothGame(NetTypes types) {
    world =
        Worlds.builder(types, LINK)
            .server(builder -> builder.onError(errors::add))
            .clients(builder -> builder.onError(errors::add))
            .build();
    server = world.server();
    player = world.join();
  }

  double seconds() {
    return server.serverTime().toNanos() / 1e9;
  }

  void run(double seconds) {
    run(seconds, () -> {});
  }

  /** Plays, and calls {@code onFrame} between each dispatch and flush of the clients. */
  void run(double seconds, Runnable onFrame) {
    for (long end = beats + Math.round(seconds * BEATS_PER_SECOND); beats < end; beats++) {
      world.network().advance(BEAT);
      if (beats % 24 == 0) {
        server.tickDispatch();
        onTick.accept(seconds());
        server.tickFlush();
      }
      if (beats % 5 == 0) {
        world.clients().forEach(each -> each.client().tickDispatch());
        onFrame.run();
        world.clients().forEach(each -> each.client().tickFlush());
      }
    }
  }

  @Override
  public void close() {
    world.close();
    if (!errors.isEmpty()) {
      throw new AssertionError("A callback failed (seed " + Worlds.SEED + ")", errors.get(0));
    }
  }
}
