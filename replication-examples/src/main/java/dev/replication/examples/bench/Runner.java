package dev.replication.examples.bench;

import static dev.replication.examples.bench.Workload.MEASURED_TICKS;
import static dev.replication.examples.bench.Workload.WARMUP_TICKS;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;

/** Plays a scenario on a peer and measures it. Ticking two runners in turn interleaves them. */
public final class Runner {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int TICKS_PER_VERIFY = 100;

  private final Workload workload;
  private final Peer peer;
  private final long[] tickNanos = new long[MEASURED_TICKS];
  private int ticks;
  private long bytes;
  private long garbage;

  /** Creates the workload and its peer, and runs the initial sync. */
  public Runner(Scenario scenario, Function<Workload, ? extends Peer> peers) {
    this(new Workload(scenario), peers);
  }

  Runner(Workload workload, Peer peer) {
    this(workload, unused -> peer);
  }

  private Runner(Workload workload, Function<Workload, ? extends Peer> peers) {
    this.workload = workload;
    peer = peers.apply(workload);
    serve();
    peer.deliver();
  }

  /** Plays passes and throws them away: a fast peer ends one before the JIT has finished. */
  public static void warmUp(
      Scenario scenario, Function<Workload, ? extends Peer> peers, Duration time) {
    long start = System.nanoTime();
    Runner runner = new Runner(scenario, peers);
    while (System.nanoTime() - start < time.toNanos()) {
      if (runner.isDone()) {
        runner = new Runner(scenario, peers);
      }
      runner.tick();
    }
  }

  /** Returns whether all the warm-up and measured ticks have been played. */
  public boolean isDone() {
    return ticks == WARMUP_TICKS + MEASURED_TICKS;
  }

  /** Plays one more tick, which must not be done once {@link #isDone()}. */
  public void tick() {
    workload.tick();
    long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    long sent = serve();
    long nanos = System.nanoTime() - start;
    if (ticks >= WARMUP_TICKS) {
      garbage += THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
      tickNanos[ticks - WARMUP_TICKS] = nanos;
      bytes += sent;
    }
    peer.deliver();
    if (++ticks % TICKS_PER_VERIFY == 0) {
      peer.verify();
    }
  }

  /** Plays the ticks that are left, and returns the result. */
  public Measurement finish() {
    while (!isDone()) {
      tick();
    }
    peer.verifyAtRest();
    Arrays.sort(tickNanos);
    return new Measurement(
        microsAtRank(0.5),
        microsAtRank(0.99),
        (double) bytes / MEASURED_TICKS / workload.scenario.viewers(),
        garbage / MEASURED_TICKS,
        workload.checksum());
  }

  private long serve() {
    peer.setFields();
    peer.interest();
    return peer.encode();
  }

  private double microsAtRank(double quantile) {
    return tickNanos[(int) Math.ceil(quantile * tickNanos.length) - 1] / 1e3;
  }
}
