package dev.replication.netty.internal.browser;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the game has chosen.
 *
 * @param webTransportPort null for the number of the TCP port
 * @param webTransportHost null for the host of the URL that a page connects to
 */
public record BrowserSettings(
    Origins origins,
    Proxies proxies,
    @Nullable TlsFiles tls,
    Map<String, Page> pages,
    boolean offersWebTransport,
    @Nullable Integer webTransportPort,
    @Nullable String webTransportHost) {}
