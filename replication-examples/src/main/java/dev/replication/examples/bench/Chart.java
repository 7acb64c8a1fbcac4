package dev.replication.examples.bench;

import java.util.Arrays;
import java.util.List;

/** Draws bytes and time per workload as bars, in SVG. */
final class Chart {
  private static final List<String> PEERS =
      List.of("replication", "Kryo messages", "hand-written loop");
  private static final List<String> COLOURS = List.of("#1f6feb", "#8b949e", "#d29922");
  private static final int BAR_WIDTH = 220;
  private static final int ROW_HEIGHT = 16;
  private static final int GROUP_HEIGHT = 64;
  private static final int TOP = 60;

  private final StringBuilder body = new StringBuilder();
  private int groups;

  /** Adds one workload, measured for our library, Kryo and the hand-written loop in that order. */
  void add(String workload, List<Measurement> measurements) {
    int top = TOP + groups++ * GROUP_HEIGHT;
    text(10, top + 28, workload);
    double kryoMicros = measurements.get(1).medianMicros();
    bars(70, top, measurements.stream().mapToDouble(Measurement::bytesPerClientTick).toArray());
    bars(
        380,
        top,
        measurements.stream().mapToDouble(one -> one.medianMicros() / kryoMicros).toArray());
  }

  String toSvg() {
    Chart frame = new Chart();
    frame.text(70, 48, "Bytes per client and tick");
    frame.text(380, 48, "Server time, as a multiple of Kryo's");
    for (int peer = 0; peer < PEERS.size(); peer++) {
      frame.bar(70 + peer * 150, 10, 12, peer);
      frame.text(88 + peer * 150, 21, PEERS.get(peer));
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="660" height="%d" font-family="sans-serif" font-size="12">
        <rect width="100%%" height="100%%" fill="white"/>
        %s%s</svg>
        """
        .formatted(TOP + groups * GROUP_HEIGHT, frame.body, body);
  }

  private void bars(int left, int top, double[] values) {
    double largest = Arrays.stream(values).max().orElseThrow();
    for (int peer = 0; peer < values.length; peer++) {
      int width = (int) Math.round(BAR_WIDTH * values[peer] / largest);
      bar(left, top + peer * ROW_HEIGHT, width, peer);
      text(left + width + 6, top + peer * ROW_HEIGHT + 11, Report.number(values[peer]));
    }
  }

  private void bar(int x, int y, int width, int peer) {
    body.append(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"13\" fill=\"%s\"/>\n"
            .formatted(x, y, width, COLOURS.get(peer)));
  }

  private void text(int x, int y, String text) {
    body.append("<text x=\"%d\" y=\"%d\">%s</text>\n".formatted(x, y, text));
  }
}
