package dev.replication.examples.bench;

import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.testing.SimulatedNetwork;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** JMH benchmarks of encoding and decoding: one tick of either end, with 1,000 movers in view. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class WireLoops {
  private static final int MOVERS = 1_000;
  private static final int TICKS_TO_JOIN = 100;

  /** A server and its one client. */
  @State(Scope.Thread)
  public abstract static class Pair {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final NetServer server =
        NetDriver.server(Unit.TYPES).locationPrecision(1).listen(network.serverTransport());
    private final NetClient client = NetDriver.client(Unit.TYPES).connect(network.newLink());
    private final Unit[] units = new Unit[MOVERS];
    private final Random random = new Random(1);
    private int step;

    /** Whether each step is off its line by a little. */
    @Param({"false", "true"})
    public boolean erratic;

    /** Spawns the movers, and lets the client receive them. */
    @Setup
    public void setUp() {
      for (int id = 0; id < MOVERS; id++) {
        units[id] = new Unit.Pushed();
        units[id].setAlwaysRelevant(true);
        server.spawn(units[id]);
      }
      for (int tick = 0; tick < TICKS_TO_JOIN; tick++) {
        tickServer();
        tickClient();
      }
      if (client.actors(Unit.class).size() != MOVERS) {
        throw new IllegalStateException("The client did not get every mover.");
      }
    }

    final void tickServer() {
      step++;
      for (int id = 0; id < MOVERS; id++) {
        units[id].setLocation(id * 100.0, 10.0 * step + (erratic ? random.nextInt(8) : 0), 0);
      }
      server.tickFlush();
    }

    final void tickClient() {
      client.tickFlush();
      network.advance(ReplicationPeer.FRAME);
    }
  }

  /** The pair, with the client's tick left out of the time. */
  public static class ServersTurn extends Pair {
    /** Ticks the client. */
    @Setup(Level.Invocation)
    public void answer() {
      tickClient();
    }
  }

  /** The pair, with the server's tick left out of the time. */
  public static class ClientsTurn extends Pair {
    /** Ticks the server. */
    @Setup(Level.Invocation)
    public void serve() {
      tickServer();
    }
  }

  /** Moves, compares, encodes and seals. */
  @Benchmark
  public void serverTick(ServersTurn pair) {
    pair.tickServer();
  }

  /** Opens, decodes and applies. */
  @Benchmark
  public void clientTick(ClientsTurn pair) {
    pair.tickClient();
  }
}
