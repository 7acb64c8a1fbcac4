/**
 * Everything that two ends must agree on, as data: what it holds, its bytes, and how two differ.
 * Nothing here knows a Java class, so a peer's schema is as good as our own.
 */
@NullMarked
package dev.replication.internal.layout.schema;

import org.jspecify.annotations.NullMarked;
