package dev.replication;

import dev.replication.internal.support.PeerText;
import java.io.PrintStream;
import java.io.PrintWriter;

/**
 * What the error handler gets: its message names the object and the member, and its cause is what
 * the game's code threw or why the value cannot travel. The cause's message may quote a player's
 * text as it came; {@code printStackTrace} spells out line breaks and terminal codes.
 */
public final class NetException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NetException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public void printStackTrace(PrintStream out) {
    Throwable escaped = PeerText.escape(this);
    if (escaped instanceof NetException) {
      super.printStackTrace(out);
    } else {
      escaped.printStackTrace(out);
    }
  }

  @Override
  public void printStackTrace(PrintWriter out) {
    Throwable escaped = PeerText.escape(this);
    if (escaped instanceof NetException) {
      super.printStackTrace(out);
    } else {
      escaped.printStackTrace(out);
    }
  }
}
