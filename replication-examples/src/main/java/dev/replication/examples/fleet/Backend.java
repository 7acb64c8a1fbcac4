package dev.replication.examples.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.replication.Destination;
import dev.replication.Ticket;
import dev.replication.TicketKeys;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * A game's backend in small: it knows which server has which match, and makes tickets. In a cluster
 * it would ask Agones's allocator where this picks the emptiest server.
 */
final class Backend implements AutoCloseable {
  private final TicketKeys keys;
  private final HttpServer http;
  private final List<Destination> servers = new ArrayList<>();
  private final Map<String, Destination> byMatch = new HashMap<>();

  /** Listens on loopback, where servers post a match's name and are told where it is. */
  Backend(TicketKeys keys) throws IOException {
    this.keys = keys;
    http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    http.createContext("/", this::answer);
    http.start();
  }

  /** Returns a server's way of asking the backend at this address. */
  static Function<String, CompletionStage<Destination>> at(URI uri) {
    HttpClient client = HttpClient.newHttpClient();
    HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(10));
    return match ->
        client
            .sendAsync(
                request.copy().POST(HttpRequest.BodyPublishers.ofString(match)).build(),
                HttpResponse.BodyHandlers.ofString())
            .thenApply(reply -> parse(reply.body()));
  }

  static String format(Destination server) {
    return server.host() + " " + server.port() + " " + server.fingerprint();
  }

  static Destination parse(String line) {
    String[] words = line.split(" ", -1);
    return new Destination(words[0], Integer.parseInt(words[1]), words[2]);
  }

  URI uri() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/");
  }

  synchronized void add(Destination server) {
    servers.add(server);
  }

  synchronized void remove(Destination server) {
    servers.remove(server);
    byMatch.values().removeIf(server::equals);
  }

  Ticket seat(String player, String match) {
    return keys.issue(find(match), match, player, new byte[0], Duration.ofMinutes(5));
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private synchronized Destination find(String match) {
    Destination emptiest =
        Collections.min(
            servers,
            Comparator.comparingInt(each -> Collections.frequency(byMatch.values(), each)));
    return byMatch.computeIfAbsent(match, name -> emptiest);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String match = new String(exchange.getRequestBody().readNBytes(64), UTF_8);
      byte[] reply = format(find(match)).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    }
  }
}
