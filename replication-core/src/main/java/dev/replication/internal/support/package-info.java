/** Counting and error reporting, used by every stage. */
@NullMarked
package dev.replication.internal.support;

import org.jspecify.annotations.NullMarked;
