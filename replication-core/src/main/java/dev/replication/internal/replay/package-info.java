/**
 * Recording and playing. The file has an encoding of its own, given in {@code docs/replays.md}, so
 * that the wire protocol can change without it.
 *
 * <p>The tick only encodes what changed ({@code Recorder}). Everything else happens on the writer's
 * thread, which applies each frame to a {@code Scene} and makes keyframes from that. A player fills
 * a scene the same way, and brings the client's objects into line with it.
 */
@NullMarked
package dev.replication.internal.replay;

import org.jspecify.annotations.NullMarked;
