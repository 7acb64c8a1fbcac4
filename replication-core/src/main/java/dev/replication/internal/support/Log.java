package dev.replication.internal.support;

import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;

/**
 * Logs what a game must not miss. With no binding SLF4J discards everything, so these messages then
 * go to standard error.
 */
public final class Log {
  /** What slf4j-nop consists of, in versions 2 and 1.7. */
  private static final List<String> NOP_BINDINGS =
      List.of("org/slf4j/nop/NOPServiceProvider.class", "org/slf4j/impl/StaticLoggerBinder.class");

  private final Logger logger;
  private final boolean hasNoBinding;

  /** Makes the log that is named after a class. */
  public Log(Class<?> source) {
    logger = LoggerFactory.getLogger(source);
    // slf4j-nop gives the same logger as no binding does, but a game that adds it wants silence.
    hasNoBinding =
        logger instanceof NOPLogger
            && NOP_BINDINGS.stream()
                .allMatch(file -> Logger.class.getClassLoader().getResource(file) == null);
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
