/** The inspector's web server, and beside it as resources its page. Not for games to use. */
@NullMarked
package dev.replication.netty.internal.inspector;

import org.jspecify.annotations.NullMarked;
