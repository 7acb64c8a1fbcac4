/**
 * Tools for testing a game without sockets or sleeps. Start at {@link
 * dev.replication.testing.SimulatedNetwork}.
 */
@NullMarked
package dev.replication.testing;

import org.jspecify.annotations.NullMarked;
