package dev.replication.examples.bench;

import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks. */
final class InnerLoops {
  private InnerLoops() {}

  static void run() throws RunnerException {
    TimeValue iteration = TimeValue.milliseconds(300);
    new org.openjdk.jmh.runner.Runner(
            new OptionsBuilder()
                .include(CompareLoops.class.getName())
                .include(WireLoops.class.getName())
                .jvmArgs("-Xmx2g")
                .forks(1)
                .warmupIterations(4)
                .warmupTime(iteration)
                .measurementIterations(3)
                .measurementTime(iteration)
                .addProfiler("gc")
                .build())
        .run();
  }
}
