/** The treasure hunt that {@code docs/guide.md} builds. The marked regions are its snippets. */
@NullMarked
package dev.replication.examples.guide;

import org.jspecify.annotations.NullMarked;
