package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.Replay;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.replay.FirstRelease.Ghost;
import dev.replication.replay.FirstRelease.Knight;
import dev.replication.replay.FirstRelease.Rank;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The promise on stored data. The kept file is never made again: it must play for ever. */
class StoredReplayTest {
  @TempDir Path folder;

  @Test
  void theKeptFileOfVersionOnePlays() throws IOException {
    assertPlaysWhole(keptFile());
  }

  @Test
  void theSameGameRecordedTodayPlays() throws IOException {
    Path file = folder.resolve("today.replay");
    FirstRelease.record(file);
    assertPlaysWhole(file);
  }

  @Test
  void aLaterReleaseOfTheGamePlaysWhatItStillHas() throws IOException {
    try (Spectator viewer = new Spectator(LaterRelease.TYPES, Replay.open(keptFile()))) {
      viewer.play(240);
      LaterRelease.Knight knight = viewer.only(LaterRelease.Knight.class);

      assertThat(List.of(knight.name, knight.gold, knight.armies, knight.luck, knight.stamina))
          .isEqualTo(List.of("Gäwain", 240L, 3, "unknown", 0.75));
      assertThat(knight.rank).isEqualTo(LaterRelease.Rank.LORD);
      assertThat(knight.mood).isEqualTo(-3);
      assertThat(knight.scores).containsExactly(1L, -2L, 300L);
      assertThat(Objects.requireNonNull(knight.stats.best).speed).isEqualTo(-1.5);
      assertThat(knight.stats.best.armour).isEqualTo(5);
      assertThat(knight.bag)
          .singleElement()
          .hasToString("Item[runes=[], price=, name=lance, needs=null, charges=0]");
      assertThat(knight.orders).containsExactly(new LaterRelease.Guard(0, knight));
      assertThat(knight.duels).isEqualTo(Map.of(LaterRelease.Rank.LORD, 1));
      assertThat(knight.shield.dents).isEqualTo(6);
      assertThat(knight.component(LaterRelease.Horse.class)).contains(knight.horse);
      assertThat(knight.heard).containsExactly("bow LORD");

      viewer.seek(0);
      viewer.play(240);
      assertThat(viewer.errors).hasSize(5);
      assertThat(String.join("\n", viewer.errors))
          .contains(
              "Knight.luck was recorded as int and is now string",
              "Item.price was recorded as int and is now string",
              "Rank.SQUIRE was recorded and no longer exists",
              "Order.Rest was recorded and no longer exists",
              "Knight.wave was recorded with other parameters");
    }
  }

  private static void assertPlaysWhole(Path file) throws IOException {
    try (Spectator viewer = new Spectator(FirstRelease.TYPES, Replay.open(file))) {
      viewer.client.loadLevel("crypt", FirstRelease.level());
      viewer.play(0);
      assertThat(viewer.replay.duration()).hasSeconds(12);
      assertThat(viewer.only(Knight.class).owner()).isInstanceOf(Ghost.class);
      assertThat(viewer.client.actors(Ghost.class)).hasSize(4);
      assertKnight(viewer.only(Knight.class), 0);

      viewer.play(1);
      assertThat(viewer.only(Knight.class).heard)
          .containsExactly("bow LORD", "sing ballad", "wave 2");
      assertThat(viewer.client.actors(Ghost.class))
          .map(Actor::hasAuthority)
          .containsExactly(false, true);

      viewer.seek(220);
      assertKnight(viewer.only(Knight.class), 220);
      assertThat(viewer.client.actors(Ghost.class)).hasSize(1);
      viewer.play(20);
      assertThat(viewer.client.actors(Ghost.class)).isEmpty();
      assertThat(viewer.errors).isEmpty();
    }
  }

  private static void assertKnight(Knight knight, int gold) {
    assertThat(List.of(knight.name, knight.gold, knight.luck, knight.brave, knight.mood))
        .isEqualTo(List.of("Gäwain", gold, 13, true, (byte) -3));
    assertThat(List.of(knight.age, knight.initial, knight.seed, knight.stamina, knight.rank))
        .isEqualTo(List.of((short) 300, 'Ω', Long.MIN_VALUE, 0.75, Rank.LORD));
    assertThat(knight.id).isEqualTo(FirstRelease.ID);
    assertThat(knight.served).hasHours(3);
    assertThat(knight.liege).isSameAs(knight);
    assertThat(knight.scores).containsExactly(1, -2, 300);
    assertThat(Objects.requireNonNull(knight.stats.best).speed).isEqualTo(-1.5f);
    assertThat(knight.bag).containsExactly(new FirstRelease.Item("lance", 9, 40, Rank.SQUIRE));
    assertThat(knight.orders)
        .containsExactly(new FirstRelease.Rest(8), new FirstRelease.Guard(knight));
    assertThat(knight.duels).isEqualTo(Map.of(Rank.SQUIRE, 4, Rank.LORD, 1));
    assertThat(knight.shield.dents).isEqualTo(6);
    assertThat(knight.location()).isEqualTo(new Vec3(1.25, -2, 3));
    assertThat(knight.rotation()).isEqualTo(new Rotator(90, -45, 0));
    assertThat(knight.velocity()).isEqualTo(new Vec3(0, 0.5, 0));
  }

  private Path keptFile() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1.replay")) {
      return Files.write(folder.resolve("kept.replay"), Objects.requireNonNull(in).readAllBytes());
    }
  }
}
