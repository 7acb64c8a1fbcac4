package dev.replication.internal.send;

/**
 * A place in the ordered lane. A client runs what it has been delivered, unless that stands behind
 * a pause for a bulk lane, so a place is a count of messages and one of pauses.
 */
record LaneMark(long messages, long awaits) {}
