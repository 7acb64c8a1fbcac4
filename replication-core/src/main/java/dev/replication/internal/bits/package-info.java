/** Bit streams, variable-length numbers and quantization. */
@NullMarked
package dev.replication.internal.bits;

import org.jspecify.annotations.NullMarked;
