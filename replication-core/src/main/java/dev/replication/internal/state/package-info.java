/**
 * The registry of objects, the state behind each public handle, the shadow state that all
 * connections share, and what each connection holds.
 */
@NullMarked
package dev.replication.internal.state;

import org.jspecify.annotations.NullMarked;
