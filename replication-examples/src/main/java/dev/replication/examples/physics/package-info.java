/**
 * A small co-op game on the physics engine dyn4j, seen from above and measured in metres. Start
 * with {@code Hero} and {@code Engine}. {@code Scenes} plays it with bots, and measures.
 */
@NullMarked
package dev.replication.examples.physics;

import org.jspecify.annotations.NullMarked;
