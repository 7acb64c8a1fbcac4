package dev.replication.internal.client;

import dev.replication.Disconnect;
import dev.replication.Transport;
import dev.replication.internal.driver.Transports;
import dev.replication.internal.session.ClientEndpoint;
import dev.replication.internal.support.ErrorSink;

/** The connection that a player was handed off from. It lasts until it can tell the outcome. */
record FormerConnection(
    Transport transport, ClientEndpoint endpoint, ServerConnection server, ErrorSink errors) {

  void keepAlive() {
    long nowNanos = transport.nowNanos();
    endpoint.receive(nowNanos);
    server.link.startFlush(nowNanos);
    server.link.endFlush();
    Transports.flush(transport, errors);
  }

  void close(Disconnect outcome) {
    server.link.close(outcome);
    Transports.flushAndClose(transport, errors);
  }
}
