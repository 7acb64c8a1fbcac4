package dev.replication.netty;

import dev.replication.MatchHost;
import dev.replication.NetServer;
import dev.replication.netty.internal.inspector.InspectorServer;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A read-only web page that shows a running server: a map of its actors and viewers, what each
 * client holds and why, bandwidth, frame time and the costliest fields.
 *
 * <pre>{@code
 * NetInspector inspector = NetInspector.start(server, 7778);   // http://127.0.0.1:7778/
 * }</pre>
 *
 * <p>It reads the game through {@link NetServer#execute}, and only while the page is open. It has
 * one daemon thread, which {@link #close()} ends; closing the server does not.
 */
public final class NetInspector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(NetInspector.class);

  private final IoThread thread;
  private final InspectorServer site;

  private NetInspector(IoThread thread, InspectorServer site) {
    this.thread = thread;
    this.site = site;
  }

  /**
   * Serves the page to this machine only.
   *
   * @param port a TCP port, or 0 for any free one
   * @throws UncheckedIOException if the port cannot be bound
   */
  public static NetInspector start(NetServer server, int port) {
    return start(server, loopback(port));
  }

  /**
   * Serves the page at an address. <b>There is no password and no encryption</b>, and the page
   * shows every replicated field and every player's address, so prefer loopback and an SSH tunnel.
   * Browsers must name the server by its IP address, as {@code localhost}, or by the host name in
   * {@code address}.
   *
   * @throws UncheckedIOException if the address cannot be bound
   */
  public static NetInspector start(NetServer server, InetSocketAddress address) {
    Map<String, NetServer> only = Map.of("", Objects.requireNonNull(server, "server"));
    return serve(() -> only, address);
  }

  /** Does as {@link #start(NetServer, int)}, and lets the page choose among a host's matches. */
  public static NetInspector start(MatchHost host, int port) {
    return start(host, loopback(port));
  }

  /** Does as {@link #start(NetServer, InetSocketAddress)}, for a host's matches. */
  public static NetInspector start(MatchHost host, InetSocketAddress address) {
    return serve(Objects.requireNonNull(host, "host")::matches, address);
  }

  private static InetSocketAddress loopback(int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException(
          "The inspector's port must be from 0 to 65535, but is " + port + ".");
    }
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  private static NetInspector serve(
      Supplier<Map<String, NetServer>> servers, InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "The inspector's host, " + address.getHostString() + ", is unknown. Check its spelling.");
    }
    IoThread thread = IoThread.of(null);
    try {
      InspectorServer site = new InspectorServer(servers, address, thread.loop());
      LOG.info("The inspector is at {}", site.uri());
      return new NetInspector(thread, site);
    } catch (RuntimeException error) {
      thread.release();
      throw error;
    }
  }

  /** {@return the address to open in a browser} */
  public URI uri() {
    return site.uri();
  }

  /** Frees the port and the thread. Safe from any thread, and more than once. */
  @Override
  public void close() {
    thread.release();
    site.stopWatching();
  }
}
