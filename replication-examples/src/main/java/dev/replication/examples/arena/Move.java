package dev.replication.examples.arena;

import dev.replication.Quantize;

/**
 * One frame of a player's input.
 *
 * @param right -1, 0 or 1: the direction to run along x
 * @param down -1, 0 or 1: the direction to run along y
 * @param aim the direction to face, in degrees
 * @param launches whether to fire a rocket
 */
record Move(
    @Quantize(min = -1, max = 1) int right,
    @Quantize(min = -1, max = 1) int down,
    @Quantize(min = -180, max = 180, step = 0.25) double aim,
    boolean launches) {}
