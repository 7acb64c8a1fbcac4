package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.replication.netty.InspectedGame.Hero;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Uses the page in a real browser, and leaves screenshots in target/. */
class InspectorPageTest {
  private static final String MARKUP = "<img src=x onerror=\"document.title='run'\"><b>Bob</b>";
  private static final String COLORS_ON_MAP =
      "new Set(new Uint32Array(map.getContext('2d').getImageData(0, 0, 300, 200).data.buffer)).size";

  @Test
  void showsASmallWorldAndThenFiftyThousandActors() throws Exception {
    Path program = Browser.find().orElseGet(InspectorPageTest::skip);
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
    try (InspectedGame game = new InspectedGame();
        Browser browser = new Browser(program, profile)) {
      game.join("Alice", 9_000, 5_000);
      Hero bob = game.join(MARKUP, 0, 0);
      game.join("Carol", -30_000, -15_000);
      // Keeps Bob's controller from under the pointer, which aims at his hero.
      game.heroes.forEach(hero -> hero.controller().setLocation(-20_000, 20_000, 0));
      game.populate(1_994);
      game.world.run(Duration.ofSeconds(2));

      game.playDuring(
          () -> {
            browser.open(game.inspector.uri());
            browser.awaitText("#summary", "2,000 actors · 3 clients");
            browser.click("#map");
            browser.awaitText("#actor", MARKUP);
            browser.click("#clients tr");
            browser.awaitText("#explanation", "gold");
            browser.awaitText("#legend", "Hero 2 of 3");
            browser.awaitText("#costs", "Wolf.location");
            browser.screenshot(Path.of("target/inspector-small.png"));
            return null;
          });
      assertThat(browser.text("#actor-name")).isEqualTo("Hero#" + bob.netGuid());
      assertThat(browser.evaluate("document.querySelectorAll('img, b').length")).isEqualTo("0");
      assertThat(browser.text("#frames + .legend")).contains("compare", "relevancy", "send");
      assertThat(browser.text("#bandwidth + .legend")).contains("sent").doesNotContain("sent 0.00");

      game.populate(48_000);
      game.playDuring(
          () -> {
            browser.awaitText("#summary", "50,000 actors");
            browser.click("#clients tr:last-child");
            browser.awaitText("#legend", "Hero 1 of 3");
            browser.screenshot(Path.of("target/inspector-large.png"));
            return null;
          });
      assertThat(Integer.parseInt(browser.evaluate(COLORS_ON_MAP))).isGreaterThan(2);
      assertThat(Integer.parseInt(browser.evaluate("document.querySelectorAll('*').length")))
          .isLessThan(500);

      browser.awaitText("#status", "not ticking");
    }
  }

  private static Path skip() {
    String why = "The inspector's page is not tested: there is no chromium on the PATH.";
    assertThat(System.getProperty("browser.required")).as(why).isNull();
    System.out.println(why);
    return abort(why);
  }
}
