package dev.replication.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Answers as Agones's SDK server does, and misbehaves on request. */
@SuppressWarnings("NonAtomicVolatileUpdate")
final class SdkStandIn implements AutoCloseable {
  enum Fault {
    ERROR,
    NO_ANSWER,
    STALLED_BODY,
    HANG_UP
  }

  static final class Counter {
    volatile long count; // Written under the stand-in's lock.
    volatile long capacity = 1_000;
  }

  static {
    // Otherwise each body waits for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** By method and path. */
  final Map<String, Fault> faults = new ConcurrentHashMap<>();

  final Map<String, Counter> counters = new ConcurrentHashMap<>();
  final List<String> calls = new CopyOnWriteArrayList<>();
  volatile String state = "Scheduled";
  volatile String annotationWhenReady;
  volatile boolean writesAnnotations = true;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer http;
  private volatile String pendingAnnotation = "";

  SdkStandIn(int port) throws IOException {
    counters.put("matches", new Counter());
    counters.put("players", new Counter());
    http = HttpServer.create(new InetSocketAddress("localhost", port), 0);
    http.setExecutor(threads);
    http.createContext("/", this::answer);
    http.start();
  }

  int port() {
    return http.getAddress().getPort();
  }

  long timesOf(String call) {
    return calls.stream().filter(call::equals).count();
  }

  /** Does what the allocator does. */
  synchronized void allocate() {
    counters.get("matches").count += 1;
    state = "Allocated";
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String call = exchange.getRequestMethod() + " " + path;
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Fault fault = faults.get(call);
    calls.add(call);
    if (fault == Fault.HANG_UP) {
      exchange.close();
    } else if (fault == Fault.STALLED_BODY) {
      exchange.sendResponseHeaders(200, 100);
      exchange.getResponseBody().flush();
    } else if (fault != Fault.NO_ANSWER) {
      String reply = fault == null ? apply(call, path, body) : null;
      byte[] bytes = (reply == null ? "{\"code\":2, \"message\":\"no\"}" : reply).getBytes(UTF_8);
      exchange.sendResponseHeaders(reply == null ? 500 : 200, bytes.length);
      exchange.getResponseBody().write(bytes);
      exchange.close();
    }
  }

  private synchronized String apply(String call, String path, String body) {
    String annotation = writesAnnotations ? pendingAnnotation : "";
    switch (call) {
      case "PUT /metadata/annotation" -> pendingAnnotation = body.split("\"", -1)[7];
      case "POST /ready" -> {
        annotationWhenReady = annotation;
        state = "Ready";
      }
      case "POST /allocate" -> state = "Allocated";
      case "POST /shutdown" -> state = "Shutdown";
      case "POST /health" -> {}
      case "GET /gameserver" -> {
        return "{\"object_meta\":{\"annotations\":{\"agones.dev/sdk-fingerprint\":\"%s\"}}}"
            .formatted(annotation);
      }
      default -> {
        Counter counter = counters.get(path.replace("/v1beta1/counters/", ""));
        return counter == null || (call.startsWith("PATCH") && !patch(counter, body))
            ? null
            : "{\"name\":\"a\", \"count\":\"%s\", \"capacity\":\"%s\"}"
                .formatted(counter.count, counter.capacity);
      }
    }
    return "{}";
  }

  private static boolean patch(Counter counter, String body) {
    String[] parts = body.split("\"", -1);
    long value = Long.parseLong(parts[3]);
    if (parts[1].equals("capacity")) {
      counter.capacity = value;
      counter.count = Math.min(value, counter.count);
      return true;
    }
    long count = parts[1].equals("countDiff") ? counter.count + value : value;
    if (count < 0 || count > counter.capacity) {
      return false;
    }
    counter.count = count;
    return true;
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
