package dev.replication.internal.layout.value;

/**
 * A reference inside a frozen value.
 *
 * @param guid the object's guid, never 0
 */
public record NetRef(long guid) {}
