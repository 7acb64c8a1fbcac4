/**
 * Acknowledgements, loss, the byte budget and two reliable lanes, on top of a session. {@link
 * dev.replication.internal.packet.PacketLink} is the way in.
 */
@NullMarked
package dev.replication.internal.packet;

import org.jspecify.annotations.NullMarked;
