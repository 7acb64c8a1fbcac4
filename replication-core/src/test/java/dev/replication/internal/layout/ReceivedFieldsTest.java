package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unused") // The members are found by reflection.
class ReceivedFieldsTest {
  static class Unit extends Actor {
    final List<String> calls = new ArrayList<>();
    @RepNotify int shield = 5;

    void onRepShield() {
      calls.add("shield");
    }
  }

  static class Soldier extends Unit {
    @RepNotify final List<String> bag = new ArrayList<>(List.of("knife"));
    @RepNotify int health = 100;
    @RepNotify Soldier target;
    @RepNotify List<Soldier> squad = new ArrayList<>();
    @Replicated final List<String> medals = new ArrayList<>();

    @RepNotify(value = "beat", always = true)
    String pulse = "";

    @Override
    void onRepShield() {
      calls.add("own shield");
    }

    private void onRepBag(List<String> old) {
      calls.add("bag was " + old);
    }

    private void onRepHealth(int old) {
      if (health < 0) {
        throw new IllegalStateException("overkill");
      }
      calls.add("health was " + old);
    }

    private void onRepTarget(Soldier old) {
      calls.add(old == null ? "target found" : "target lost");
    }

    private void onRepSquad() {
      calls.add("squad");
    }

    private void beat() {
      calls.add("beat");
    }
  }

  private final Mirror<Soldier> mirror = new Mirror<>(Soldier.class);
  private final Soldier original = mirror.original;
  private final Soldier replica = mirror.replica;

  @Test
  void valuesEqualToTheConstructorsNotifyOnlyIfAlways() {
    mirror.send("shield", "bag", "health", "target", "squad", "pulse");
    mirror.send("pulse");
    mirror.send();

    assertThat(replica.calls).containsExactly("beat", "beat");
  }

  @Test
  void notifiesRunInFieldOrderWithTheOldValue() {
    List<String> bag = replica.bag;
    original.health = 90;
    original.bag.add("rope");
    original.shield = 0;
    mirror.sample(true);

    mirror.send("health", "bag", "shield");

    assertThat(replica.calls).containsExactly("own shield", "bag was [knife]", "health was 100");
    assertThat(replica.bag).isSameAs(bag).containsExactly("knife", "rope");
  }

  @Test
  void writeOnTheClientCannotSuppressANotify() {
    replica.health = 90;
    replica.bag.clear();
    original.health = 90;
    original.bag.clear();

    mirror.sendChanges();

    assertThat(replica.calls).containsExactly("bag was [knife]", "health was 100");
  }

  @Test
  void equalValueOverwritesTheClientsWriteWithoutANotify() {
    replica.health = 1;
    replica.bag.clear();

    mirror.send("health", "bag");

    assertThat(replica.health).isEqualTo(100);
    assertThat(replica.bag).containsExactly("knife");
    assertThat(replica.calls).isEmpty();
  }

  @Test
  void notifyThatThrowsIsReportedAndTheRestRun() {
    original.health = -1;
    original.pulse = "flat";

    mirror.sendChanges();

    assertThat(mirror.client.errors).containsExactly("Soldier.onRepHealth: overkill");
    assertThat(replica.calls).containsExactly("beat");
  }

  @Test
  void referenceNotifiesOnceWhenItsObjectArrivesAndOnceWhenItLeaves() {
    aimAt(7);
    assertThat(replica.target).isNull();
    assertThat(replica.calls).containsExactly("squad");

    Soldier arrived = new Soldier();
    mirror.client.objects.put(7L, arrived);
    mirror.resolveAgain();
    mirror.resolveAgain();
    assertThat(replica.target).isSameAs(arrived);
    assertThat(replica.squad).containsExactly(arrived);

    mirror.client.objects.clear();
    mirror.resolveAgain();
    assertThat(replica.target).isNull();
    assertThat(replica.calls)
        .containsExactly("squad", "squad", "target found", "squad", "target lost");
  }

  @Test
  void referenceToAnObjectOfTheWrongClassReadsNull() {
    mirror.client.objects.put(7L, new Unit());

    aimAt(7);

    assertThat(replica.target).isNull();
    assertThat(mirror.client.errors).isEmpty();
  }

  @Test
  void resolvingAgainLeavesAloneWhatWasNeverReceived() {
    Soldier local = new Soldier();
    replica.target = local;
    replica.squad.add(local);

    mirror.resolveAgain();

    assertThat(replica.target).isSameAs(local);
    assertThat(replica.squad).containsExactly(local);
  }

  @Test
  void mentionsAreListedAndChangeOnlyWithAReference() {
    aimAt(7);
    assertThat(mirror.received.mentionsChanged()).isTrue();
    List<Long> guids = new ArrayList<>();
    mirror.received.forEachReference(guids::add);
    assertThat(guids).containsExactly(7L, 7L);

    mirror.send("health", "bag", "target");
    assertThat(mirror.received.mentionsChanged()).isFalse();
  }

  @Test
  void finalFieldThatCannotTakeTheValueIsReported() {
    RepField medals = FakeDriver.layoutOf(Soldier.class).field("medals");
    mirror.received.receiveValue(medals, null);
    original.health = 90;

    mirror.sendChanges();

    assertThat(mirror.client.errors).singleElement().asString().contains("medals", "Remove final");
    assertThat(replica.health).isEqualTo(90);
  }

  private void aimAt(long guid) {
    Soldier enemy = new Soldier();
    mirror.server.objects.put(guid, enemy);
    original.target = enemy;
    original.squad.add(enemy);
    mirror.sendChanges();
  }
}
