/** Runnable examples. Start at {@link dev.replication.examples.Main}. */
@NullMarked
package dev.replication.examples;

import org.jspecify.annotations.NullMarked;
