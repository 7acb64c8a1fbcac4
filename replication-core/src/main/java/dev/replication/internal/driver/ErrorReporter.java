package dev.replication.internal.driver;

import dev.replication.NetCounter;
import dev.replication.NetDriver;
import dev.replication.NetException;
import dev.replication.NetObject;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.ErrorSink;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.world.ObjectState;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands failures in the game's code to its error handler, or else to the log. */
public final class ErrorReporter implements ErrorSink {
  private static final Log LOG = new Log(NetDriver.class);
  private static final int ALWAYS_LOGGED = 10;

  private final @Nullable Consumer<Throwable> handler;
  private final Counters counters;
  private final BiFunction<String, Throwable, NetException> exceptions;
  private final Map<String, Long> countByMember = new HashMap<>();

  /** Makes the reporter of one driver, or of one part of a host. */
  public ErrorReporter(DriverSettings settings, Counters counters) {
    exceptions = settings.exceptions;
    handler = settings.onError;
    this.counters = counters;
  }

  @Override
  public void report(@Nullable Object subject, String member, Throwable error) {
    counters.increment(NetCounter.ERRORS_REPORTED);
    String object =
        subject instanceof NetObject known
            ? " of " + ObjectState.behind(known).className() + "#" + known.netGuid()
            : "";
    // The name of the library's own exception would tell the game nothing.
    String cause =
        error instanceof ValueException ? String.valueOf(error.getMessage()) : error.toString();
    NetException named =
        exceptions.apply(member + object + " failed: " + PeerText.escape(cause), error);
    if (handler == null) {
      log(member, named);
      return;
    }
    try {
      handler.accept(named);
    } catch (Throwable second) {
      if (second != named) {
        named.addSuppressed(second);
      }
      log(member, named);
    }
  }

  /** Logs ever more rarely for one member, so that a client cannot flood the log through it. */
  private void log(String member, NetException error) {
    long count = countByMember.merge(member, 1L, Long::sum);
    if (count <= ALWAYS_LOGGED || Long.bitCount(count) == 1) {
      LOG.error(error.getMessage() + " (failure " + count + " here)", error);
    }
  }
}
