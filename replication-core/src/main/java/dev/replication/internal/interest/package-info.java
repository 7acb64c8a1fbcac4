/** Who sees what, when it is compared, and in which order it is sent. */
@NullMarked
package dev.replication.internal.interest;

import org.jspecify.annotations.NullMarked;
