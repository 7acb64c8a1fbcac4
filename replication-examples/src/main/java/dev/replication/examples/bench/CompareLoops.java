package dev.replication.examples.bench;

import dev.replication.Actor;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** JMH benchmarks of the compare stage's loops: one flush of a server with no client. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class CompareLoops {
  record Item(int id, int count) {}

  static final class Shelf extends Actor {
    @Replicated final List<Item> plain = new ArrayList<>();
    @Replicated final ReplicatedList<Item> tracked = new ReplicatedList<>();
  }

  /** A server, and how many elements or actors to fill it with. */
  @State(Scope.Thread)
  public abstract static class Filled {
    final NetServer server = NetDriver.server(NetTypes.of(Shelf.class, Unit.Polled.class)).listen();

    /** The number of elements or actors. */
    @Param({"1000", "10000", "100000"})
    public int size;

    void fill(List<Item> list) {
      for (int id = 0; id < size; id++) {
        list.add(new Item(id, 1));
      }
    }
  }

  /** One actor with a long plain list. */
  public static class PlainList extends Filled {
    /** Fills the list. */
    @Setup
    public void setUp() {
      fill(server.spawn(new Shelf()).plain);
    }
  }

  /** One actor with a long list that tracks its changes. */
  public static class TrackedList extends Filled {
    /** Fills the list. */
    @Setup
    public void setUp() {
      fill(server.spawn(new Shelf()).tracked);
    }
  }

  /** Many polled actors. */
  public static class Units extends Filled {
    final List<Unit> units = new ArrayList<>();
    int step;

    /** Spawns them. */
    @Setup
    public void setUp() {
      for (int id = 0; id < size; id++) {
        units.add(server.spawn(new Unit.Polled()));
      }
    }
  }

  /** Compares a plain list that has not changed. */
  @Benchmark
  public void unchangedPlainList(PlainList state) {
    state.server.tickFlush();
  }

  /** Passes over a tracked list that has not changed. */
  @Benchmark
  public void unchangedReplicatedList(TrackedList state) {
    state.server.tickFlush();
  }

  /** Compares actors that have not changed. */
  @Benchmark
  public void unchangedActors(Units state) {
    state.server.tickFlush();
  }

  /** Moves every actor, and compares them. */
  @Benchmark
  public void movingActors(Units state) {
    state.step++;
    for (int id = 0; id < state.size; id++) {
      state.units.get(id).setLocation(id * 100.0, state.step, 0);
    }
    state.server.tickFlush();
  }
}
