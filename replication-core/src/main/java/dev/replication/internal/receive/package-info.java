/** A client's replicas: keeping the bunches that arrive, and handing them to the game's objects. */
@NullMarked
package dev.replication.internal.receive;

import org.jspecify.annotations.NullMarked;
