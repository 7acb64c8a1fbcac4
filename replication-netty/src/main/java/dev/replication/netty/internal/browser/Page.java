package dev.replication.netty.internal.browser;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/** A file that is served from memory. */
public final class Page {
  private final String type;
  private final byte[] plain;
  private final byte[] gzipped;
  private final String tag;

  /** Copies the content. */
  public Page(String type, byte[] content) {
    this.type = type.startsWith("text/") && !type.contains(";") ? type + "; charset=utf-8" : type;
    plain = content.clone();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    gzipped = bytes.toByteArray();
    CRC32 crc = new CRC32();
    crc.update(plain);
    tag = "W/\"%x-%x\"".formatted(plain.length, crc.getValue());
  }

  /**
   * A browser asks each time, so that it never runs a client of another version than the server.
   */
  FullHttpResponse answer(HttpHeaders request) {
    boolean isKnown = request.containsValue("If-None-Match", tag, false);
    boolean takesGzip = request.containsValue("Accept-Encoding", "gzip", true);
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            isKnown ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK,
            isKnown ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(takesGzip ? gzipped : plain));
    response
        .headers()
        .set("Content-Type", type)
        .set("ETag", tag)
        .set("Cache-Control", "no-cache")
        .set("Vary", "Accept-Encoding");
    if (takesGzip) {
      response.headers().set("Content-Encoding", "gzip");
    }
    return response;
  }
}
