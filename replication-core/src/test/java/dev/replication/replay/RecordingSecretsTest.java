package dev.replication.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.MulticastRpc;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.NetViewer;
import dev.replication.Recording;
import dev.replication.RepCondition;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.Worlds;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A recording holds what a spectator could be sent, and no more. */
class RecordingSecretsTest {
  private static final NetTypes TYPES = NetTypes.of(Spy.class, Note.class);

  static class Note extends ActorComponent {
    @Replicated String text = "";

    @MulticastRpc(reliable = true)
    void read(String aloud) {}
  }

  static class Spy extends Actor {
    @Replicated String text = "";
    @Replicated @Nullable Spy contact;
    final Note note = addComponent(new Note());
    Predicate<NetViewer> shownTo = viewer -> true;

    @MulticastRpc(reliable = true, ignoreDistance = true)
    void say(String words) {}

    @Override
    protected boolean isNetRelevantFor(NetViewer viewer) {
      return shownTo.test(viewer);
    }

    void tell(String word) {
      text = word + " field";
      note.text = word + " component";
      addComponent(new Note()).text = word + " added";
      rpc(this::say, word + " call");
      note.rpc(note::read, word + " reading");
    }
  }

  /** Hides the first spy, perhaps by way of the second. */
  interface Hiding extends BiConsumer<Spy, Spy> {}

  @TempDir Path folder;
  private final TestWorld world = Spectator.world(TYPES).build();
  private final NetServer server = world.server();
  private final TestClient player = world.join();
  private final Spy spy = server.spawn(new Spy());
  private final Spy other = server.spawn(new Spy());
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("game.replay");
  }

  @AfterEach
  void closeWorld() {
    world.close();
  }

  static Stream<Named<Hiding>> hidings() {
    return Stream.of(
        Named.of("hidden", (spy, other) -> spy.setNetHidden(true)),
        Named.of("only for its owner", (spy, other) -> spy.setOnlyRelevantToOwner(true)),
        Named.of("in a group", (spy, other) -> spy.setNetGroup("red")),
        Named.of("vetoed for all", (spy, other) -> spy.shownTo = viewer -> false),
        Named.of(
            "vetoed for all but one player",
            (spy, other) -> spy.shownTo = viewer -> viewer.controller() == other.owner()),
        Named.of(
            "always relevant in a group",
            (spy, other) -> {
              spy.setAlwaysRelevant(true);
              spy.setNetGroup("red");
            }),
        Named.of(
            "following a controller",
            (spy, other) -> {
              spy.setOwner(other.owner());
              spy.setUsesOwnerRelevancy(true);
            }),
        Named.of(
            "following a hidden owner",
            (spy, other) -> {
              spy.setOwner(other);
              spy.setUsesOwnerRelevancy(true);
              other.setNetHidden(true);
            }),
        Named.of(
            "attached to a group's actor",
            (spy, other) -> {
              spy.setAttachParent(other);
              other.setNetGroup("red");
            }));
  }

  @ParameterizedTest
  @MethodSource("hidings")
  void nothingIsStoredFromTheFlushThatHidesAnActor(Hiding hiding) throws IOException {
    other.setOwner(player.controllerOnServer());
    Recording recording = server.record(file);
    spy.tell("public");
    world.tick();
    spy.tell("secret");
    hiding.accept(spy, other);
    world.tick();
    spy.tell("secret again");
    world.tick();
    recording.close();

    assertThat(contents())
        .contains(
            "public field", "public component", "public added", "public call", "public reading")
        .doesNotContain("secret");
  }

  @ParameterizedTest
  @MethodSource("hidings")
  void anActorThatIsHiddenAsItEndsTakesItsLastStateAlong(Hiding hiding) throws IOException {
    other.setOwner(player.controllerOnServer());
    Spy tornOff = server.spawn(new Spy());
    Recording recording = server.record(file);
    spy.tell("public");
    world.tick();
    for (Spy ending : List.of(spy, tornOff)) {
      ending.tell("secret");
      hiding.accept(ending, other);
    }
    spy.destroy();
    tornOff.tearOff();
    world.tick();
    world.tick();
    recording.close();

    assertThat(contents()).contains("public field").doesNotContain("secret");
  }

  @Test
  void aWithheldComponentIsLeftOutWithItsCalls() throws IOException {
    Recording recording = server.record(file);
    spy.note.setNetGroup("red");
    other.note.setNetCondition(RepCondition.OWNER_ONLY);
    for (Spy keeper : List.of(spy, other)) {
      keeper.text = "public";
      keeper.note.text = "secret";
      keeper.note.addComponent("secret name", new Note()).text = "secret";
      keeper.note.rpc(keeper.note::read, "secret");
    }
    world.tick();
    recording.close();

    assertThat(contents()).contains("public").doesNotContain("secret");
  }

  @Test
  void theNamedGroupsAreRecordedAndNoOthers() throws IOException {
    Recording recording = server.record(file, "red", "green");
    spy.setNetGroup("red");
    spy.note.setNetGroup("green");
    spy.tell("public");
    other.setNetGroup("blue");
    other.tell("secret");
    world.tick();
    recording.close();

    assertThat(contents())
        .contains("public field", "public component", "public call", "public reading")
        .doesNotContain("secret");
  }

  @Test
  void wallsAndDistanceKeepNothingOutAndAVetoCanLetARecordingIn() throws IOException {
    Recording recording = server.record(file);
    spy.setLocation(1e6, 0, 0);
    spy.shownTo = viewer -> viewer.location().distanceTo(spy.location()) < 10;
    spy.text = "behind a wall";
    other.shownTo = viewer -> viewer.isRecording() || viewer.controller() == other.owner();
    other.text = "in the fog";
    world.tick();
    recording.close();

    assertThat(contents()).contains("behind a wall", "in the fog");
    assertThat(player.has(other)).isFalse();
  }

  @Test
  void anActorOfALevelComesBackFromHidingAsItIsThen() throws IOException {
    Spy statue = new Spy();
    server.loadLevel("park", Map.of("statue", statue));
    Note pinned = statue.addComponent(new Note());
    Recording recording = server.record(file);
    world.tick();
    statue.setNetHidden(true);
    world.tick();
    statue.removeComponent(pinned);
    statue.note.text = "back";
    statue.setNetHidden(false);
    world.tick();
    recording.close();

    try (Spectator viewer = new Spectator(TYPES, Replay.open(file))) {
      Spy seen = new Spy();
      viewer.client.loadLevel("park", Map.of("statue", seen));
      viewer.play(0);
      assertThat(seen.netComponents(Note.class)).hasSize(2);
      viewer.play(2);
      assertThat(seen.netComponents(Note.class)).map(note -> note.text).containsExactly("back");
    }
  }

  @Test
  void aRandomGamePlaysAsASpectatorSawIt() throws IOException {
    TestClient spectator = world.join();
    spectator.connection().joinGroup("red");
    world.settle();
    Random random = new Random(Worlds.SEED);
    List<String> seen = new ArrayList<>();
    Recording recording = server.record(file, "red");
    for (int step = 0; step < 600; step++) {
      change(random, step);
      change(random, step);
      world.tick();
      world.tick();
      seen.add(describe(spectator.client()));
    }
    recording.close();

    assertThat(seen.stream().distinct()).hasSizeGreaterThan(100);
    try (Spectator viewer = new Spectator(TYPES, Replay.open(file))) {
      viewer.play(1);
      for (int step = 0; step < seen.size(); step++) {
        assertThat(describe(viewer.client)).as("step %d", step).isEqualTo(seen.get(step));
        viewer.play(2);
      }
      for (int step = seen.size() - 1; step >= 0; step -= 7) {
        viewer.seek(2 * step + 1);
        assertThat(describe(viewer.client)).as("at step %d", step).isEqualTo(seen.get(step));
      }
      assertThat(viewer.errors).isEmpty();
    }
  }

  private void change(Random random, int step) {
    List<Spy> spies = new ArrayList<>(server.actors(Spy.class));
    if (spies.size() < 8) {
      server.spawn(new Spy());
      return;
    }
    spies.sort(Comparator.comparingLong(Spy::netGuid));
    int place = random.nextInt(spies.size());
    Spy one = spies.get(place);
    Spy older = place == 0 ? null : spies.get(random.nextInt(place));
    boolean seldom = random.nextInt(4) == 0;
    String group = seldom ? "blue" : random.nextBoolean() ? "red" : null;
    switch (random.nextInt(14)) {
      case 0 -> one.setNetHidden(seldom);
      case 1 -> one.setOnlyRelevantToOwner(seldom);
      case 2 -> one.setAlwaysRelevant(seldom);
      case 3 -> one.setUsesOwnerRelevancy(!seldom);
      case 4 -> one.setNetGroup(group);
      case 5 -> one.note.setNetGroup(group);
      case 6 -> one.setOwner(seldom ? player.controllerOnServer() : older);
      case 7 -> one.setAttachParent(older);
      case 8 -> one.shownTo = viewer -> !seldom;
      case 9 -> one.contact = spies.get(random.nextInt(spies.size()));
      case 10 -> one.destroy();
      case 11 -> one.note.text = "note " + step;
      default -> one.text = "text " + step;
    }
  }

  private static String describe(NetDriver driver) {
    return driver.actors(Spy.class).stream()
        .sorted(Comparator.comparingLong(Spy::netGuid))
        .map(
            spy ->
                List.of(
                    spy.netGuid(),
                    spy.text,
                    spy.note.text,
                    guidOf(spy.contact),
                    guidOf(spy.owner()),
                    guidOf(spy.attachParent())))
        .toList()
        .toString();
  }

  private static long guidOf(@Nullable Actor actor) {
    return actor == null ? 0 : actor.netGuid();
  }

  /** Inflates every chunk, as someone would who looks for secrets without the game. */
  private String contents() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    StringBuilder text = new StringBuilder();
    for (int at = 12; at < bytes.length; ) {
      int length = ByteBuffer.wrap(bytes).getInt(at + 5);
      try (InputStream in =
          new InflaterInputStream(new ByteArrayInputStream(bytes, at + 33, length))) {
        text.append(new String(in.readAllBytes(), ISO_8859_1));
      }
      at += 33 + length;
    }
    return text.toString();
  }
}
