/**
 * Interpolation, prediction and lag compensation. A driver makes its {@code SmoothPlay} when the
 * game first asks for one of them, so other games pay nothing.
 *
 * <p>A client draws from a {@code Track} of the states that it received. The server fills the same
 * kind of track with the states that it sent, so one render time means the same place to both.
 */
@NullMarked
package dev.replication.internal.smooth;

import org.jspecify.annotations.NullMarked;
