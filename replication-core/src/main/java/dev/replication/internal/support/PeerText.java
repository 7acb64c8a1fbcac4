package dev.replication.internal.support;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes text from the other end safe to log. */
public final class PeerText {
  private static final int MAX_LENGTH = 1_000;

  /** Prints as another exception does, but escaped. */
  @SuppressWarnings("OverrideThrowableToString") // The message starts with the original's class.
  private static final class Escaped extends Exception {
    private static final long serialVersionUID = 1;

    Escaped(Throwable original) {
      super(escape(original.toString()));
      setStackTrace(original.getStackTrace());
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  private PeerText() {}

  /** Returns the text shortened, with line breaks and other invisible characters spelled out. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int c : text.substring(0, Math.min(text.length(), MAX_LENGTH)).codePoints().toArray()) {
      for (char unit : Character.toChars(c)) {
        escaped.append(isInvisible(c) ? "\\u" + HexFormat.of().toHexDigits(unit) : unit);
      }
    }
    return text.length() > MAX_LENGTH ? escaped + "..." : escaped.toString();
  }

  /**
   * Returns an exception for the log: the same one, or a copy if a message in it, in its causes or
   * in its suppressed exceptions needs escaping. Exceptions often quote their input.
   */
  public static Throwable escape(Throwable error) {
    IdentityHashMap<Throwable, Throwable> copies = new IdentityHashMap<>();
    List<Throwable> all = new ArrayList<>(List.of(error));
    for (int i = 0; i < all.size(); i++) {
      Throwable next = all.get(i);
      if (copies.putIfAbsent(next, new Escaped(next)) == null) {
        Stream.ofNullable(next.getCause()).forEach(all::add);
        all.addAll(List.of(next.getSuppressed()));
      }
    }
    if (all.stream().allMatch(each -> isPlain(each.toString()) && isPlain(each.getMessage()))) {
      return error;
    }
    copies.forEach(
        (original, copy) -> {
          copy.initCause(copies.get(original.getCause()));
          Stream.of(original.getSuppressed()).map(copies::get).forEach(copy::addSuppressed);
        });
    return copies.getOrDefault(error, error);
  }

  private static boolean isPlain(@Nullable String text) {
    return text == null || escape(text).equals(text);
  }

  private static boolean isInvisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
