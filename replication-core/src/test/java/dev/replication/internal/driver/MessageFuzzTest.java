package dev.replication.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.replication.NetClient;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.send.SendConnection;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzz targets for all that a server reads from a logged-in client, and a client from a server. The
 * corpus is recorded from an honest game, so it follows the protocol as that changes.
 */
class MessageFuzzTest {
  private static final int STEPS = 12;

  private final List<Throwable> errors = new ArrayList<>();

  static Stream<byte[]> fromClients() {
    return Stream.of(1, 2, 3, STEPS).map(MessageFuzzTest::recordClient);
  }

  static Stream<byte[]> fromServers() {
    return Stream.of(recordServer(STEPS, false), recordServer(2, false), recordServer(7, true));
  }

  @MethodSource("fromClients")
  @FuzzTest
  void serverReadsAClient(byte[] input) {
    playToServer(input);
  }

  @MethodSource("fromServers")
  @FuzzTest
  void clientReadsAServer(byte[] input) {
    playToClient(input);
  }

  @Test
  void recordedConversationsReachTheGame() {
    assertThat(playToServer(recordClient(STEPS))).isEqualTo(2);
    assertThat(playToClient(recordServer(STEPS, true))).isEqualTo(3);
  }

  @Test
  void damagedConversationsThrowNothing() {
    long seed = Long.getLong("seed", 1);
    System.out.println("seed " + seed);
    Random random = new Random(seed);
    byte[] fromClient = recordClient(STEPS);
    byte[] fromServer = recordServer(STEPS, false);
    for (int left = Integer.getInteger("mutations", 100); left > 0; left--) {
      playToServer(flipBits(fromClient, random));
      playToClient(flipBits(fromServer, random));
    }
  }

  private static byte[] flipBits(byte[] original, Random random) {
    byte[] damaged = original.clone();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
    }
    return damaged;
  }

  /** Returns how many RPCs ran on the sender's hero. */
  private int playToServer(byte[] input) {
    errors.clear();
    try (TestWorld world = start()) {
      TestClient sender = world.join();
      FuzzedGame.Hero hero = (FuzzedGame.Hero) sender.controllerOnServer().pawn();
      Conversation.replay(
          input,
          ((SendConnection) sender.connection()).link(),
          world.server(),
          world.server()::tickFlush);

      world.server().close();
      failOnErrors();
      assertThat(hero.ammo).isZero();
      return hero.callsRun;
    }
  }

  /** Returns how many RPCs ran on the client's heroes. */
  private int playToClient(byte[] input) {
    errors.clear();
    try (TestWorld world = start()) {
      NetClient client = world.startJoining(builder -> {}).client();
      Conversation.replay(input, LinkTap.shakeHands(world, client), client, client::tickFlush);

      int callsRun =
          client.actors(FuzzedGame.Hero.class).stream().mapToInt(hero -> hero.callsRun).sum();
      client.close();
      failOnErrors();
      return callsRun;
    }
  }

  private TestWorld start() {
    return FuzzedGame.start(
        world ->
            world
                .server(server -> server.onError(errors::add))
                .clients(client -> client.onError(errors::add)));
  }

  /** The game never throws, so whatever reached the error handler came from the library. */
  private void failOnErrors() {
    // A peer may claim that its level differs, and the game is then rightly told.
    errors.removeIf(error -> error.getMessage().contains("IllegalStateException: The level"));
    // So it is when a peer sends a value that its field cannot take, such as null for a final one.
    errors.removeIf(error -> error.getCause() instanceof ValueException);
    if (!errors.isEmpty()) {
      throw new AssertionError(errors.get(0).getMessage(), errors.get(0));
    }
  }

  private static byte[] recordClient(int steps) {
    try (TestWorld world = FuzzedGame.start(builder -> {})) {
      TestClient sender = world.join();
      Conversation heard = new Conversation(((SendConnection) sender.connection()).link());
      FuzzedGame.Hero hero = (FuzzedGame.Hero) sender.client().controller().pawn();
      for (int step = 0; step <= steps; step++) {
        if (step < steps) {
          FuzzedGame.clientStep(sender.client(), hero, step);
        }
        world.tick();
        heard.noteTick();
      }
      return heard.bytes();
    }
  }

  private static byte[] recordServer(int steps, boolean large) {
    try (TestWorld world = FuzzedGame.start(builder -> {})) {
      TestClient receiver = world.startJoining(builder -> {});
      Conversation heard = new Conversation(LinkTap.shakeHands(world, receiver.client()));
      world.runUntil(receiver.client()::isConnected);
      heard.noteTick();
      FuzzedGame.Hero hero = (FuzzedGame.Hero) receiver.controllerOnServer().pawn();
      for (int step = 0; step < steps; step++) {
        FuzzedGame.serverStep(world.server(), hero, step, large);
        world.tick();
        heard.noteTick();
      }
      return heard.bytes();
    }
  }
}
