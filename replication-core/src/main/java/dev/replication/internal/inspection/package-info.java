/** What the inspector reads of a server beyond the public API, and all that is exported to it. */
@NullMarked
package dev.replication.internal.inspection;

import org.jspecify.annotations.NullMarked;
