/**
 * What the server last saw of each object. Actors that are due are sampled once, for all
 * connections, into rows of the numbers that travel, each field stamped with the tick of its last
 * change. The rows that were sent stay in a log for two seconds, as baselines.
 */
@NullMarked
package dev.replication.internal.snapshot;

import org.jspecify.annotations.NullMarked;
