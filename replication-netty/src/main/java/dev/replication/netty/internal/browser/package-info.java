/**
 * Carries datagrams to and from browsers, over WebSocket and WebTransport; see
 * docs/protocol-browser.md. All of it runs on one event loop.
 */
@NullMarked
package dev.replication.netty.internal.browser;

import org.jspecify.annotations.NullMarked;
