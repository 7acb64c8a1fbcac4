/** Many matches behind the same transports: routing, opening and closing, and their threads. */
@NullMarked
package dev.replication.internal.host;

import org.jspecify.annotations.NullMarked;
