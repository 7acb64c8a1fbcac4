package dev.replication.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One tab of a headless Chromium, driven over the DevTools protocol. */
public final class Browser implements AutoCloseable, WebSocket.Listener {
  private static final int PATIENCE_SECONDS = 90;
  private static final Map<String, Integer> KEY_CODES =
      Map.of("Tab", 9, "Enter", 13, " ", 32, "ArrowLeft", 37, "ArrowDown", 40);

  private final Process process;
  private final StringBuilder message = new StringBuilder();
  private volatile CompletableFuture<String> answer = new CompletableFuture<>();
  private WebSocket socket;
  private String session;

  public Browser(String... flags) throws IOException {
    Path program = Programs.need("chromium", "google-chrome");
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of(flags));
    command.add("about:blank");
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(new File("target/browser.log"))
            .start();
    try {
      connect(profile.resolve("DevToolsActivePort"));
    } catch (IOException | RuntimeException | AssertionError e) {
      close();
      throw e;
    }
  }

  public void open(URI page) {
    call("Page.navigate", Map.of("url", page.toString()));
  }

  /** Returns the value of a JavaScript expression, or of its promise, as text. */
  public String evaluate(String expression) {
    String script = "Promise.resolve(" + expression + ").then(encodeURIComponent)";
    String reply = call("Runtime.evaluate", Map.of("expression", script, "awaitPromise", true));
    return reply.contains("\"exceptionDetails\"")
        ? reply
        : URLDecoder.decode(member(reply, "value"), UTF_8);
  }

  public String text(String selector) {
    return evaluate("document.querySelector('" + selector + "')?.innerText");
  }

  public void awaitText(String selector, String expected) {
    if (!await(() -> text(selector).contains(expected))) {
      throw new AssertionError(selector + " lacks \"" + expected + "\" in:\n" + text("body"));
    }
  }

  /** Clicks the middle of an element with the mouse. */
  public void click(String selector) {
    evaluate("document.querySelector('" + selector + "').scrollIntoView({block: 'nearest'})");
    String box = "document.querySelector('" + selector + "').getBoundingClientRect()";
    double x = Double.parseDouble(evaluate(box + ".x + " + box + ".width / 2"));
    double y = Double.parseDouble(evaluate(box + ".y + " + box + ".height / 2"));
    for (String type : List.of("mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
  }

  /** Presses a key, named as in {@code KeyboardEvent.key}. */
  public void press(String key) {
    holdDuring(key, () -> {});
  }

  public void holdDuring(String key, Runnable meanwhile) {
    sendKey("keyDown", key);
    meanwhile.run();
    sendKey("keyUp", key);
  }

  /** Replaces what is in a text field by typing. */
  public void type(String selector, String text) {
    click(selector);
    evaluate("document.activeElement.select()");
    text.chars().forEach(c -> press(Character.toString(c)));
  }

  /** Puts another tab in front for a while, which hides this one. */
  public void hideDuring(Runnable meanwhile) {
    String other = member(call("Target.createTarget", Map.of("url", "about:blank")), "targetId");
    awaitValue("document.visibilityState", "hidden");
    meanwhile.run();
    call("Target.closeTarget", Map.of("targetId", other));
    call("Page.bringToFront", Map.of());
    awaitValue("document.visibilityState", "visible");
  }

  public void awaitValue(String expression, String expected) {
    if (!await(() -> evaluate(expression).equals(expected))) {
      throw new AssertionError(expression + " is " + evaluate(expression) + ", not " + expected);
    }
  }

  public void screenshot(Path file) {
    try {
      Files.write(
          file,
          Base64.getDecoder().decode(member(call("Page.captureScreenshot", Map.of()), "data")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      if (message.indexOf("{\"id\"") == 0) {
        answer.complete(message.toString());
      }
      message.setLength(0);
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private void sendKey(String type, String key) {
    String text = key.equals("Enter") ? "\r" : key.length() == 1 ? key : "";
    String code = key.matches("[a-z]") ? "Key" + key.toUpperCase(Locale.ROOT) : key;
    call(
        "Input.dispatchKeyEvent",
        Map.of(
            "type",
            type,
            "key",
            key,
            "code",
            code,
            "windowsVirtualKeyCode",
            KEY_CODES.getOrDefault(key, 0),
            "text",
            text));
  }

  private void connect(Path portFile) throws IOException {
    if (!await(() -> portFile.toFile().length() > 0 || !process.isAlive()) || !process.isAlive()) {
      throw new AssertionError("The browser did not start. See target/browser.log.");
    }
    URI devTools = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(devTools, this).join();
    String tab = member(call("Target.createTarget", Map.of("url", "about:blank")), "targetId");
    session =
        member(
            call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true)), "sessionId");
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1_100, "height", 640, "deviceScaleFactor", 1, "mobile", false));
  }

  private String call(String method, Map<String, Object> parameters) {
    answer = new CompletableFuture<>();
    Map<String, Object> command =
        session == null
            ? Map.of("id", 1, "method", method, "params", parameters)
            : Map.of("id", 1, "method", method, "params", parameters, "sessionId", session);
    socket.sendText(new Gson().toJson(command), true).join();
    return answer.orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  /** Finds a string without escapes in a reply. */
  private static String member(String reply, String name) {
    String key = "\"" + name + "\":\"";
    int start = reply.indexOf(key);
    return start < 0
        ? reply
        : reply.substring(start + key.length(), reply.indexOf('"', start + key.length()));
  }

  private static boolean await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > SECONDS.toNanos(PATIENCE_SECONDS)) {
        return false;
      }
      LockSupport.parkNanos(50_000_000);
    }
    return true;
  }
}
