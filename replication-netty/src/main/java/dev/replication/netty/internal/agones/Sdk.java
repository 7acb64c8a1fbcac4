package dev.replication.netty.internal.agones;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The SDK server's REST interface. No failure of it may end a game, so a call that fails returns
 * nothing, and is logged once until it works again. Safe from any thread.
 */
public final class Sdk {
  private static final Logger LOG = LoggerFactory.getLogger(Sdk.class);
  private static final int LOGGED_CHARS = 200;

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .executor(Runnable::run) // The replies are small, and not worth a pool of threads.
          .build();
  private final Set<String> failing = ConcurrentHashMap.newKeySet();
  private final int port;
  private final Duration timeout;

  /** Calls the SDK server on this machine's port, and waits this long for each whole reply. */
  public Sdk(int port, Duration timeout) {
    this.port = port;
    this.timeout = timeout;
  }

  /** Makes one of the calls that have no arguments, and returns whether it worked. */
  public boolean post(String path) throws InterruptedException {
    return call("POST", path, "{}").isPresent();
  }

  /** Returns the body of the reply, unless the call failed. */
  Optional<String> call(String method, String path, String json) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(json))
            .build();
    String call = method + " " + path;
    CompletableFuture<HttpResponse<String>> reply =
        http.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    try {
      // The request's own timeout would not cover a body that stalls.
      HttpResponse<String> response = reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (response.statusCode() != 200) {
        return failed(call, "it answered " + response.statusCode() + " " + response.body());
      }
      if (failing.remove(call)) {
        LOG.info("Agones: {} works again.", call);
      }
      return Optional.of(response.body());
    } catch (ExecutionException e) {
      return failed(call, String.valueOf(e.getCause()));
    } catch (TimeoutException e) {
      return failed(call, "it took more than " + timeout.toMillis() + " ms");
    } finally {
      reply.cancel(true);
    }
  }

  private Optional<String> failed(String call, String why) {
    if (failing.add(call)) {
      LOG.warn(
          "Agones: {} on port {} failed, and will be tried again: {}.{}",
          call,
          port,
          why.substring(0, Math.min(why.length(), LOGGED_CHARS)).replaceAll("[\\p{C}\\p{Z}]", " "),
          call.contains("/counters/") ? " Check that the Fleet declares this counter." : "");
    }
    return Optional.empty();
  }
}
