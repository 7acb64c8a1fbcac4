/** Benchmark workloads, and the baselines that the library is measured against. */
@NullMarked
package dev.replication.examples.bench;

import org.jspecify.annotations.NullMarked;
