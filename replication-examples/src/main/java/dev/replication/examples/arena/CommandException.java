package dev.replication.examples.arena;

import dev.replication.Disconnect;
import dev.replication.NetClient;

/** Ends a command with one line for the person who ran it. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CommandException(String message) {
    super(message);
  }

  static void checkRange(String option, double value, int lowest, int highest) {
    if (!(value >= lowest && value <= highest)) {
      String given = Double.toString(value).replaceFirst("\\.0$", "");
      throw new CommandException(
          "%s must be between %d and %d, but is %s.".formatted(option, lowest, highest, given));
    }
  }

  static void checkConnected(NetClient client) {
    Disconnect why = client.disconnectReason().orElse(null);
    if (why != null) {
      throw new CommandException("Disconnected (" + why.cause() + "): " + why.message());
    }
  }
}
