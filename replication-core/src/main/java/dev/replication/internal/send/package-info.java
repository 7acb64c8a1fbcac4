/**
 * The server's end of each connection: which actor has which slot, what the client has acknowledged
 * of it, and what goes into the next packets.
 *
 * <p>Bunches normally travel unreliably, and a loss only makes the actor pending again. When a
 * reliable call needs an actor's state, that goes ahead of the call in a lane. Closes follow the
 * calls in the ordered lane. A bunch too large for a packet takes the bulk lane.
 */
@NullMarked
package dev.replication.internal.send;

import org.jspecify.annotations.NullMarked;
