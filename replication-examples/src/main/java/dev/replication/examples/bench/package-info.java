/**
 * The {@code bench} command, on the public API alone. A {@code Scene} simulates a {@code Workload},
 * a {@code Match} replicates it to real clients, and a {@code Run} measures that beside Kryo.
 */
@NullMarked
package dev.replication.examples.bench;

import org.jspecify.annotations.NullMarked;
