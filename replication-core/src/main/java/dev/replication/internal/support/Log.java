package dev.replication.internal.support;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;

/**
 * Logs what a game must not miss. With no binding SLF4J discards everything, so these messages then
 * go to standard error.
 */
public final class Log {
  private static final String NOP_BINDING = "org/slf4j/nop/NOPServiceProvider.class";

  private final Logger logger;
  private final boolean hasNoBinding;

  /** Makes the log that is named after a class. */
  public Log(Class<?> source) {
    logger = LoggerFactory.getLogger(source);
    // slf4j-nop gives the same logger as no binding does, but a game that adds it wants silence.
    hasNoBinding =
        logger instanceof NOPLogger
            && Logger.class.getClassLoader().getResource(NOP_BINDING) == null;
  }

  /** Logs a warning; each {@code {}} in the format stands for an argument. */
  public void warn(String format, Object... arguments) {
    if (hasNoBinding) {
      System.err.println(
          "WARN replication: " + MessageFormatter.arrayFormat(format, arguments).getMessage());
    } else {
      logger.warn(format, arguments);
    }
  }

  /** Logs a failure, in whose messages a peer's text may be. */
  public void error(String message, Throwable failure) {
    Throwable printable = PeerText.escape(failure);
    if (hasNoBinding) {
      System.err.println("ERROR replication: " + message);
      printable.printStackTrace();
    } else {
      logger.error(message, printable);
    }
  }
}
