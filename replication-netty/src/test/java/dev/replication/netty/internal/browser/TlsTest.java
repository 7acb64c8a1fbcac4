package dev.replication.netty.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.netty.BrowserTransport;
import dev.replication.support.Browser;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  private final ShortCertificate first = ShortCertificate.issue(Instant.now());
  private final ShortCertificate second = ShortCertificate.issue(Instant.now());
  private int writes;

  @TempDir Path folder;

  @Test
  void publicPageJoinsOverTlsWithAFingerprint() throws Exception {
    write(first, first);
    String pin =
        Base64.getEncoder()
            .encodeToString(
                MessageDigest.getInstance("SHA-256")
                    .digest(first.certificate().getPublicKey().getEncoded()));
    BrowserTransport browsers =
        builder()
            .origins("https://Game.test:443/")
            .serve("/", "text/html", new byte[0])
            .bind(loopback());
    String rule = "MAP game.test 127.0.0.1:" + browsers.localAddress().getPort();
    try (NetServer server = NetDriver.server(NetTypes.of()).listen(browsers);
        Browser browser =
            new Browser(
                "--host-resolver-rules=" + rule, "--ignore-certificate-errors-spki-list=" + pin)) {
      browser.open(URI.create("https://game.test/"));
      browser.awaitValue(
          "location.origin + ' ' + document.readyState", "https://game.test complete");
      String script =
          "import('/replication/client.js').then(it => it.connect(location.origin, {trustServer: '%s', carrier: 'websocket'})).then(it => it.controller.netClass)"
              .formatted(server.fingerprint());

      CompletableFuture<String> joined =
          CompletableFuture.supplyAsync(() -> browser.evaluate(script));
      while (!joined.isDone()) {
        server.tickFlush();
        LockSupport.parkNanos(10_000_000);
      }

      assertThat(joined).isCompletedWithValue("PlayerController");
    }
  }

  @Test
  void renewedFilesAreUsedOnceBothHaveChanged() throws Exception {
    write(first, first);
    try (BrowserTransport browsers = builder().bind(loopback())) {
      assertThat(shownBy(browsers)).isEqualTo(first.certificate());
      write(second, first);
      assertThat(shownBy(browsers)).isEqualTo(first.certificate());
      write(second, second);
      assertThat(shownBy(browsers)).isEqualTo(second.certificate());
    }
  }

  @Test
  void plainRequestIsToldToUseHttps() throws Exception {
    write(first, first);
    try (BrowserTransport browsers = builder().bind(loopback())) {
      URI plain = URI.create("http://127.0.0.1:" + browsers.localAddress().getPort());

      assertThat(
              HttpClient.newHttpClient()
                  .send(HttpRequest.newBuilder(plain).build(), HttpResponse.BodyHandlers.ofString())
                  .body())
          .contains("Use https");
    }
  }

  @Test
  void filesThatCannotServeAreNamed() throws Exception {
    assertThatThrownBy(() -> builder().bind(loopback()))
        .hasMessageContainingAll("chain.pem", "NoSuchFile");
    write(first, second);
    assertThatThrownBy(() -> builder().bind(loopback()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("key.pem is not the key");
    Files.writeString(folder.resolve("key.pem"), pem("EC PRIVATE KEY", new byte[40]));
    assertThatThrownBy(() -> builder().bind(loopback())).hasMessageContaining("openssl pkcs8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-06-01T00:00:00Z", "2049-12-30T00:00:00Z"})
  void webTransportsCertificateIsOneThatBrowsersAcceptUntilItIsRenewed(Instant now)
      throws Exception {
    ShortCertificate issued = ShortCertificate.issue(now);
    Instant from = issued.certificate().getNotBefore().toInstant();
    Instant until = issued.certificate().getNotAfter().toInstant();

    issued.certificate().verify(issued.certificate().getPublicKey());
    assertThat(Duration.between(from, until)).isLessThan(Duration.ofDays(14));
    assertThat(issued.renewAt()).isBetween(now, until.minus(Duration.ofDays(1)));
    assertThat(from).isBefore(now);
  }

  private BrowserTransport.Builder builder() {
    return BrowserTransport.builder().tls(folder.resolve("chain.pem"), folder.resolve("key.pem"));
  }

  private void write(ShortCertificate shown, ShortCertificate keyed) throws Exception {
    write("chain.pem", pem("CERTIFICATE", shown.certificate().getEncoded()));
    write("key.pem", pem("PRIVATE KEY", keyed.key().getEncoded()));
  }

  private void write(String name, String text) throws IOException {
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve(name), text), FileTime.fromMillis(++writes * 10_000L));
  }

  /** With the byte order mark and the line ends that Windows editors give it. */
  private static String pem(String label, byte[] bytes) {
    return "\uFEFF-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----"
        .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
  }

  private static Certificate shownBy(BrowserTransport browsers) throws Exception {
    SSLContext trusting = SSLContext.getInstance("TLS");
    trusting.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
    try (var socket =
        (SSLSocket)
            trusting
                .getSocketFactory()
                .createSocket("127.0.0.1", browsers.localAddress().getPort())) {
      return socket.getSession().getPeerCertificates()[0];
    }
  }

  private static InetSocketAddress loopback() {
    return new InetSocketAddress("127.0.0.1", 0);
  }
}
