/** Login, levels and the two frame loops. */
@NullMarked
package dev.replication.internal.driver;

import org.jspecify.annotations.NullMarked;
