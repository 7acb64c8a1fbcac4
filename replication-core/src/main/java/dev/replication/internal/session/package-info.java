/**
 * The handshake, encryption, packet numbers and address validation. {@link
 * dev.replication.internal.session.ServerEndpoint} and {@link
 * dev.replication.internal.session.ClientEndpoint} turn a transport's datagrams into sessions. The
 * bytes are specified in {@code docs/protocol-session.md}.
 */
@NullMarked
package dev.replication.internal.session;

import org.jspecify.annotations.NullMarked;
