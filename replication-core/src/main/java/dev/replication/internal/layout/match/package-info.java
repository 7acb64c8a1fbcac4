/**
 * Lets a client play with a server of another build. The client reads and writes the server's
 * encodings, and adapts each value to or from its own type. The server does nothing.
 */
@NullMarked
package dev.replication.internal.layout.match;

import org.jspecify.annotations.NullMarked;
