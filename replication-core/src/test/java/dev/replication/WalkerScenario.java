package dev.replication;

import dev.replication.testing.TestClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A {@link SmoothGame} in which Alice possesses a {@link Walker} and Bob watches. */
abstract class WalkerScenario {
  static class Prop extends Actor {
    @Replicated float height;
    final List<EndPlayReason> ends = new ArrayList<>();
    int begins;

    @Override
    protected void beginPlay() {
      begins++;
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      ends.add(reason);
    }
  }

  static final NetTypes TYPES = NetTypes.of(Walker.class, Prop.class, Prediction.class);

  final SmoothGame game = new SmoothGame(TYPES);
  final NetServer server = game.server;
  final TestClient alice = game.player;
  final TestClient bob = game.world.join();
  final Interpolation aliceSees = Interpolation.of(alice.client());
  final Interpolation bobSees = Interpolation.of(bob.client());
  final Walker walker = server.spawn(new Walker());
  Walker mine;

  @BeforeEach
  void possess() {
    alice.controllerOnServer().possess(walker);
    game.run(1);
    mine = alice.replicaOf(walker);
  }

  @AfterEach
  void close() {
    game.close();
  }

  void play(double seconds, Walker.Move move) {
    game.run(seconds, () -> mine.moves.submit(move, SmoothGame.FRAME));
  }

  /** Plays, and returns what was seen after each frame's input. */
  <T> List<T> watch(double seconds, Walker.Move move, Supplier<T> look) {
    List<T> seen = new ArrayList<>();
    game.run(
        seconds,
        () -> {
          mine.moves.submit(move, SmoothGame.FRAME);
          seen.add(look.get());
        });
    return seen;
  }

  static double longestStep(List<Vec3> path) {
    double longest = 0;
    for (int i = 1; i < path.size(); i++) {
      longest = Math.max(longest, path.get(i).distanceTo(path.get(i - 1)));
    }
    return longest;
  }
}
