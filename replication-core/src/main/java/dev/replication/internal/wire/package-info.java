/**
 * What travels in payloads and lanes, each writer beside its reader. Nothing here decides what to
 * send or touches a game's object.
 */
@NullMarked
package dev.replication.internal.wire;

import org.jspecify.annotations.NullMarked;
