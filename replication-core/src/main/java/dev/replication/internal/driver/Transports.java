package dev.replication.internal.driver;

import dev.replication.Transport;
import dev.replication.internal.support.ErrorSink;

/** The calls to a transport whose failure must not cut a frame or a shutdown short. */
public final class Transports {
  private Transports() {}

  /** Throws if a transport that was given to {@code listen} is a client's. */
  public static void checkServerSide(Transport transport) {
    if (transport.serverAddress().isPresent()) {
      throw new IllegalArgumentException(
          "listen was given a client's transport. Pass a server's, such as UdpTransport.bind(port).");
    }
  }

  /** Flushes, and reports a failure. */
  public static void flush(Transport transport, ErrorSink errors) {
    try {
      transport.flush();
    } catch (RuntimeException error) {
      errors.report(null, "Transport.flush", error);
    }
  }

  /** Flushes and closes, and reports the failures. */
  public static void flushAndClose(Transport transport, ErrorSink errors) {
    flush(transport, errors);
    try {
      transport.close();
    } catch (RuntimeException error) {
      errors.report(null, "Transport.close", error);
    }
  }
}
