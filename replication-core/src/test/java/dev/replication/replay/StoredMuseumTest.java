package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetClient;
import dev.replication.Prediction;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.replay.Museum.Cabinet;
import dev.replication.replay.Museum.Era;
import dev.replication.replay.Museum.Lamp;
import dev.replication.replay.Museum.Statue;
import dev.replication.replay.Museum.Visitor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks all that is in a kept file of each format. Those files are never made again. */
class StoredMuseumTest {
  @TempDir Path folder;

  private final Map<String, Statue> hall = Museum.hall();
  private final Map<String, Statue> annex = Museum.annex();
  private final Statue atlas = Objects.requireNonNull(hall.get("atlas"));
  private final List<String> maps = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"museum-1.replay", "museum-2.replay"})
  void aKeptFilePlaysWhole(String name) throws Exception {
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
      assertPlaysWhole(Files.write(folder.resolve(name), in.readAllBytes()));
    }
  }

  @Test
  void theSameGameRecordedTodayPlaysWhole() throws Exception {
    Path file = folder.resolve("today.replay");
    Museum.record(file);
    assertPlaysWhole(file);
  }

  private void assertPlaysWhole(Path file) throws IOException, IllegalAccessException {
    try (Spectator viewer = new Spectator(Museum.TYPES, Replay.open(file), new Loader())) {
      assertThat(viewer.replay.duration()).hasSeconds(13);
      viewer.play(0);
      assertStart(viewer);

      viewer.play(Museum.FIRST_CHANGE);
      assertFirstChange(viewer);
      Cabinet cabinet = viewer.only(Cabinet.class);
      Visitor visitor = viewer.only(Visitor.class);
      assertThat(cabinet.heard)
          .containsExactly(
              List.of(),
              List.of(
                  "Närrisch",
                  Long.MIN_VALUE,
                  Museum.hoard(),
                  Museum.label(1),
                  visitor,
                  List.of(Era.IRON)));
      assertThat(cabinet.top.flickers).containsExactly(3);
      assertThat(Objects.requireNonNull(hall.get("janus")).hasAuthority()).isTrue();
      for (int frame = Museum.FIRST_CHANGE; frame < 110; frame++) {
        assertWalked(visitor);
        viewer.play(1);
      }
      assertThat(visitor.stepsTaken).isEqualTo(100);

      viewer.play(Museum.SECOND_CHANGE - 110);
      assertSecondChange(viewer);

      viewer.seek(Museum.SECOND_CHANGE - 1);
      assertFirstChange(viewer);
      assertThat(viewer.only(Visitor.class).stepsTaken).isEqualTo(100);
      viewer.seek(0);
      assertStart(viewer);
      viewer.seek(Museum.SECOND_CHANGE);
      assertSecondChange(viewer);

      viewer.play(Museum.FRAMES - Museum.SECOND_CHANGE);
      assertThat(maps).containsExactly("day", "night");
      assertThat(viewer.errors).isEmpty();
    }
  }

  private void assertStart(Spectator viewer) throws IllegalAccessException {
    Cabinet cabinet = assertEdition(viewer, 0);
    assertThat(lampsOf(cabinet)).containsExactly("red 0", "green 40", "blue 0");
    assertThat(cabinet.owner()).isNull();
    assertThat(cabinet.simulatesPhysics()).isFalse();
    assertThat(viewer.client.actors(Statue.class)).containsAll(hall.values());
    assertThat(List.of(atlas.cracks, atlas.lamp.bulb.watts, atlas.location()))
        .containsExactly(0, 0, Vec3.ZERO);
    assertThat(viewer.only(Visitor.class).stepsTaken).isZero();
  }

  private void assertFirstChange(Spectator viewer) throws IllegalAccessException {
    Cabinet cabinet = assertEdition(viewer, 1);
    assertThat(lampsOf(cabinet)).containsExactly("green 40", "blue 0", "amber 60");
    assertThat(cabinet.owner()).isSameAs(atlas);
    assertThat(cabinet.attachParent()).isSameAs(atlas);
    assertThat(cabinet.instigator()).isSameAs(viewer.only(Visitor.class));
    assertThat(cabinet.simulatesPhysics()).isTrue();
    assertThat(List.of(atlas.cracks, atlas.lamp.bulb.watts, atlas.location()))
        .containsExactly(12, 25, new Vec3(8, 16, -32));
    assertThat(viewer.client.actors(Statue.class))
        .filteredOn(statue -> !statue.hasAuthority())
        .map(statue -> statue.cracks)
        .containsExactlyInAnyOrder(12, 99);
    assertWalked(viewer.only(Visitor.class));
  }

  private void assertSecondChange(Spectator viewer) throws IllegalAccessException {
    Cabinet cabinet = assertEdition(viewer, 2);
    assertThat(lampsOf(cabinet)).containsExactly("green 40", "blue 0");
    assertThat(cabinet.attachParent()).isNull();
    assertThat(viewer.client.actors(Statue.class))
        .filteredOn(statue -> !statue.hasAuthority())
        .containsExactly(atlas);
  }

  private static void assertWalked(Visitor visitor) {
    assertThat(visitor.stepsTaken).isPositive();
    assertThat(visitor.location()).isEqualTo(new Vec3(visitor.stepsTaken, 0, 0));
    assertThat(visitor.rotation())
        .isEqualTo(new Rotator(visitor.stepsTaken * 1.25, -10.015625, 0.5));
    assertThat(visitor.velocity()).isEqualTo(new Vec3(20, 0, -0.125));
  }

  private Cabinet assertEdition(Spectator viewer, int edition) throws IllegalAccessException {
    Visitor visitor = viewer.only(Visitor.class);
    assertThat(List.of(visitor.wallet, visitor.seat, visitor.ticket, visitor.arrival))
        .containsExactly(0, 2, 0, 4);
    assertThat(visitor.component(Prediction.class)).containsSame(visitor.steps);

    Cabinet played = viewer.only(Cabinet.class);
    assertThat(played.location()).isEqualTo(new Vec3(-1000.125, 2e6, 0.5));
    assertThat(played.rotation()).isEqualTo(new Rotator(-179.984375, 89, 0.015625));
    Cabinet expected = new Cabinet();
    for (int n = 0; n <= edition; n++) {
      expected.fill(n, visitor, atlas);
    }
    for (Field field : Cabinet.class.getDeclaredFields()) {
      if (field.isAnnotationPresent(Replicated.class)) {
        assertThat(inOrder(field.get(played)))
            .as("%s in edition %d", field.getName(), edition)
            .usingRecursiveComparison()
            .withEqualsForType((a, b) -> a == b, Actor.class)
            .withEqualsForType((a, b) -> a == b, ActorComponent.class)
            .withEqualsForType(Double::equals, Double.class)
            .withEqualsForType(Float::equals, Float.class)
            .isEqualTo(inOrder(field.get(expected)));
      }
    }
    return played;
  }

  /** Wraps a value so that the order of a set or a map is compared too. */
  private static @Nullable Object[] inOrder(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return new Object[] {map.keySet().toArray(), map.values().toArray()};
    }
    return new @Nullable Object[] {value instanceof Collection<?> all ? all.toArray() : value};
  }

  private static List<String> lampsOf(Cabinet cabinet) {
    return cabinet.netComponents(Lamp.class).stream()
        .map(lamp -> lamp.colour + " " + lamp.bulb.watts)
        .toList();
  }

  private final class Loader implements NetClient.Listener {
    @Override
    public CompletionStage<?> loadMap(NetClient client, String map) {
      if (maps.isEmpty()) {
        client.loadLevel("hall", hall);
        client.loadLevel("annex", annex);
      }
      maps.add(map);
      return CompletableFuture.completedFuture(null);
    }
  }
}
