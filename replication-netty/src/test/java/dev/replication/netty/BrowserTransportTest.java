package dev.replication.netty;

import static dev.replication.netty.BrowserGame.LOOPBACK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The port for browsers, as bytes on a socket. */
class BrowserTransportTest {
  private static final String UPGRADE =
      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
  private static final int BINARY = 0x82;

  private final List<AutoCloseable> opened = new ArrayList<>();
  private BrowserTransport browsers;

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  @Test
  void clientIsServedSmallAndOnlyOnce() throws IOException {
    start(BrowserTransport.builder());

    String reply = ask("GET /replication/client.js?v=2", "Accept-Encoding: br, gzip");
    String tag = reply.replaceFirst("(?s).*ETag: (\\S+).*", "$1");

    assertThat(reply)
        .contains("200 OK", "text/javascript", "Access-Control-Allow-Origin: *")
        .hasSizeLessThan(45_000);
    assertThat(ask("GET /replication/client.js", "If-None-Match: " + tag)).contains("304");
    assertThat(ask("GET /replication/../client/package.json")).contains("404");
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:5173, 101",
    "https://127.0.0.1, 101",
    "http://[::1]:80, 101",
    "http://localhost.evil.example, 403",
    "http://127.0.0.1.evil.example, 403",
    "https://play.example.com, 403",
    "null, 403"
  })
  void onlyPagesFromLoopbackMayConnectAtFirst(String origin, String status) throws IOException {
    start(BrowserTransport.builder());

    assertThat(headOf(upgrade("Origin: " + origin))).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void namedOriginsReplaceLoopbackAndAPeersTextStaysText() throws IOException {
    start(
        BrowserTransport.builder().origins("https://Play.Example.com:443/").origins("app://game"));

    assertThat(headOf(upgrade("Origin: https://play.example.com"))).contains("101");
    assertThat(headOf(upgrade("Origin: app://game"))).contains("101");
    assertThat(headOf(upgrade("Origin: http://localhost"))).contains("403");
    assertThat(ask("POST /replication/offer", "Origin: <b>\"\u009b"))
        .contains("text/plain", "Pages from ?b??? may");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*",
        "example.com",
        "https://*.example.com",
        "https://a.com/game",
        "null",
        "a:b",
        ""
      })
  void whatIsNoOriginIsAMistake(String text) {
    assertThatThrownBy(() -> BrowserTransport.builder().origins(text))
        .hasMessageContaining("is no origin");
  }

  @Test
  void forwardedAddressCountsOnlyFromATrustedProxy() throws IOException {
    String header = "X-Forwarded-For: 198.51.100.66, 2001:db8::7, 10.1.2.3";
    start(BrowserTransport.builder());
    assertThat(senderOn(open(header)).getAddress().isLoopbackAddress()).isTrue();

    start(BrowserTransport.builder().trustProxy("127.0.0.1", "10.0.0.0/8"));
    assertThat(senderOn(open(header)).getHostString()).isEqualTo("2001:db8:0:0:0:0:0:7");
    assertThat(ask("POST /replication/offer", "X-Forwarded-For: unknown"))
        .contains("400", "X-Forwarded-For");
    assertThatThrownBy(() -> BrowserTransport.builder().trustProxy("0.0.0.0/0"))
        .hasMessageContaining("is no proxy's");
  }

  @Test
  void whatIsTooLargeOrOfAnotherKindIsRefused() throws IOException {
    start(BrowserTransport.builder().maxSockets(2));
    assertThat(ask("GET /" + "a".repeat(3_000))).contains("400", "2048");
    assertThat(ask("GET /", "Cookie: " + "a".repeat(17_000))).contains("400", "16384");
    assertThat(headOf(request("POST /replication/offer", "Content-Length: 1000000")))
        .contains("413");
    assertThat(ask("GET /replication/socket")).contains("400", "Upgrade header");
    Socket large = open();
    Socket text = open();
    assertThat(ask("POST /replication/offer")).contains("503", "maxSockets");

    large.getOutputStream().write(new byte[] {(byte) BINARY, (byte) 0xfe, 0x10, 0, 0, 0, 0, 0});
    write(text, 0x81, 1);

    assertThat(closeCodeOf(large)).isEqualTo(1009);
    assertThat(closeCodeOf(text)).isEqualTo(1003);
  }

  @Test
  void slowBrowserGetsFreshStateAndNoBacklog() throws IOException {
    start(BrowserTransport.builder());
    Socket slow = open();
    InetSocketAddress address = senderOn(slow);
    byte[] stale = new byte[1_000];
    for (int i = 0; i < 10_000; i++) {
      browsers.send(address, stale, 0, stale.length);
    }
    browsers.flush();
    for (int tries = 0; browsers.droppedDatagrams() < 9_800 && tries < 3_000; tries++) {
      LockSupport.parkNanos(10_000_000);
    }

    DataInputStream in = new DataInputStream(slow.getInputStream());
    int backlog = 0;
    for (; (in.readShort() & 0x7f) == 126; backlog++) {
      in.skipNBytes(in.readShort());
      browsers.send(address, new byte[1], 0, 1);
      browsers.flush();
      LockSupport.parkNanos(5_000_000);
    }

    assertThat(backlog).isBetween(1, 200);
  }

  @Test
  void portThatIsTakenIsNamedAndCloseFreesBoth() {
    start(BrowserTransport.builder());
    InetSocketAddress tcp = browsers.localAddress();
    InetSocketAddress udp = browsers.webTransportAddress().orElseThrow();
    BrowserTransport.Builder same = BrowserTransport.builder().webTransportPort(udp.getPort());

    assertThatThrownBy(() -> BrowserTransport.bind(tcp))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("Choose another port");
    assertThatThrownBy(() -> same.bind(LOOPBACK)).hasMessageContaining("withoutWebTransport");
    browsers.close();
    same.bind(tcp).close();
  }

  private void start(BrowserTransport.Builder builder) {
    browsers = builder.bind(LOOPBACK);
    opened.add(browsers);
  }

  private Socket request(String line, String... headers) throws IOException {
    Socket socket = new Socket();
    opened.add(socket);
    socket.setReceiveBufferSize(16 << 10);
    socket.setSoTimeout(30_000);
    socket.connect(browsers.localAddress());
    StringBuilder text = new StringBuilder(line + " HTTP/1.1\r\nHost: localhost\r\n");
    List.of(headers).forEach(header -> text.append(header).append("\r\n"));
    socket.getOutputStream().write((text + "\r\n").getBytes(ISO_8859_1));
    return socket;
  }

  private String ask(String line, String... headers) throws IOException {
    Socket socket = request(line, headers);
    String head = headOf(socket);
    int length = Integer.parseInt(head.replaceFirst("(?si).*Content-Length: (\\d+).*|.+", "0$1"));
    return head + new String(socket.getInputStream().readNBytes(length), ISO_8859_1);
  }

  private Socket upgrade(String header) throws IOException {
    return request("GET /replication/socket", UPGRADE, header);
  }

  private Socket open(String... header) throws IOException {
    Socket socket = upgrade(header.length == 0 ? "Accept: */*" : header[0]);
    assertThat(headOf(socket)).contains("101");
    return socket;
  }

  private static String headOf(Socket socket) throws IOException {
    StringBuilder head = new StringBuilder();
    DataInputStream in = new DataInputStream(socket.getInputStream());
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) in.readUnsignedByte());
    }
    return head.toString();
  }

  private static void write(Socket socket, int kind, int length) throws IOException {
    socket
        .getOutputStream()
        .write(
            ByteBuffer.allocate(6 + length).put((byte) kind).put((byte) (0x80 | length)).array());
  }

  private static int closeCodeOf(Socket socket) throws IOException {
    return ByteBuffer.wrap(socket.getInputStream().readNBytes(4)).getShort(2);
  }

  /** Sends a datagram in two fragments, and returns whom the transport has it from. */
  private InetSocketAddress senderOn(Socket socket) throws IOException {
    write(socket, BINARY & 0x7f, 3);
    write(socket, 0x80, 4);
    List<SocketAddress> senders = new ArrayList<>();
    for (int tries = 0; senders.isEmpty() && tries < 3_000; tries++) {
      LockSupport.parkNanos(10_000_000);
      browsers.receive(
          (from, data, offset, length, nanos) -> {
            assertThat(length).isEqualTo(7);
            senders.add(from);
          });
    }
    return (InetSocketAddress) senders.get(0);
  }
}
