/**
 * What a class replicates, and how to read, compare, encode and apply it. Worked out once for each
 * set of types.
 *
 * <p>A field is either a <em>word</em>, which fits in a {@code long} (primitives, enums and direct
 * references), or a <em>value</em>, which has a codec. An object's <em>row</em> is the words and
 * frozen values that it had when it was last sampled.
 */
@NullMarked
package dev.replication.internal.layout;

import org.jspecify.annotations.NullMarked;
