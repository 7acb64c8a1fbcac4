package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.replication.TypeScript;
import dev.replication.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client as an npm package: in Node, and for TypeScript. */
class NodeClientTest {
  private static final Path PACKAGE =
      Path.of("src/main/resources/dev/replication/netty/client").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void everyVectorIsDecoded() throws Exception {
    assertThat(Programs.run("node", "--test", "--test-reporter=tap", "src/test/js/vectors.test.js"))
        .contains("# pass 12", "# fail 0");
  }

  @Test
  void packedClientPlaysBesideAUdpClient() throws Exception {
    install();
    Files.copy(Path.of("src/test/js/scenarios.js"), folder.resolve("scenarios.mjs"));
    Path main =
        Files.writeString(
            folder.resolve("main.mjs"),
            """
            import { connect } from "replication-client";
            import { play } from "./scenarios.mjs";
            console.log(await play(connect, process.argv[2]));
            """);
    try (BrowserGame game = new BrowserGame(BrowserTransport.builder())) {
      CompletableFuture<Void> answered = BrowserPlayTest.answerThePing(game);

      assertThat(
              Programs.run(
                  "node", "--experimental-websocket", "--no-warnings", main.toString(), game.url()))
          .isEqualToIgnoringNewLines("websocket");
      answered.join();
    }
  }

  @Test
  void declarationsAcceptRightCodeAndRefuseWrong() throws Exception {
    Path compiler = Path.of("../node_modules/typescript/bin/tsc");
    assumeTrue(
        Files.exists(compiler) || System.getProperty("browser.required") != null, "needs npm ci");
    install();
    TypeScript.write(BrowserGame.TYPES, folder.resolve("game.d.ts"));
    TypeScript.write(BrowserGame.TYPES, folder.resolve("game.d.ts"));
    Path page = Files.copy(Path.of("src/test/js/typed.ts"), folder.resolve("page.ts"));

    assertThat(
            Programs.run(
                "node",
                compiler.toString(),
                "--noEmit",
                "--strict",
                "--target",
                "es2022",
                "--module",
                "es2022",
                "--moduleResolution",
                "bundler",
                page.toString()))
        .isEmpty();
    assertThatThrownBy(() -> TypeScript.write(BrowserGame.TYPES, page))
        .hasMessageContainingAll("page.ts", "not replaced");
  }

  private void install() throws IOException, InterruptedException {
    Programs.run(
        "npm", "pack", PACKAGE.toString(), "--offline", "--pack-destination", folder.toString());
    Programs.run(
        "npm",
        "install",
        "--offline",
        "--no-audit",
        "--prefix",
        folder.toString(),
        folder.resolve("replication-client-0.1.0.tgz").toString());
  }
}
