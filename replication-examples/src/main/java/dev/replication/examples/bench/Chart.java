package dev.replication.examples.bench;

import java.util.List;

/** Draws each workload's bytes and time beside Kryo's, in SVG. */
final class Chart {
  private static final List<String> PEERS =
      List.of("replication", "Kryo messages, with no acknowledgements or encryption");
  private static final List<String> COLOURS = List.of("#1f6feb", "#8b949e");
  private static final int BYTES_LEFT = 70;
  private static final int TIME_LEFT = 380;
  private static final int BAR_WIDTH = 220;
  private static final int ROW_HEIGHT = 16;
  private static final int GROUP_HEIGHT = 48;

  private final StringBuilder body = new StringBuilder();
  private int top = 60;

  Chart() {
    text(BYTES_LEFT, 48, "Bytes for each client and tick");
    text(TIME_LEFT, 48, "The server's tick, in ms");
    for (int peer = 0; peer < PEERS.size(); peer++) {
      bar(BYTES_LEFT + peer * 110, 10, 12, peer);
      text(BYTES_LEFT + peer * 110 + 18, 21, PEERS.get(peer));
    }
  }

  void add(String workload, Run run) {
    text(10, top + 19, workload);
    bars(BYTES_LEFT, run.bytes(), run.kryoBytes());
    bars(TIME_LEFT, run.millis(), run.kryoMillis());
    top += GROUP_HEIGHT;
  }

  String toSvg() {
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="660" height="%s" font-family="sans-serif" font-size="12">
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """
        .formatted(top, body);
  }

  private void bars(int left, double... values) {
    double largest = Math.max(values[0], values[1]);
    for (int peer = 0; peer < values.length; peer++) {
      int width = (int) Math.round(BAR_WIDTH * values[peer] / largest);
      bar(left, top + peer * ROW_HEIGHT, width, peer);
      text(left + width + 6, top + peer * ROW_HEIGHT + 11, Report.number(values[peer]));
    }
  }

  private void bar(int x, int y, int width, int peer) {
    body.append(
        "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"13\" fill=\"%s\"/>\n"
            .formatted(x, y, width, COLOURS.get(peer)));
  }

  private void text(int x, int y, String text) {
    body.append("<text x=\"%s\" y=\"%s\">%s</text>\n".formatted(x, y, text));
  }
}
