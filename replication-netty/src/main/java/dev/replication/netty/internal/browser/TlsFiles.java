package dev.replication.netty.internal.browser;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A certificate and its key in PEM files, which are read again when they are renewed. */
public final class TlsFiles {
  private static final Logger LOG = LoggerFactory.getLogger(TlsFiles.class);

  private final Path chain;
  private final Path key;
  private List<Long> stamps;
  private SslContext context;

  /** Reads the files, or throws UncheckedIOException. */
  public TlsFiles(Path chain, Path key) {
    this.chain = chain;
    this.key = key;
    stamps = stamps();
    context = load();
  }

  SslContext context() {
    List<Long> now = stamps();
    if (!now.equals(stamps)) {
      stamps = now;
      try {
        context = load();
      } catch (UncheckedIOException e) {
        LOG.warn("The earlier certificate stays in use. {}", e.getMessage());
      }
    }
    return context;
  }

  private List<Long> stamps() {
    return List.of(chain.toFile().lastModified(), key.toFile().lastModified());
  }

  private SslContext load() {
    SslContext loaded;
    try {
      loaded =
          SslContextBuilder.forServer(
                  new ByteArrayInputStream(Files.readAllBytes(chain)),
                  new ByteArrayInputStream(Files.readAllBytes(key)))
              .build();
    } catch (IOException | IllegalArgumentException e) {
      throw new UncheckedIOException(
          "Cannot use %s and %s for TLS: %s. The first must hold the certificates in PEM, and the second a key that starts with BEGIN PRIVATE KEY; convert another with: openssl pkcs8 -topk8 -nocrypt"
              .formatted(chain, key, e),
          new IOException(e));
    }
    try {
      shakeHandsWith(loaded);
    } catch (SSLException | RuntimeException e) {
      throw new UncheckedIOException(
          "%s is not the key of the first certificate in %s. Give the two files of one certificate."
              .formatted(key, chain),
          new IOException(e));
    }
    return loaded;
  }

  /** Only a handshake shows that a key and a certificate belong together. It stays in memory. */
  private static void shakeHandsWith(SslContext context) throws SSLException {
    SslContext trusting =
        SslContextBuilder.forClient().trustManager(InsecureTrustManagerFactory.INSTANCE).build();
    EmbeddedChannel server = new EmbeddedChannel();
    EmbeddedChannel client = new EmbeddedChannel();
    SslHandler dialler = trusting.newHandler(client.alloc());
    server.pipeline().addLast(context.newHandler(server.alloc()));
    client.pipeline().addLast(dialler);
    try {
      for (int turn = 0; turn < 3; turn++) {
        pass(client, server);
        pass(server, client);
      }
      if (!dialler.handshakeFuture().isSuccess()) {
        throw new SSLException("The handshake did not finish.");
      }
    } finally {
      server.finishAndReleaseAll();
      client.finishAndReleaseAll();
    }
  }

  private static void pass(EmbeddedChannel from, EmbeddedChannel to) {
    for (Object bytes = from.readOutbound(); bytes != null; bytes = from.readOutbound()) {
      to.writeInbound(bytes);
    }
  }
}
