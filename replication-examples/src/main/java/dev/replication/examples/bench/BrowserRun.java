package dev.replication.examples.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.netty.BrowserTransport;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What the JavaScript client costs: to load, and in Node for each tick. */
final class BrowserRun {
  /** From the socket to the page's objects; and with every actor's location interpolated too. */
  record Millis(double plain, double drawn) {}

  private BrowserRun() {}

  /** Returns the size of the client as it is served. */
  static int gzippedBytes() throws IOException {
    try (BrowserTransport browsers = bind()) {
      URLConnection request =
          URI.create(urlOf(browsers) + "/replication/client.js").toURL().openConnection();
      request.setRequestProperty("Accept-Encoding", "gzip");
      try (InputStream in = request.getInputStream()) {
        return in.readAllBytes().length;
      }
    }
  }

  /**
   * Returns for how long a tick keeps the script's thread busy.
   *
   * @throws IOException if Node cannot be started
   */
  static Millis millisPerTick(Workload workload, long seed, int seconds)
      throws IOException, InterruptedException {
    String script;
    try (InputStream in = Objects.requireNonNull(BrowserRun.class.getResourceAsStream("tick.js"))) {
      script = new String(in.readAllBytes(), UTF_8);
    }
    BrowserTransport browsers = bind();
    try (SocketRun run = new SocketRun(workload.newScene(SocketRun.HERTZ, seed), browsers)) {
      Process node =
          new ProcessBuilder(
                  "node",
                  "--experimental-websocket",
                  "--no-warnings",
                  "--input-type=module",
                  "--eval",
                  script,
                  urlOf(browsers),
                  "" + seconds)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try {
        for (int i = 0; i < (4 * seconds + 30) * SocketRun.HERTZ && node.isAlive(); i++) {
          run.tick();
        }
        if (!node.waitFor(1, TimeUnit.SECONDS) || node.exitValue() != 0) {
          throw new IllegalStateException("The script failed. It needs Node 20.10 or later.");
        }
        String[] figures =
            new String(node.getInputStream().readAllBytes(), UTF_8).strip().split(" ", -1);
        if (Integer.parseInt(figures[2]) < workload.actors()) {
          throw new IllegalStateException("The script had only " + figures[2] + " actors.");
        }
        return new Millis(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
      } finally {
        node.destroyForcibly();
      }
    }
  }

  static BrowserTransport bind() {
    return BrowserTransport.builder()
        .withoutWebTransport()
        .bind(new InetSocketAddress("127.0.0.1", 0));
  }

  private static String urlOf(BrowserTransport browsers) {
    return "http://127.0.0.1:" + browsers.localAddress().getPort();
  }
}
