/**
 * Codecs for every type that a field or an RPC argument can have.
 *
 * <p>A live value is frozen into an immutable tree that all connections share. Freezing an
 * unchanged value gives the previous tree itself, and a changed one shares its unchanged parts, so
 * a delta between any two trees passes over those by identity. {@link
 * dev.replication.internal.layout.value.ValueCodecs} is the way in.
 */
@NullMarked
package dev.replication.internal.layout.value;

import org.jspecify.annotations.NullMarked;
