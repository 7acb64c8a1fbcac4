package dev.replication.netty.internal.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.replication.Match;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.netty.LiveHost;
import dev.replication.netty.NetInspector;
import dev.replication.netty.internal.inspector.InspectedGame.Chest;
import dev.replication.netty.internal.inspector.InspectedGame.Hero;
import dev.replication.netty.internal.inspector.InspectedGame.Item;
import dev.replication.netty.internal.inspector.InspectedGame.Tree;
import dev.replication.support.Browser;
import dev.replication.testing.TestClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Uses the page in a real browser, and leaves screenshots in target/. */
class InspectorPageTest {
  private static final String MARKUP = "<img src=x onerror=\"document.title='run'\"><b>Bob</b>";
  private static final String COLORS_ON_MAP =
      "new Set(new Uint32Array(map.getContext('2d').getImageData(0, 0, 300, 200).data.buffer)).size";

  /** Whether the red square around the chosen actor is on the map. */
  private static final String MARK_IN_VIEW =
      "new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer)"
          + ".includes(0xff5c5cff)";

  private static final String FOCUS =
      "document.activeElement.id || document.activeElement.cells?.[0].innerText"
          + " || document.activeElement.localName";

  private static Browser browser;

  private InspectedGame game;

  @BeforeAll
  static void startBrowser() throws IOException {
    browser = new Browser("--disable-quic");
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void startGame() {
    game = new InspectedGame();
  }

  @AfterEach
  void closeGame() {
    browser.open(URI.create("about:blank"));
    game.close();
  }

  @Test
  void choosesAmongAHostsMatches() {
    try (LiveHost live = new LiveHost(name -> new Match() {}, host -> host);
        NetInspector inspector = NetInspector.start(live.host, 0)) {
      browser.open(inspector.uri());
      browser.awaitText("#status", "No match is running.");
      live.join("first");
      live.join(MARKUP);
      live.join(MARKUP);
      browser.awaitText("#summary", "1 client");
      browser.awaitValue("match.length", "2");
      browser.evaluate("match.selectedIndex = 1, match.dispatchEvent(new Event('change'))");
      browser.awaitText("#summary", "2 clients");
      browser.screenshot(Path.of("target/inspector-matches.png"));
      assertThat(browser.evaluate("document.querySelectorAll('img, b').length")).isEqualTo("0");
      assertThat(browser.text("#notice")).isEmpty();

      NetServer chosen = live.host.matches().get(MARKUP);
      chosen.execute(chosen::close);
      browser.awaitText("#status", "That match is not running.");
    }
  }

  @Test
  void showsASmallWorldAndThenFiftyThousandActors() throws Exception {
    game.join("Alice", 9_000, 5_000);
    Hero bob = game.join(MARKUP, 0, 0);
    game.join("Carol", -30_000, -15_000);
    // Keeps Bob's controller from under the pointer, which aims at his hero.
    game.heroes.forEach(hero -> hero.controller().setLocation(-20_000, 20_000, 0));
    game.populate(1_994);
    game.world.run(Duration.ofSeconds(2));

    game.playWhile(
        () -> {
          open();
          browser.awaitText("#summary", "2,000 actors · 3 clients");
          browser.click("#map");
          browser.awaitText("#actor", MARKUP);
          browser.click("#clients tr");
          browser.awaitText("#explanation", "gold");
          browser.awaitText("#legend", "Hero 2 of 3");
          browser.awaitText("#costs", "Wolf.location");
          browser.screenshot(Path.of("target/inspector-small.png"));
        });
    assertThat(browser.text("#actor-name")).isEqualTo("Hero#" + bob.netGuid());
    assertThat(browser.evaluate("document.querySelectorAll('img, b').length")).isEqualTo("0");
    assertThat(browser.text("#frames + .legend")).contains("compare", "relevancy", "send");
    assertThat(browser.text("#bandwidth + .legend")).contains("sent").doesNotContain("sent 0.00");

    game.populate(48_000);
    game.playWhile(
        () -> {
          browser.awaitText("#summary", "50,000 actors");
          browser.click("#clients tr:last-child");
          browser.awaitText("#legend", "Hero 1 of 3");
          browser.screenshot(Path.of("target/inspector-large.png"));
        });
    assertThat(Integer.parseInt(browser.evaluate(COLORS_ON_MAP))).isGreaterThan(2);
    assertThat(Integer.parseInt(browser.evaluate("document.querySelectorAll('*').length")))
        .isLessThan(500);

    browser.awaitText("#status", "not ticking");
  }

  @Test
  void valuesReadAsInJava() throws Exception {
    Hero alice = game.join("Alice", 0, 0);
    Chest chest = game.world.server().spawn(new Chest());
    chest.keeper = alice;
    chest.items.add(new Item("axe", 2.5f, alice));

    game.playWhile(
        () -> {
          open();
          search("chest");
          browser.awaitText("#actor", "axe");
          browser.screenshot(Path.of("target/inspector-values.png"));
        });
    assertThat(browser.text("#actor").lines())
        .contains(
            "team\tRED",
            "nobody\tnull",
            "heavy\ttrue",
            "account\t76561198012345679",
            "mark\tΩ",
            "luck\t-3",
            "tilt\t0.1",
            "wear\t0.75",
            "keeper\t" + name(alice),
            "items\t[Item[name=axe, weight=2.5, maker=" + name(alice) + "]]",
            "votes\t{BLUE=[true, false]}",
            name(chest.lock) + ".open\tfalse")
        .anyMatch(line -> line.matches("coins\t\\[0, 0, [0, ]{900,1000}\\.\\.\\."));
  }

  @Test
  void theKeyboardReachesEverything() throws Exception {
    Hero alice = game.join("Alice", 0, 0);
    Hero bob = game.join("Bob", 100, 0);

    game.playWhile(
        () -> {
          open();
          tabTo("map");
          browser.press("ArrowLeft");
          browser.press("Enter");
          browser.awaitText("#listed", "at this spot");
          tabTo("fit");
          tabTo(name(alice));
          browser.press("Enter");
          browser.awaitText("#bandwidth-of", name(alice));
          browser.press("Tab");
          browser.press(" ");
          browser.awaitText("#bandwidth-of", name(bob));
          tabTo("find");
          tabTo("all-actors");
          browser.press("Enter");
          tabTo("previous");
          tabTo("next");
          tabTo(name(alice));
          browser.press("ArrowDown");
          assertThat(browser.evaluate(FOCUS)).isEqualTo(name(bob.controller()));
          tabTo(name(bob));
          browser.press("Enter");
          browser.awaitText("#actor-name", name(bob));
          browser.screenshot(Path.of("target/inspector-keyboard.png"));
          tabTo("cost-kind");
          browser.press("ArrowDown");
          browser.awaitValue("document.getElementById('cost-kind').value", "classes");
        });
  }

  @Test
  void focusStaysWithItsClientAndThePageSaysWhenTheChosenOneLeaves() throws Exception {
    game.join("Alice", 0, 0);
    String bob = name(game.join("Bob", 100, 0));
    String carol = name(game.join("Carol", 200, 0));
    List<TestClient> clients = List.copyOf(game.world.clients());
    game.playWhile(
        () -> {
          open();
          tabTo(bob);
          browser.press("Enter");
          browser.awaitText("#bandwidth-of", bob);
        });

    game.world.leave(clients.get(0));
    game.playWhile(() -> browser.awaitText("#summary", "2 clients"));
    assertThat(browser.evaluate(FOCUS)).isEqualTo(bob);
    assertThat(browser.text("#notice")).isEmpty();

    game.world.leave(clients.get(1));
    game.playWhile(
        () -> {
          browser.awaitText("#notice", "The chosen client has left: " + bob);
          browser.awaitText("#bandwidth-of", "all clients");
        });
    assertThat(browser.evaluate(FOCUS)).isEqualTo(carol);
  }

  @Test
  void thePageSaysWhenTheProcessEndsHangsAndRestarts() throws Exception {
    Hero alice = game.join("Alice", 0, 0);
    game.playWhile(
        () -> {
          open();
          search("hero");
          browser.click("#clients tr");
          browser.awaitText("#explanation", "is relevant");
        });
    int port = game.inspector.uri().getPort();

    game.close();
    browser.awaitText("#status", "cannot be reached");
    ServerSocket neverAccepting = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
    try (neverAccepting) {
      browser.awaitText("#status", "The process is not answering");
    }
    assertThat(browser.text("#status")).contains("This is the state at");
    browser.screenshot(Path.of("target/inspector-hung.png"));

    game = new InspectedGame(port);
    assertThat(game.join("Zed", 0, 0).netGuid()).isEqualTo(alice.netGuid());
    game.playWhile(
        () -> {
          browser.awaitText("#notice", "has restarted");
          browser.awaitText("#actor", "Choose an actor");
          browser.screenshot(Path.of("target/inspector-restarted.png"));
        });
    assertThat(browser.text("#bandwidth-of")).isEqualTo("all clients");
    assertThat(browser.text("#status")).isEmpty();
  }

  @Test
  void aSearchFindsAnyActorAndBringsItIntoView() throws Exception {
    game.populate(1_100);
    String wanted = name(game.world.server().find(1_013).orElseThrow());

    game.playWhile(
        () -> {
          open();
          for (String typed : List.of("1,013", "1,013", "#1013", "1 013", wanted, "tree 1013")) {
            browser.click("#map");
            browser.awaitText("#actor", "Choose an actor");
            search(typed);
            browser.awaitText("#actor-name", wanted);
          }
          tabTo("map");
          for (int i = 0; i < 20; i++) {
            browser.press("ArrowLeft");
          }
          browser.awaitValue(MARK_IN_VIEW, "false");
          search("1013");
          browser.awaitValue(MARK_IN_VIEW, "true");

          browser.type("#find", "WOLF");
          browser.awaitText("#listed", "1–6 of 44");
          browser.click("#next");
          browser.click("#actors tr");
          browser.awaitText("#actor-name", "Wolf#175");
          search("9999");
          browser.awaitText("#actor", "There is no actor #9999");
        });
  }

  @Test
  void actorsThatShareASpotAreListedAndChosenInTurn() throws Exception {
    game.populate(100);
    List<String> pile =
        Stream.generate(() -> name(game.world.server().spawn(new Tree()))).limit(8).toList();

    game.playWhile(
        () -> {
          open();
          for (String next : pile.subList(0, 3)) {
            browser.click("#map");
            browser.awaitText("#actor-name", next);
          }
          browser.awaitText("#listed", "1–6 of 8 at this spot");
          browser.click("#next");
          browser.click("#actors tr:last-child");
          browser.awaitText("#actor-name", pile.get(7));
        });
  }

  @Test
  void ratesAreRightAfterTheTabWasHidden() throws Exception {
    game.join("Alice", 0, 0);
    Chest chest = game.world.server().spawn(new Chest());
    game.world.settle();
    // The same bytes in each frame, so the rate in the server's time is steady.
    game.eachFrame = () -> chest.tilt = -chest.tilt;
    NetServer server = game.world.server();

    game.playWhile(
        () -> {
          open();
          double before = awaitRate("Chest.tilt");
          browser.hideDuring(
              () -> {
                // Until the server has stopped counting, and then some frames more.
                Map<String, Long> counted;
                do {
                  counted = server.stats().bytesByField();
                  LockSupport.parkNanos(300_000_000);
                } while (!counted.equals(server.stats().bytesByField()));
                browser.evaluate("costs.replaceChildren()");
              });
          assertThat(awaitRate("Chest.tilt")).isCloseTo(before, withinPercentage(10));
        });
  }

  @Test
  void rpcRowsShowTheirDirectionAndEmptyTablesSayWhy() throws Exception {
    game.playWhile(this::open);
    assertThat(browser.text("#clients")).contains("No client is connected");
    assertThat(browser.text("#actors")).contains("The server has no actors");
    assertThat(browser.text("#costs")).contains("No client is connected");
    browser.screenshot(Path.of("target/inspector-empty.png"));

    Hero alice = game.join("Alice", 0, 0);
    game.playWhile(
        () -> {
          browser.type("#find", "dragon");
          browser.awaitText("#actors", "No actor has such a class or guid");
          tabTo("cost-kind");
          browser.press("ArrowDown");
          browser.press("ArrowDown");
          browser.awaitText("#costs", "No RPC was sent or received in the last");
        });

    game.world.settle();
    Hero replica = game.world.clients().get(0).replicaOf(alice);
    game.eachFrame =
        () -> {
          replica.rpc(replica::jump);
          alice.rpc(alice::whisper);
          alice.rpc(alice::wave);
        };
    game.playWhile(
        () -> {
          browser.awaitText("#costs", "Hero.jump\tclient → server");
          browser.awaitText("#costs", "Hero.whisper\tserver → owner");
          browser.awaitText("#costs", "Hero.wave\tserver → clients");
          browser.screenshot(Path.of("target/inspector-rpcs.png"));
        });
  }

  private void open() {
    browser.open(game.inspector.uri());
    browser.awaitText("#summary", "actor");
  }

  private static void search(String text) {
    browser.type("#find", text);
    browser.press("Enter");
  }

  private static void tabTo(String focus) {
    for (int presses = 0; presses < 30; presses++) {
      browser.press("Tab");
      if (browser.evaluate(FOCUS).equals(focus)) {
        return;
      }
    }
    throw new AssertionError("Tab never reaches " + focus);
  }

  private static double awaitRate(String field) {
    Matcher rate = Pattern.compile(field + "\t(\\d+) B/s").matcher("");
    do {
      browser.awaitText("#costs", field);
    } while (!rate.reset(browser.text("#costs")).find());
    return Double.parseDouble(rate.group(1));
  }

  private static String name(NetObject object) {
    return object.getClass().getSimpleName() + "#" + object.netGuid();
  }
}
