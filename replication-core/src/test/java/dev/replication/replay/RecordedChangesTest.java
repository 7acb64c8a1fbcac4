package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetInput;
import dev.replication.NetOutput;
import dev.replication.NetSerializer;
import dev.replication.NetTypes;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.Worlds;
import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A change inside a large value is stored as a change, whatever the value's type. */
class RecordedChangesTest {
  private static final int SIZE = 4_000;
  private static final int EDITS = 150;
  private static final NetTypes TYPES =
      NetTypes.builder()
          .add(Ledger.class)
          .add(Appendix.class)
          .serializer(Terrain.class, new TerrainSerializer())
          .build();

  record Row(String name, int amount) {}

  record Terrain(List<Integer> heights) {}

  static class Appendix extends ActorComponent {
    @Replicated final Map<String, List<Integer>> tables = new LinkedHashMap<>();
  }

  static class Ledger extends Actor {
    @Replicated final List<Integer> numbers = new ArrayList<>();
    @Replicated final ReplicatedList<Row> rows = new ReplicatedList<>();
    @Replicated final Map<Integer, Integer> totals = new LinkedHashMap<>();
    @Replicated byte[] pixels = {};
    @Replicated String text = "";
    @Replicated Terrain terrain = new Terrain(List.of());
    final Appendix appendix = addComponent(new Appendix());

    int digest() {
      return Objects.hash(
          numbers, rows, totals, Arrays.hashCode(pixels), text, terrain, appendix.tables);
    }
  }

  /** Fills the value if it is empty, and otherwise edits it. */
  interface Edit extends BiConsumer<Ledger, Random> {}

  @TempDir Path folder;

  static Stream<Named<Edit>> edits() {
    return Stream.of(
        Named.of("a list", (ledger, random) -> shuffleALittle(ledger.numbers, random)),
        Named.of(
            "a list in a map in a component",
            (ledger, random) ->
                shuffleALittle(
                    ledger.appendix.tables.computeIfAbsent("tax", any -> new ArrayList<>()),
                    random)),
        Named.of(
            "a ReplicatedList",
            (ledger, random) -> {
              while (ledger.rows.size() <= SIZE) {
                ledger.rows.add(
                    new Row("one and the same long name in each row", random.nextInt()));
              }
              ledger.rows.remove(random.nextInt(SIZE));
            }),
        Named.of(
            "a map",
            (ledger, random) -> {
              ledger.totals.remove(random.nextInt(SIZE));
              while (ledger.totals.size() < SIZE) {
                ledger.totals.put(random.nextInt(2 * SIZE), random.nextInt());
              }
            }),
        Named.of(
            "bytes",
            (ledger, random) -> {
              if (ledger.pixels.length == 0) {
                ledger.pixels = new byte[10 * SIZE];
                random.nextBytes(ledger.pixels);
              }
              random.ints(3, 0, 10 * SIZE).forEach(i -> ledger.pixels[i]++);
            }),
        Named.of(
            "a string",
            (ledger, random) -> {
              StringBuilder text = new StringBuilder(ledger.text);
              do {
                text.insert(random.nextInt(text.length() + 1), random.nextInt());
              } while (text.length() < 10 * SIZE);
              ledger.text = text.toString();
            }),
        Named.of(
            "a serializer's bits",
            (ledger, random) -> {
              List<Integer> heights = new ArrayList<>(ledger.terrain.heights());
              shuffleALittle(heights, random);
              ledger.terrain = new Terrain(heights);
            }));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void anEditTakesAboutItsOwnSizeAndPlaysRight(Edit edit) throws IOException {
    Path still = folder.resolve("still.replay");
    Path edited = folder.resolve("edited.replay");
    record(still, edit, 0);
    List<Integer> digests = record(edited, edit, EDITS);

    assertThat(Files.size(still)).isGreaterThan(10_000);
    assertThat(Files.size(edited) - Files.size(still)).isLessThan(EDITS * 80);
    try (Spectator viewer = new Spectator(TYPES, Replay.open(edited))) {
      for (int frame = EDITS - 10; frame >= 0; frame -= 35) {
        viewer.seek(frame);
        assertThat(viewer.only(Ledger.class).digest()).isEqualTo(digests.get(frame));
        viewer.play(10);
        assertThat(viewer.only(Ledger.class).digest()).isEqualTo(digests.get(frame + 10));
      }
      assertThat(viewer.errors).isEmpty();
    }
  }

  private static List<Integer> record(Path file, Edit edit, int edits) throws IOException {
    Random random = new Random(Worlds.SEED);
    List<Integer> digests = new ArrayList<>();
    try (TestWorld world = Spectator.world(TYPES).build()) {
      Ledger ledger = world.server().spawn(new Ledger());
      world.server().record(file);
      for (int i = 0; i <= edits; i++) {
        edit.accept(ledger, random);
        world.tick();
        digests.add(ledger.digest());
      }
    }
    return digests;
  }

  /** Sets one element, removes another and inserts a third. */
  private static void shuffleALittle(List<Integer> list, Random random) {
    while (list.size() < SIZE) {
      list.add(random.nextInt());
    }
    list.set(random.nextInt(SIZE), random.nextInt(100));
    list.remove(random.nextInt(SIZE));
    list.add(random.nextInt(SIZE), random.nextInt());
  }

  static final class TerrainSerializer implements NetSerializer<Terrain> {
    @Override
    public void write(NetOutput out, Terrain value) {
      out.writeCount(value.heights().size());
      value.heights().forEach(out::writeInt);
    }

    @Override
    public Terrain read(NetInput in) {
      return new Terrain(IntStream.range(0, in.readCount()).mapToObj(i -> in.readInt()).toList());
    }
  }
}
