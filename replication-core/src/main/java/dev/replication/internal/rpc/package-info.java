/** Routing, ordering and checks of calls. */
@NullMarked
package dev.replication.internal.rpc;

import org.jspecify.annotations.NullMarked;
