/**
 * A small top-down team shooter, written on the public API alone.
 *
 * <p>Start with {@code Fighter}, which shows fields, conditions and RPCs, and {@code ArenaMode},
 * which holds the server's rules. {@code ArenaClient} adds smooth movement on the other end.
 */
@NullMarked
package dev.replication.examples.arena;

import org.jspecify.annotations.NullMarked;
