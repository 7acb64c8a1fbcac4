package dev.replication.internal.layout.value;

/**
 * A stretch of a sequence that is also in its base.
 *
 * @param from where it starts in the base
 * @param to where it starts in the new sequence
 * @param shared whether its elements are known to be equal, where entries might match only by key
 */
record Run(int from, int to, int length, boolean shared) {}
