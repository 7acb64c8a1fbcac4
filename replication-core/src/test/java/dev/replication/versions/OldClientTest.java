package dev.replication.versions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.ReplicatedList;
import dev.replication.RequestFailedException;
import dev.replication.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A released client on a patched server. */
class OldClientTest {
  private final Meeting game = new Meeting(New.TYPES, Old.TYPES);
  private final New.Soldier soldier = game.server.spawn(new New.Soldier());
  private Old.Soldier mine;

  @BeforeEach
  void possess() {
    game.player().possess(soldier);
    game.settle();
    mine = game.replicaOf(soldier, Old.Soldier.class);
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void renamedAndWidenedFieldsArriveAndRetypedOnesAreReportedByName() {
    soldier.health = 60;
    soldier.gold = 2_000_000_000;
    soldier.weapon = New.Weapon.LONGBOW;
    soldier.stamp = new New.Stamp(77);
    for (int i = 0; i < 30; i++) {
      soldier.tally = new New.Score(i);
      soldier.stamp = new New.Stamp(i);
      game.tick();
    }
    game.settle();

    assertThat(mine.heard).containsExactly("100 to 150", "150 to 60");
    assertThat(List.of(mine.gold, mine.weapon, mine.tally, mine.rank))
        .containsExactly(2_000_000_000, Old.Weapon.BOW, new Old.Tally(29), 3);
    assertThat(mine.stamp).isNull();
    assertThat(game.reports)
        .satisfiesExactly(
            rank -> assertThat(rank).contains("Soldier.rank is string on the server and int here"),
            stamp -> assertThat(stamp).contains("Soldier.stamp is custom Stamp version 2"));
  }

  @Test
  void valuesThatTheOldTypesCannotHoldAreNeverMisread() {
    soldier.gold = 5;
    game.settle();
    game.reports.clear();

    soldier.gold = (1L << 32) + 9;
    soldier.weapon = New.Weapon.WAND;
    soldier.rpc(soldier::pay, (1L << 32) + 9);
    soldier.rpc(soldier::pay, 12L);
    game.settle();

    assertThat(mine.gold).isEqualTo(5);
    assertThat(mine.weapon).isNull();
    assertThat(mine.heard).containsExactly("100 to 150", 12);
    assertThat(String.join("\n", game.reports))
        .contains("Weapon.WAND", "Soldier.gold", "Soldier.pay");
  }

  @Test
  void actorsOfANewClassAreLeftOutAndReadNull() {
    New.Dragon dragon = game.server.spawn(new New.Dragon());
    soldier.pet = dragon;
    soldier.followers.addAll(List.of(dragon, soldier));
    for (int i = 0; i < 20; i++) {
      dragon.setLocation(i, 0, 0);
      dragon.hoard = List.of(new New.Item(i, "cup"));
      dragon.rpc(dragon::roar, new New.Item(i, "you"));
      soldier.health = i;
      game.tick();
    }
    game.settle();

    assertThat(game.client.find(dragon.netGuid())).isEmpty();
    assertThat(mine.pet).isNull();
    assertThat(mine.followers).containsExactly(null, mine);
    assertThat(mine.hp).isEqualTo(19);
  }

  @Test
  void theServersConditionsRule() {
    New.Soldier other = game.server.spawn(new New.Soldier());
    game.settle();
    Old.Soldier seen = game.replicaOf(other, Old.Soldier.class);

    assertThat(List.of(mine.orders, seen.orders)).containsExactly("secret", "none");
    assertThat(seen.rpc(seen::wave)).isFalse();
  }

  @Test
  void callsAreAdaptedAndThoseThatOneEndLacksAreCountedAndReportedOnce() {
    game.reports.clear();
    Old.Order order = new Old.Order();
    order.item = "rope";

    mine.rpc(mine::wave);
    CompletionStage<Integer> small = mine.netRequest(mine::buy, order, Old.Weapon.BOW, 3);
    CompletionStage<Integer> huge = mine.netRequest(mine::buy, order, Old.Weapon.BOW, 100_000);
    for (int i = 0; i < 3; i++) {
      assertThat(mine.rpc(mine::bow)).isFalse();
      soldier.rpc(soldier::sparkle, new New.Item(1, "gem"));
    }
    soldier.rpc(soldier::yell, "Charge!");
    game.settle();

    assertThat(soldier.heard)
        .containsExactly("Charge!", "wave", "rope5LONGBOW3", "rope5LONGBOW100000");
    assertThat(small).isCompletedWithValue(9);
    assertThat(reasonOf(huge)).isEqualTo(RequestFailedException.Reason.TYPES_DIFFER);
    assertThat(mine.heard).endsWith("Charge!");
    assertThat(game.client.stats().count(NetCounter.RPCS_DROPPED)).isEqualTo(6);
    assertThat(game.reports).filteredOn(report -> report.contains("Soldier.bow")).hasSize(1);
    assertThat(game.reports).filteredOn(report -> report.contains("Soldier.sparkle")).hasSize(1);
  }

  @Test
  void predictionGoesByTheServersPrecision() {
    for (int frame = 0; frame < 200; frame++) {
      assertThat(mine.moves.submit(new Old.Move(0.8, Old.Weapon.BOW), Meeting.FRAME)).isTrue();
      game.tick();
    }

    assertThat(mine.moves.corrections()).isZero();
    assertThat(mine.stamina).isCloseTo(100 - 0.75 * 5, within(1e-6));
    assertThat(soldier.location().distanceTo(Vec3.ZERO)).isGreaterThan(300);
  }

  @Test
  void inputThatCannotBeAdaptedEndsTheConnection() {
    game.player().possess(game.server.spawn(new New.Glider()));
    game.settle();

    Disconnect why = game.client.disconnectReason().orElseThrow();
    assertThat(why.cause()).isEqualTo(Disconnect.Cause.TYPES_DIFFER);
    assertThat(why.message()).contains("Glider", "input");
  }

  @Test
  void oneEditOfALongListIsOneEvent() {
    for (int i = 0; i < 5_000; i++) {
      soldier.bag.add(new New.Item(i, "item " + i));
    }
    game.settle();
    game.settle();
    List<Object> events = new ArrayList<>();
    mine.bag.addListener(
        new ReplicatedList.Listener<>() {
          @Override
          public void changed(int index, Old.Item old, Old.Item item) {
            events.add(index + item.name());
          }
        });
    Old.Item untouched = mine.bag.get(10);

    soldier.bag.set(2_000, new New.Item(0, " mended"));
    soldier.bag.set(3_000, new New.Item(0, "item 3000"));
    game.settle();

    assertThat(events).containsExactly("2000 mended");
    assertThat(mine.bag).hasSize(5_000).element(10).isSameAs(untouched);
  }

  @Test
  void keysThatDifferOnlyInANewMemberBecomeOne() {
    soldier.prices.putAll(Map.of(new New.Item(1, "axe"), 5, new New.Item(2, "axe"), 5));
    game.settle();
    assertThat(mine.prices).isEqualTo(Map.of(new Old.Item("axe"), 5));

    soldier.prices.remove(new New.Item(1, "axe"));
    soldier.prices.put(new New.Item(2, "axe"), 6);
    game.settle();

    assertThat(mine.prices).isEqualTo(Map.of(new Old.Item("axe"), 6));
  }

  @Test
  void levelIsMatchedByNameAcrossRenamesAndAdditions() {
    New.Gate north = new New.Gate();
    New.Gate south = new New.Gate();
    game.server.loadLevel("keep", Map.of("east", new New.Gate(), "north", north, "south", south));
    north.open = true;
    north.pivot.rust = 8;
    south.destroy();

    for (int load = 0; load < 2; load++) {
      Map<String, Old.Door> doors =
          Map.of("north", new Old.Door(), "south", new Old.Door(), "west", new Old.Door());
      game.client.loadLevel("keep", doors);
      game.settle();

      assertThat(doors.get("north").open).isTrue();
      assertThat(doors.get("north").hinge.rust).isEqualTo(8);
      assertThat(doors.get("south").isDestroyed()).isTrue();
      assertThat(doors.get("west").isDestroyed() || doors.get("west").open).isFalse();
      game.client.unloadLevel("keep");
    }
  }

  static RequestFailedException.Reason reasonOf(CompletionStage<?> stage) {
    return ((RequestFailedException)
            stage.handle((value, error) -> error).toCompletableFuture().getNow(null))
        .reason();
  }
}
