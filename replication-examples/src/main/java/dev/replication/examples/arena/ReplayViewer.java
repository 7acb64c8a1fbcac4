package dev.replication.examples.arena;

import dev.replication.Replay;
import java.time.Duration;
import java.util.Locale;

/** Shows a recording through an ordinary client, with keys to pause, seek and change speed. */
final class ReplayViewer implements GameWindow.Game {
  private static final Duration JUMP = Duration.ofSeconds(5);
  private static final String HELP = "Space pause     A/D back and forward     W/S speed";

  private final Replay replay;
  private final ArenaClient client;

  ReplayViewer(Replay replay, ArenaClient client) {
    this.replay = replay;
    this.client = client;
  }

  @Override
  public ArenaClient client() {
    return client;
  }

  @Override
  public void frame(GameWindow window) {
    tick();
  }

  void tick() {
    client.tick(() -> {});
    CommandException.checkConnected(client.net);
  }

  @Override
  public void typed(char key) {
    switch (Character.toLowerCase(key)) {
      case ' ' -> replay.setPaused(!replay.isPaused());
      case 'a' -> replay.seek(replay.position().minus(JUMP));
      case 'd' -> replay.seek(replay.position().plus(JUMP));
      case 'w' -> replay.setSpeed(Math.min(8, replay.speed() * 2));
      case 's' -> replay.setSpeed(Math.max(0.125, replay.speed() / 2));
      case 'i' -> client.toggleInterpolation();
      default -> {}
    }
  }

  @Override
  public String footer() {
    return position()
        + "     "
        + (replay.isPaused() ? "paused" : replay.speed() + "x")
        + "     "
        + HELP;
  }

  String position() {
    return String.format(
        Locale.ROOT,
        "Replay at %.1f of %.1f s",
        replay.position().toMillis() / 1e3,
        replay.duration().toMillis() / 1e3);
  }
}
