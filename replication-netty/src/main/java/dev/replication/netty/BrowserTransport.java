package dev.replication.netty;

import dev.replication.Transport;
import dev.replication.netty.internal.browser.BrowserServer;
import dev.replication.netty.internal.browser.BrowserSettings;
import dev.replication.netty.internal.browser.Origins;
import dev.replication.netty.internal.browser.Page;
import dev.replication.netty.internal.browser.Pipes;
import dev.replication.netty.internal.browser.Proxies;
import dev.replication.netty.internal.browser.TlsFiles;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server's port for browsers. It carries the same encrypted datagrams as UDP: over WebSocket, and
 * over WebTransport if {@code io.netty:netty-codec-http3} is among the dependencies. It also serves
 * the JavaScript client, at {@code /replication/client.js}.
 *
 * <pre>{@code
 * var browsers = BrowserTransport.bind(new InetSocketAddress("localhost", 8080));
 * NetServer server = NetDriver.server(types).listen(UdpTransport.bind(7777), browsers);
 * }</pre>
 *
 * <p>Only pages from loopback may connect until the {@linkplain #builder() builder} names origins.
 * One I/O thread serves it, so a tick never waits for the network.
 */
public final class BrowserTransport implements Transport {
  private static final int MAX_QUEUED_DATAGRAMS = 16_384;

  private final Handover incoming = new Handover(MAX_QUEUED_DATAGRAMS);
  private final Handover outgoing = new Handover(MAX_QUEUED_DATAGRAMS);
  private final AtomicBoolean writeScheduled = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final IoThread thread;
  private final Pipes pipes;
  private final BrowserServer server;
  private final InetSocketAddress localAddress;
  private final @Nullable InetSocketAddress webTransportAddress;

  private BrowserTransport(
      InetSocketAddress address, BrowserSettings settings, int maxSockets, IoThread thread) {
    this.thread = thread;
    pipes = new Pipes(maxSockets, (from, data) -> incoming.add(from, data, System.nanoTime()));
    try {
      server = new BrowserServer(address, settings, pipes, thread.loop());
    } catch (RuntimeException e) {
      thread.release();
      throw e;
    }
    localAddress = server.localAddress();
    webTransportAddress = server.webTransportAddress();
  }

  /**
   * Listens on an address, for pages from loopback and without TLS.
   *
   * @throws UncheckedIOException if the address is in use or does not belong to this machine
   */
  public static BrowserTransport bind(InetSocketAddress address) {
    return builder().bind(address);
  }

  /** Returns a builder, for origins, TLS, proxies and the game's own page. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the address of the TCP socket, whose port goes into the URL for {@code connect}. */
  public InetSocketAddress localAddress() {
    return localAddress;
  }

  /** Returns the address of WebTransport's UDP socket, or empty if only WebSocket is offered. */
  public Optional<InetSocketAddress> webTransportAddress() {
    return Optional.ofNullable(webTransportAddress);
  }

  /**
   * Returns how many datagrams were dropped here, in either direction: a queue was full, or a
   * browser was gone, too slow to read or too quick to send. Any thread may call this.
   */
  public long droppedDatagrams() {
    return incoming.dropped() + outgoing.dropped() + pipes.dropped();
  }

  @Override
  public long nowNanos() {
    return System.nanoTime();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.empty();
  }

  @Override
  public void receive(Receiver receiver) {
    incoming.drain(receiver);
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    if (!closed.get()) {
      outgoing.add(to, data, offset, length);
    }
  }

  @Override
  public void flush() {
    if (outgoing.size() > 0
        && writeScheduled.compareAndSet(false, true)
        && !thread.run(this::writeQueued)) {
      throw new IllegalStateException(
          "The port for browsers is closed, because its event loop group was shut down. Close the driver before the group.");
    }
  }

  /**
   * Sends what is still queued, then frees the ports and the transport's own thread, and waits
   * until that is done. A shared event loop group keeps running.
   */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      thread.finish(
          () -> {
            writeQueued();
            server.close();
          });
      incoming.clear();
    }
  }

  @Override
  public String toString() {
    return "BrowserTransport[" + localAddress + "]";
  }

  private void writeQueued() {
    writeScheduled.set(false);
    outgoing.drain(pipes::write);
    pipes.flush();
  }

  /** Settings for a {@link BrowserTransport}. */
  public static final class Builder {
    private static final int MAX_PAGE_BYTES = 1 << 20;

    private final Set<String> origins = new HashSet<>();
    private final List<IpSubnetFilterRule> proxies = new ArrayList<>();
    private final Map<String, Page> pages = new HashMap<>();
    private List<Path> tls = List.of();
    private boolean offersWebTransport = true;
    private @Nullable Integer webTransportPort;
    private @Nullable String webTransportHost;
    private @Nullable EventLoopGroup group;
    private int maxSockets = 4_096;

    private Builder() {}

    /**
     * Names the pages that may connect, such as {@code "https://play.example.com"}, in the place of
     * those from loopback. Repeated calls add up.
     */
    public Builder origins(String... allowed) {
      Stream.of(allowed).map(Origins::normalize).forEach(origins::add);
      return this;
    }

    /**
     * Speaks https, with two PEM files. They are read again when they change, so a renewal needs no
     * restart.
     *
     * @param certificates the server's certificate, followed by the intermediate ones
     * @param privateKey its key, in PKCS #8 and without a password
     */
    public Builder tls(Path certificates, Path privateKey) {
      tls = List.of(certificates, privateKey);
      return this;
    }

    /**
     * Takes a player's address from {@code X-Forwarded-For} if the request comes from one of these
     * addresses or ranges, such as {@code "127.0.0.1"} or {@code "10.0.0.0/8"}. Repeated calls add
     * up.
     */
    public Builder trustProxy(String... addresses) {
      Stream.of(addresses).map(Proxies::parse).forEach(proxies::add);
      return this;
    }

    /**
     * Serves a file of at most 1 MiB, such as the game's page. A game's assets belong on a web
     * server.
     *
     * @param path such as {@code "/"}
     * @param contentType such as {@code "text/html"}; text is taken to be UTF-8
     */
    public Builder serve(String path, String contentType, byte[] content) {
      if (!path.matches("/[\\w./~-]*") || path.startsWith("/replication/")) {
        throw new IllegalArgumentException(
            "Cannot serve \"%s\". A path starts with a slash, needs no escaping, and lies outside /replication/."
                .formatted(path));
      }
      if (!contentType.matches("[\\w.+-]+/[ -~]+")) {
        throw new IllegalArgumentException(
            "\"%s\" is no content type. Give one such as \"text/html\".".formatted(contentType));
      }
      if (content.length > MAX_PAGE_BYTES) {
        throw new IllegalArgumentException(
            "%s has %d bytes, and at most %d can be served. Put it on a web server."
                .formatted(path, content.length, MAX_PAGE_BYTES));
      }
      pages.put(path, new Page(contentType, content));
      return this;
    }

    /** Offers only WebSocket, even with the dependency for WebTransport. */
    public Builder withoutWebTransport() {
      offersWebTransport = false;
      return this;
    }

    /** Sets WebTransport's UDP port, or 0 for a free one. Default: the number of the TCP port. */
    public Builder webTransportPort(int port) {
      webTransportPort = new InetSocketAddress(port).getPort();
      return this;
    }

    /**
     * Sets the name or address at which browsers reach WebTransport, which passes no proxy.
     * Default: the host in the URL that they connect to.
     */
    public Builder webTransportHost(String host) {
      if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
        throw new IllegalArgumentException(
            "\"%s\" is no host. Give a name, an IPv4 address, or an IPv6 address in brackets."
                .formatted(host));
      }
      webTransportHost = host;
      return this;
    }

    /**
     * Sets how many WebSockets and WebTransport sessions may be open. Default 4,096. One host,
     * other than loopback, may have a quarter of them.
     */
    public Builder maxSockets(int count) {
      if (count < 1 || count > 60_000) {
        throw new IllegalArgumentException(
            "maxSockets must be between 1 and 60000, but is " + count + ".");
      }
      maxSockets = count;
      return this;
    }

    /** Runs the sockets on one loop of a NIO group of the game's, which is never shut down here. */
    public Builder eventLoopGroup(EventLoopGroup group) {
      this.group = Objects.requireNonNull(group, "group");
      return this;
    }

    /**
     * Starts listening. It waits for the event loop, so it cannot be called on one of the group's.
     *
     * @throws UncheckedIOException if a port cannot be bound, or the TLS files cannot be used
     */
    public BrowserTransport bind(InetSocketAddress address) {
      if (address.isUnresolved()) {
        throw new IllegalArgumentException(
            "Cannot bind to "
                + address.getHostString()
                + ": the name is not resolved. Use an address of this machine.");
      }
      BrowserSettings settings =
          new BrowserSettings(
              new Origins(Set.copyOf(origins)),
              new Proxies(List.copyOf(proxies)),
              tls.isEmpty() ? null : new TlsFiles(tls.get(0), tls.get(1)),
              Map.copyOf(pages),
              offersWebTransport,
              webTransportPort,
              webTransportHost);
      IoThread thread = IoThread.of(group);
      if (thread.loop().inEventLoop()) {
        throw new IllegalStateException(
            "bind was called on a thread of its own event loop group. Call it from another.");
      }
      return new BrowserTransport(address, settings, maxSockets, thread);
    }
  }
}
