package dev.replication.internal.layout.value;

/**
 * A stretch of a sequence that is also in its base.
 *
 * @param from where it starts in the base
 * @param to where it starts in the new sequence
 */
record Run(int from, int to, int length) {}
