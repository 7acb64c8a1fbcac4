/**
 * The registry of objects, and the state behind each public handle: lifecycle, ownership,
 * components and levels.
 */
@NullMarked
package dev.replication.internal.world;

import org.jspecify.annotations.NullMarked;
