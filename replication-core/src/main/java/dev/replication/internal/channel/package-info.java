/**
 * The bunches that carry actors over one connection. Calls and control messages pass through as
 * opaque bits.
 *
 * <p>There is one recovery rule: a bunch holds everything that changed since a state that the
 * client is known to have. So any bunch that arrives yields a state that the server had, and a loss
 * only makes the actor pending again.
 *
 * <p>Bunches normally travel unreliably. When a reliable call needs an actor's state, a copy goes
 * into the ordered lane just ahead of the call, so the client never waits for anything else. Closes
 * take the same lane, which puts them after the calls. A bunch too large for a packet takes the
 * bulk lane, and its actor sends nothing unreliably until it has arrived.
 */
@NullMarked
package dev.replication.internal.channel;

import org.jspecify.annotations.NullMarked;
