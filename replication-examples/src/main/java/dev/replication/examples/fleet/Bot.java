package dev.replication.examples.fleet;

import dev.replication.Destination;
import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.PlayerController;
import dev.replication.Ticket;
import dev.replication.Transport;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A player who joins with a ticket, steers in every frame, and follows hand-offs. */
public final class Bot implements AutoCloseable {
  private final Random random;
  private NetClient client;
  private int yaw;

  /** Starts to join. It gives a server up after {@code timeout} of silence. */
  public Bot(Ticket ticket, Function<Destination, Transport> dialer, Duration timeout, long seed) {
    client = NetDriver.client(Runner.TYPES).timeout(timeout).connect(ticket, dialer);
    random = new Random(seed);
  }

  /** Plays a frame. */
  public void tick() {
    Runner runner = runner();
    if (runner != null) {
      yaw = (yaw + random.nextInt(10)) % 360;
      runner.rpc(runner::steer, (short) yaw);
    }
    client.tickFlush();
    client = client.followHandOff();
  }

  /** Returns why the player is out of the game, once that is so. */
  public Optional<Disconnect> ending() {
    return client.disconnectReason();
  }

  @Override
  public void close() {
    client.close();
  }

  void travel() {
    Runner runner = runner();
    if (runner != null) {
      runner.rpc(runner::travel);
    }
  }

  @Nullable Runner runner() {
    PlayerController controller = client.controller();
    return controller != null && controller.pawn() instanceof Runner runner ? runner : null;
  }
}
