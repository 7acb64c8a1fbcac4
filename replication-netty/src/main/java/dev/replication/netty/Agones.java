package dev.replication.netty;

import dev.replication.MatchHost;
import dev.replication.netty.internal.agones.Sdk;
import dev.replication.netty.internal.agones.StatusReporter;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link MatchHost} as a process of an <a href="https://agones.dev">Agones</a> fleet, or by
 * itself where there is no Agones.
 *
 * <pre>{@code
 * Agones.run(MatchHost.builder(types, keys, Duel::new).listen(UdpTransport.bind(7777)));
 * }</pre>
 *
 * <p>It publishes the fingerprint as the annotation {@code agones.dev/sdk-fingerprint}, and then
 * says that the server is ready. It pings while the host {@linkplain MatchHost#isHealthy() is
 * healthy}, and keeps the counters {@code matches} and {@code players}. A call that fails is logged
 * and repeated, and never disturbs a match. On SIGTERM the host {@linkplain MatchHost#drain
 * drains}, and the process exits when it has closed.
 */
public final class Agones {
  private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
  private static final int SHUTDOWN_ATTEMPTS = 3;

  /** How long after the drain's bound the exit waits for matches that are slow to close. */
  private static final Duration CLOSING = Duration.ofSeconds(20);

  private Agones() {}

  /** Does as {@link Builder#run}, with the default settings. */
  public static void run(MatchHost host) throws InterruptedException {
    builder().run(host);
  }

  /** Returns a builder, to give a drain more time. */
  public static Builder builder() {
    return new Builder();
  }

  /** Settings for running under Agones. Every one has a default. */
  public static final class Builder {
    private Duration drainTimeout = Duration.ofSeconds(25);
    private Duration interval = Duration.ofSeconds(1);
    private Duration reservationTimeout = Duration.ofMinutes(1);
    private @Nullable Integer sdkPort;

    private Builder() {}

    /**
     * Says how long matches may go on after SIGTERM. Keep it below the pod's {@code
     * terminationGracePeriodSeconds}. Default 25 s, as that is 30 by default.
     */
    public Builder drainTimeout(Duration timeout) {
      drainTimeout = checked("drainTimeout", timeout);
      return this;
    }

    /** Says how long an allocated match is counted while no player opens it. Default 1 minute. */
    public Builder reservationTimeout(Duration timeout) {
      reservationTimeout = checked("reservationTimeout", timeout);
      return this;
    }

    /**
     * Sets the pause between pings and between reports. A call may take twice that. Default 1 s.
     */
    public Builder interval(Duration interval) {
      this.interval = checked("interval", interval);
      return this;
    }

    /**
     * Names the SDK server's HTTP port on this machine. By default it is that of the environment
     * variable {@code AGONES_SDK_HTTP_PORT}, and without that no call is made.
     */
    public Builder sdkPort(int port) {
      if (port < 1 || port > 65_535) {
        throw new IllegalArgumentException(
            "sdkPort must be between 1 and 65535, but is " + port + ".");
      }
      sdkPort = port;
      return this;
    }

    /**
     * Blocks until the host has closed, and then tells Agones to replace the server. If this
     * throws, the host is closed too.
     *
     * @throws IllegalStateException if {@code AGONES_SDK_HTTP_PORT} holds something but a port
     */
    public void run(MatchHost host) throws InterruptedException {
      CountDownLatch done = new CountDownLatch(1);
      Duration bound = drainTimeout;
      Thread hook = new Thread(() -> drainAndWait(host, bound, done), "replication-drain");
      try (host) {
        Runtime.getRuntime().addShutdownHook(hook);
        Integer port = sdkPort != null ? sdkPort : portOfEnvironment();
        if (port != null) {
          serve(host, new Sdk(port, interval.multipliedBy(2)));
        }
        while (!host.awaitClosed(Duration.ofDays(1))) {
          // Without Agones there is nothing to do but wait.
        }
      } finally {
        done.countDown();
        try {
          Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
          // The hook is running, and has just been released.
        }
      }
    }

    private void serve(MatchHost host, Sdk sdk) throws InterruptedException {
      // On a thread of its own, so that a slow counter cannot get a healthy server killed.
      Thread pings = new Thread(() -> ping(host, sdk), "replication-health");
      pings.setDaemon(true);
      pings.start();
      StatusReporter status = new StatusReporter(sdk, host, reservationTimeout);
      do {
        status.report();
      } while (!host.awaitClosed(interval));
      for (int left = SHUTDOWN_ATTEMPTS - 1; !sdk.post("/shutdown") && left > 0; left--) {
        Thread.sleep(interval.toMillis());
      }
    }

    private void ping(MatchHost host, Sdk sdk) {
      try {
        do {
          if (host.isHealthy()) {
            sdk.post("/health");
          }
        } while (!host.awaitClosed(interval));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private static void drainAndWait(MatchHost host, Duration bound, CountDownLatch done) {
      host.drain(bound);
      try {
        done.await(bound.plus(CLOSING).toMillis(), TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private static @Nullable Integer portOfEnvironment() {
      String text = Objects.requireNonNullElse(System.getenv(PORT_VARIABLE), "").strip();
      if (text.isEmpty()) {
        return null;
      }
      if (!text.matches("[1-9][0-9]{0,4}") || Integer.parseInt(text) > 65_535) {
        throw new IllegalStateException(
            PORT_VARIABLE
                + " is '"
                + text
                + "', which is no port. Unset it to run without Agones.");
      }
      return Integer.valueOf(text);
    }

    private static Duration checked(String setting, Duration value) {
      if (Objects.requireNonNull(value, setting).compareTo(Duration.ofMillis(1)) < 0
          || value.toDays() > 365) {
        throw new IllegalArgumentException(
            setting + " must be from a millisecond to a year, but is " + value + ".");
      }
      return value;
    }
  }
}
