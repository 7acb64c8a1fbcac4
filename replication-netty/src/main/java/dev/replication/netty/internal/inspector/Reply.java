package dev.replication.netty.internal.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;

/** One answer of the inspector. */
final class Reply {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final HttpResponseStatus status;
  private final String type;
  private final byte[] body;

  private Reply(HttpResponseStatus status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  static Reply ok(String type, byte[] body) {
    return new Reply(HttpResponseStatus.OK, type, body);
  }

  static Reply error(HttpResponseStatus status, String message) {
    return new Reply(status, "text/plain; charset=utf-8", message.getBytes(UTF_8));
  }

  FullHttpResponse toResponse() {
    FullHttpResponse response =
        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
    response
        .headers()
        .set("Content-Type", type)
        .setInt("Content-Length", body.length)
        .set("Connection", "close")
        .set("Allow", "GET")
        .set("Cache-Control", "no-store")
        .set("Content-Security-Policy", POLICY)
        .set("Cross-Origin-Resource-Policy", "same-origin")
        .set("X-Content-Type-Options", "nosniff");
    return response;
  }
}
