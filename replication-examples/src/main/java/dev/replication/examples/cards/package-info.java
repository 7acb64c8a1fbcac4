/**
 * A turn-based card game with hidden hands and reconnects. Two players take turns to play a card,
 * and the higher card takes the trick. {@code CardGameTest} plays it over a lossy link.
 */
@NullMarked
package dev.replication.examples.cards;

import org.jspecify.annotations.NullMarked;
