/** The server's frame loop, with its connections, logins, maps and levels. */
@NullMarked
package dev.replication.internal.server;

import org.jspecify.annotations.NullMarked;
