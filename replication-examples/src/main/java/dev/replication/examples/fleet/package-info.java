/**
 * A game that runs as a fleet. {@code Field} is its match and {@code ServeCommand} its process. The
 * rest stands in for a backend, an orchestrator and players.
 */
@NullMarked
package dev.replication.examples.fleet;

import org.jspecify.annotations.NullMarked;
