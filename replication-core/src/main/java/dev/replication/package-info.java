/**
 * Actor replication for game servers. Start at {@link dev.replication.NetDriver}, and mark fields
 * with {@link dev.replication.Replicated}.
 */
@NullMarked
package dev.replication;

import org.jspecify.annotations.NullMarked;
