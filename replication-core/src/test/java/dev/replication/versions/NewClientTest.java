package dev.replication.versions;

import static dev.replication.RequestFailedException.Reason.TYPES_DIFFER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.ActorComponent;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import dev.replication.Recording;
import dev.replication.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A patched client on a released server, and with its recordings. */
class NewClientTest {
  private final Meeting game = new Meeting(Old.TYPES, New.TYPES);
  private final Old.Soldier soldier = game.server.spawn(new Old.Soldier());
  private New.Soldier mine;

  @BeforeEach
  void possess() {
    game.player().possess(soldier);
    game.settle();
    mine = game.replicaOf(soldier, New.Soldier.class);
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void whatTheServerLacksStaysAsConstructed() {
    soldier.gold = -7;
    soldier.bag.add(new Old.Item("rope"));
    game.settle();

    assertThat(List.of(mine.health, mine.gold, mine.armour, mine.rank, mine.shield.charge))
        .containsExactly(100, -7L, 9, "private", 4);
    assertThat(mine.bag).containsExactly(new New.Item(0, "rope"));
    assertThat(mine.netComponents(ActorComponent.class)).contains(mine.shield);
  }

  @Test
  void requestsThatTheServerCannotTakeFailWithThatCause() {
    New.Order order = new New.Order();
    order.item = "rope";

    List<CompletionStage<?>> refused =
        List.of(
            mine.netRequest(mine::fly),
            mine.netRequest(mine::wave),
            mine.netRequest(mine::purchase, order, New.Weapon.WAND, 1L),
            mine.netRequest(mine::purchase, order, New.Weapon.SWORD, 1L << 40));
    CompletionStage<Long> fine = mine.netRequest(mine::purchase, order, New.Weapon.LONGBOW, 2L);
    game.settle();

    assertThat(refused).map(OldClientTest::reasonOf).containsOnly(TYPES_DIFFER);
    assertThat(fine).isCompletedWithValue(2L);
    assertThat(soldier.heard).containsExactly("ropeBOW2");
  }

  @Test
  void inputsAreAdaptedAndOneThatTheServerCannotTakeIsRefused() {
    for (int frame = 0; frame < 100; frame++) {
      mine.moves.submit(new New.Move(true, New.Weapon.SWORD, 2), Meeting.FRAME);
      game.tick();
    }

    assertThat(mine.moves.corrections()).isZero();
    assertThat(mine.location().x()).as("clamped to the server's range").isBetween(240.0, 250.0);
    assertThat(mine.moves.submit(new New.Move(true, New.Weapon.WAND, 1), Meeting.FRAME)).isFalse();
    assertThat(game.reports).last().asString().contains("Move", "Weapon.WAND");
  }

  @Test
  void earlierNamesServeInReplaysOfEitherBuild(@TempDir Path folder) throws IOException {
    Old.Door door = new Old.Door();
    game.server.loadLevel("keep", Map.of("north", door));
    Recording recording = game.server.record(folder.resolve("old"));
    soldier.hp = 42;
    soldier.weapon = Old.Weapon.BOW;
    soldier.stamp = new Old.Stamp(3);
    soldier.tally = new Old.Tally(4);
    door.hinge.rust = 8;
    game.tick();
    soldier.rpc(soldier::shout, "Hold!");
    game.tick();
    recording.close();
    New.Gate gate = new New.Gate();
    List<Throwable> errors = new ArrayList<>();

    try (NetClient viewer =
        play(NetDriver.client(New.TYPES).onError(errors::add), folder.resolve("old"), gate)) {
      New.Soldier played = viewer.actors(New.Soldier.class).get(0);
      assertThat(List.of(played.health, played.weapon, played.tally, played.heard, gate.pivot.rust))
          .containsExactly(42, New.Weapon.LONGBOW, new New.Score(4), List.of("Hold!"), 8);
      assertThat(played.stamp).isNull();
      assertThat(errors)
          .map(Throwable::getMessage)
          .anyMatch(text -> text.contains("Stamp version 2"));
    }
    try (Meeting later = new Meeting(New.TYPES, New.TYPES)) {
      recording = later.server.record(folder.resolve("new"));
      later.server.spawn(new New.Soldier()).weapon = New.Weapon.LONGBOW;
      later.tick();
      recording.close();
    }
    try (NetClient viewer =
        play(
            NetDriver.client(Old.TYPES).onError(errors::add),
            folder.resolve("new"),
            new Old.Door())) {
      Old.Soldier played = viewer.actors(Old.Soldier.class).get(0);
      assertThat(List.of(played.hp, played.weapon)).containsExactly(150, Old.Weapon.BOW);
    }
  }

  private static NetClient play(NetClient.Builder builder, Path file, NetObject north)
      throws IOException {
    Replay replay = Replay.open(file);
    replay.setPaused(true);
    NetClient viewer = builder.play(replay);
    viewer.loadLevel("keep", Map.of("north", north));
    viewer.tickFlush();
    replay.advance(replay.duration());
    viewer.tickFlush();
    return viewer;
  }
}
