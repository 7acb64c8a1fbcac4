package dev.replication.internal.driver;

import dev.replication.Transport;
import dev.replication.internal.support.ErrorSink;

/** The calls to a transport whose failure must not cut a frame or a shutdown short. */
public final class Transports {
  private Transports() {}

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
