/** Real sockets. Start at {@link dev.replication.netty.UdpTransport}. */
@NullMarked
package dev.replication.netty;

import org.jspecify.annotations.NullMarked;
