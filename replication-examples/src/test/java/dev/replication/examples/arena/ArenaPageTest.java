package dev.replication.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetDriver;
import dev.replication.netty.BrowserTransport;
import dev.replication.support.Browser;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plays the arena's page in a real browser, and leaves screenshots in target/. */
@Timeout(180)
class ArenaPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b>hi";

  private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
  private ArenaServer server;

  @Test
  void personIsRefusedThenPlaysAndIsToldOfTheEnd() throws IOException {
    try (Browser browser = new Browser();
        Bots bots = new Bots()) {
      BrowserTransport page = ArenaPage.serve(new InetSocketAddress("127.0.0.1", 0));
      server = new ArenaServer(NetDriver.server(Arena.TYPES), page);
      for (int i = 0; i < 5; i++) {
        bots.add(NetDriver.client(Arena.TYPES), server.net.localTransport());
      }
      try {
        browser.open(URI.create("http://127.0.0.1:" + page.localAddress().getPort()));
        browser.awaitValue(
            "document.querySelector('canvas')?.getContext('2d').textAlign", "center");
        joinAs(browser, "<b>Zoe");
        browser.awaitText("#status", "Connecting");
        var unused =
            loop.scheduleAtFixedRate(
                () -> {
                  // Nobody dies, so that each key has its effect.
                  server
                      .net
                      .actors(Fighter.class)
                      .forEach(it -> it.health = Math.max(it.health, 70));
                  server.tick();
                  bots.tick();
                },
                0,
                16,
                TimeUnit.MILLISECONDS);
        play(browser);
      } finally {
        CompletableFuture.runAsync(
                () -> {
                  loop.shutdown();
                  server.close();
                },
                loop)
            .join();
      }
      browser.awaitText("#status", "Disconnected");
      browser.screenshot(Path.of("target/arena-ended.png"));
    }
  }

  private void play(Browser browser) {
    browser.awaitText("#status", "Refused: A name is");
    browser.screenshot(Path.of("target/arena-refused.png"));
    joinAs(browser, "Zoe");
    browser.awaitText("#me", "Ammo 40");

    browser.holdDuring("s", () -> await(zoe -> zoe.location().y() > 700));
    browser.click("canvas");
    await(zoe -> zoe.ammo < Fighter.MAX_AMMO);
    browser.press("r");
    await(zoe -> !zoe.inventory.contains(Item.ROCKET));
    browser.press("Enter");
    MARKUP.chars().forEach(c -> browser.press(Character.toString(c)));
    browser.press("Enter");

    browser.awaitText("#chat", "Zoe: " + MARKUP);
    assertThat(browser.evaluate("document.querySelectorAll('img, b').length")).isEqualTo("0");
    browser.screenshot(Path.of("target/arena.png"));
  }

  private static void joinAs(Browser browser, String name) {
    browser.type("#name", name);
    browser.click("#join");
  }

  private void await(Predicate<Fighter> condition) {
    while (!CompletableFuture.supplyAsync(
            () -> {
              Fighter zoe =
                  server.net.actors(Fighter.class).stream()
                      .filter(it -> it.name.equals("Zoe"))
                      .findAny()
                      .orElseThrow();
              return condition.test(zoe);
            },
            loop)
        .join()) {
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      LockSupport.parkNanos(10_000_000);
    }
  }
}
