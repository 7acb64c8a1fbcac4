package dev.replication.netty.internal.browser;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pages that may connect: those that the game names, or else those from loopback. */
public record Origins(Set<String> named) {
  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?");
  private static final int MAX_QUOTED_CHARS = 200;

  /** Returns an origin as a browser spells it, or throws IllegalArgumentException. */
  public static String normalize(String origin) {
    try {
      URI uri = new URI(origin.toLowerCase(Locale.ROOT));
      if (uri.getScheme() != null
          && uri.getHost() != null
          && uri.getRawUserInfo() == null
          && uri.getRawQuery() == null
          && uri.getRawPath().length() <= 1) {
        int usualPort = uri.getScheme().equals("https") ? 443 : 80;
        boolean hasPort = uri.getPort() >= 0 && uri.getPort() != usualPort;
        return uri.getScheme() + "://" + uri.getHost() + (hasPort ? ":" + uri.getPort() : "");
      }
    } catch (URISyntaxException e) {
      throw notAnOrigin(origin, e);
    }
    throw notAnOrigin(origin, null);
  }

  /** Returns why a page may not connect, or null. What sends no origin is no page. */
  @Nullable String refusalOf(@Nullable CharSequence origin) {
    if (origin == null
        || (named.isEmpty()
            ? LOOPBACK.matcher(origin).matches()
            : named.contains(origin.toString()))) {
      return null;
    }
    if (origin.toString().equals("null")) {
      return "A page that was opened as a file, or is sandboxed, has no origin and may not connect. Serve it over HTTP.";
    }
    String quoted =
        origin
            .subSequence(0, Math.min(origin.length(), MAX_QUOTED_CHARS))
            .toString()
            .replaceAll("[^\\w.:/\\[\\]-]", "?");
    return "Pages from %1$s may not connect. If that page is yours, name it on the server: BrowserTransport.builder().origins(\"%1$s\")."
        .formatted(quoted);
  }

  private static IllegalArgumentException notAnOrigin(String text, @Nullable Throwable cause) {
    return new IllegalArgumentException(
        "\"%s\" is no origin. Give a scheme, a host and perhaps a port, with no path or wildcard, such as \"https://play.example.com\"."
            .formatted(text),
        cause);
  }
}
