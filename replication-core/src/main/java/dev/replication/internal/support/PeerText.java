package dev.replication.internal.support;

/** Makes text from the other end safe to log. */
public final class PeerText {
  private static final int MAX_LENGTH = 1_000;

  private PeerText() {}

  /** Returns the text shortened, with line breaks and other invisible characters spelled out. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < Math.min(text.length(), MAX_LENGTH); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            escaped.append(String.format("\\u%04x", (int) c));
        default -> escaped.append(c);
      }
    }
    return text.length() > MAX_LENGTH ? escaped + "..." : escaped.toString();
  }
}
