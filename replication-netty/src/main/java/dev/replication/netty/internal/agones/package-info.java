/** Talks to the SDK server that Agones runs beside each game server. */
@NullMarked
package dev.replication.netty.internal.agones;

import org.jspecify.annotations.NullMarked;
